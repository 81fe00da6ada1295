// `--print-supported-cpus` and its kin, which a compile job answers instead of compiling.
#pragma once

#include "llvm/Support/Error.h"

namespace clang {
class CompilerInstance;
}

namespace tenon::tool {

bool asksAboutProcessors(const clang::CompilerInstance &compiler);
llvm::Error answerAboutProcessors(const clang::CompilerInstance &compiler);

} // namespace tenon::tool
