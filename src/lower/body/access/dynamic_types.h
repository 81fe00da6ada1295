// -fstrict-vtable-pointers: while one pointer leads to an object, that object keeps its class.
//
// LLVM takes all marked loads of a table pointer through the same IR value to give the same table.
// So wherever the class at an address may change, the code goes on with a laundered value: in
// `new`, constructors, destructors, unions, casts and `std::launder`. And a value is stripped
// before it is compared, lest the optimiser put an equal one in its place. Clang's bitcode keeps
// the same rules.
#pragma once

#include "lower/context/lvalue.h"

namespace tenon::lower {

inline bool hasStrictTablePointers(const Unit &unit) {
  return unit.options.StrictVTablePointers && unit.isOptimizing();
}

/// Each returns `pointer` itself, unless those rules hold and an object of `type` may have tables.
llvm::Value *launderPointer(Body &body, llvm::Value *pointer, clang::QualType type);
llvm::Value *stripPointer(Body &body, llvm::Value *pointer, clang::QualType type);

/// Tells the optimiser the tables of the complete object that `constructor` has just built.
void noteDynamicType(Body &body, Address object, const clang::CXXConstructorDecl *constructor);
/// A constructor may hand out `this`, whose class changes when a derived constructor goes on.
void forgetDynamicTypes(Body &constructor);

} // namespace tenon::lower
