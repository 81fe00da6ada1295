// One module's share of a ThinLTO link whose parts the build system runs itself.
#pragma once

#include "backend/pipeline.h"

namespace tenon::backend {

/// Imports what the index says, optimises and writes the output. Returns false if the module is to
/// be compiled by itself instead: the link gave it no part, or has emptied it as not needed.
llvm::Expected<bool> compileForThinLink(llvm::Module &module, const Options &options,
                                        const Output &output);

} // namespace tenon::backend
