// Refuses C++20 modules, which no flag need announce.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace clang {
class ASTConsumer;
}

namespace tenon::tool {

constexpr llvm::StringLiteral moduleRefusal =
    "unsupported module unit: Tenon does not implement C++ modules";

/// Reports an error at the declaration if the file is a module unit. It must run ahead of lowering.
std::unique_ptr<clang::ASTConsumer> createModuleRefusal();

} // namespace tenon::tool
