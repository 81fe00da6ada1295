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
/// Describes a run-time bound, or gives null if that is unknown.
using BoundDescriber = llvm::function_ref<llvm::Metadata *(const clang::VariableArrayType *)>;
/// A variably modified type, for one variable.
llvm::DIType *debugVariableType(DebugUnit &debug, clang::QualType type, BoundDescriber boundOf);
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

/// Describes the thunks and start-up functions that were built without a Body. A debugger could not
/// step through them otherwise, and code that is inlined into them would lose its lines.
void describeForwarders(DebugUnit &debug);

/// The namespace, class or function that holds `decl`. Null at file scope.
llvm::DIScope *debugScopeOf(DebugUnit &debug, const clang::Decl *decl);

/// Null if `decl` is no specialisation of a template.
llvm::MDTuple *debugTemplateArguments(DebugUnit &debug, const clang::Decl *decl);
/// The function or variable, if the module has it already.
llvm::GlobalValue *symbolInModule(Unit &unit, const clang::ValueDecl *decl);
/// Gives their values to the template arguments that are addresses of symbols in the module.
void fillAddressArguments(DebugUnit &debug);

/// Describe the types that code names, and note its variables for `describeUsedVariables`.
void describeUsesIn(DebugUnit &debug, const clang::FunctionDecl *function,
                    llvm::DISubprogram *subprogram);
void describeUsesIn(DebugUnit &debug, const clang::VarDecl *variable);
/// The same for what the main file declares and anything uses, or on request for all types.
void describeDeclarations(DebugUnit &debug);
/// Describes those that the unit turned out not to define: constants, and other units' variables.
void describeUsedVariables(DebugUnit &debug);
/// Lets `scope` see `value` under the name of `name`.
void describeConstant(DebugUnit &debug, const clang::ValueDecl *name, clang::QualType type,
                      const clang::APValue &value, llvm::DIScope *scope);
/// Describes a using-declaration of a system header, such as that of `std::size_t`, once it is
/// used.
void describeLibraryImport(DebugUnit &debug, const clang::UsingShadowDecl *shadow);

} // namespace tenon::lower
