// Instance variables.
#pragma once

#include "abi/model/record.h"
#include "lower/expr/lvalue.h"
#include "lower/import/importer.h"

#include "clang/AST/DeclObjC.h"

namespace tenon::lower {

/// Those of the class itself, in the order of their layout.
llvm::SmallVector<const clang::ObjCIvarDecl *> ivarsOf(const clang::ObjCInterfaceDecl *interface);
/// Fills in `record`, with the variables' types that the caller supplies.
void describeInterface(abi::Model &model, const clang::ObjCInterfaceDecl *interface,
                       abi::Record &record, const abi::Record *superclass, FieldTypes typeOf);
const abi::Field &importIvar(Unit &unit, const clang::ObjCIvarDecl *ivar);
LValue ivarOf(Body &body, llvm::Value *object, const clang::ObjCIvarDecl *ivar);

} // namespace tenon::lower
