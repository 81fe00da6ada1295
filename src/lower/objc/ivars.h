// Instance variables.
#pragma once

#include "abi/model/record.h"
#include "lower/expr/lvalue.h"

#include "clang/AST/DeclObjC.h"

namespace tenon::lower {

/// Those of the class itself, in the order of their layout.
llvm::SmallVector<const clang::ObjCIvarDecl *> ivarsOf(const clang::ObjCInterfaceDecl *interface);
const abi::Field &importIvar(Unit &unit, const clang::ObjCIvarDecl *ivar);
LValue ivarOf(Body &body, llvm::Value *object, const clang::ObjCIvarDecl *ivar);

} // namespace tenon::lower
