// Mends Clang's syntax tree while it is being parsed.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
}

namespace tenon::lower {

/// It must come before any consumer that lowers C++ or precompiles it.
std::unique_ptr<clang::ASTConsumer> createRepairer();

} // namespace tenon::lower
