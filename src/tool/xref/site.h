// `tenon xref html`: a source browser that needs no server.
#pragma once

#include "tool/xref/xref_request.h"

namespace tenon::tool {

llvm::Error writeSite(const XrefRequest &request);

} // namespace tenon::tool
