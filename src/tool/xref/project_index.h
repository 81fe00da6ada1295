// `tenon xref index`: records a project from its compile_commands.json.
#pragma once

#include "tool/xref/xref_request.h"

namespace tenon::tool {

/// A file with errors does not stop the others, but makes the result an error.
llvm::Error indexProject(const XrefRequest &request);

} // namespace tenon::tool
