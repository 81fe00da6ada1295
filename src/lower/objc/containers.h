// Describes classes, categories and protocols to the runtime.
#pragma once

#include "lower/unit.h"

#include "clang/AST/DeclObjC.h"

namespace tenon::lower {

llvm::Constant *addressOfProtocol(Unit &unit, const clang::ObjCProtocolDecl *protocol);

} // namespace tenon::lower
