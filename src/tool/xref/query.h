// Answers one query of `tenon xref`.
#pragma once

#include "tool/xref/matches.h"

namespace tenon::tool {

/// Sorted by path and position. Warns of the files that have changed or gone since they were
/// recorded. The database is free again on return, so that a slow reader holds up no compile.
llvm::Expected<std::vector<XrefMatch>> answerQuery(const XrefRequest &request);

} // namespace tenon::tool
