// Translates Clang's parsed flags into the back end's options.
#pragma once

#include "backend/options.h"

namespace clang {
class CompilerInstance;
}

namespace tenon::tool {

backend::Options backendOptions(const clang::CompilerInstance &compiler);

} // namespace tenon::tool
