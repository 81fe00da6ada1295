// The descriptions of types, scopes and members, each made once.
#pragma once

#include "lower/debug/debug_unit.h"

#include "clang/AST/DeclCXX.h"

namespace tenon::lower {

/// Null for void.
llvm::DIType *debugType(DebugUnit &debug, clang::QualType type);
/// `thisType` is null unless the function is a method with an implicit object parameter.
llvm::DISubroutineType *debugFunctionType(DebugUnit &debug, const clang::FunctionType *type,
                                          clang::QualType thisType = {});
/// `boundOf` describes a run-time bound. Without it such a bound is unknown.
llvm::DIType *
debugArrayType(DebugUnit &debug, clang::QualType type,
               llvm::function_ref<llvm::Metadata *(const clang::VariableArrayType *)> boundOf = {});
/// The alignment in bits that an attribute gives `decl`, or zero.
inline uint32_t explicitAlignmentOf(const clang::Decl *decl) {
  return decl->getMaxAlignment();
}

llvm::DIType *debugRecord(DebugUnit &debug, const clang::RecordDecl *record);
llvm::DIType *debugInterface(DebugUnit &debug, const clang::ObjCInterfaceDecl *interface);
llvm::DIType *debugEnum(DebugUnit &debug, const clang::EnumDecl *enumeration);
/// Describes the members of all the records that were met.
void fillDebugRecords(DebugUnit &debug);

/// The declarations of members within their class.
llvm::DISubprogram *debugMethod(DebugUnit &debug, const clang::CXXMethodDecl *method);
llvm::DIDerivedType *debugStaticMember(DebugUnit &debug, const clang::VarDecl *member);
llvm::DISubroutineType *debugTypeOfFunction(DebugUnit &debug, const clang::FunctionDecl *function);
/// Names the functions that other units define: LLVM describes no call of one without a name.
void describeCallees(DebugUnit &debug);

/// The namespace, class or function that holds `decl`. Null at file scope.
llvm::DIScope *debugScopeOf(DebugUnit &debug, const clang::Decl *decl);

/// Null if `decl` is no specialisation of a template.
llvm::MDTuple *debugTemplateArguments(DebugUnit &debug, const clang::Decl *decl);

} // namespace tenon::lower
