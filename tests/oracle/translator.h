// Describes Clang's declarations through the C API, as a binding generator would.
#pragma once

#include "tenon/abi.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace tenon::oracle {

/// Each function returns null for what the API cannot describe.
class Translator {
public:
  explicit Translator(const clang::ASTContext &ast);
  Translator(const Translator &) = delete;
  Translator &operator=(const Translator &) = delete;
  ~Translator() { tenon_context_destroy(context); }

  const tenon_type *type(clang::QualType type);
  /// With its bases and members, if it is defined.
  tenon_class *defined(const clang::CXXRecordDecl *decl);
  const tenon_function *function(const clang::FunctionDecl *decl);
  const tenon_variable *variable(const clang::VarDecl *decl);
  /// A function's static variables must be given once each, in their order.
  const tenon_variable *staticLocal(const clang::VarDecl *decl);

  tenon_context *const context;

private:
  const tenon_name *name(const clang::NamedDecl *decl);
  const tenon_name *plainName(const clang::NamedDecl *decl);
  const tenon_argument *argument(const clang::TemplateArgument &argument);
  std::vector<const tenon_argument *> arguments(llvm::ArrayRef<clang::TemplateArgument> given);

  const tenon_type *unqualifiedType(const clang::Type *type);
  const tenon_type *functionType(const clang::FunctionProtoType *type);
  const tenon_type *objectType(clang::QualType type);
  tenon_class *declared(const clang::CXXRecordDecl *decl);
  void addField(tenon_class *owner, const clang::FieldDecl *field);
  void addFriend(tenon_class *owner, const clang::FriendDecl *befriended);
  const tenon_function *addMethod(tenon_class *owner, const clang::CXXMethodDecl *method);

  llvm::DenseSet<const clang::CXXRecordDecl *> defined_;
  llvm::DenseMap<const clang::Decl *, const tenon_function *> methods_;
  llvm::DenseMap<const clang::Decl *, unsigned> unnamed_;
  llvm::DenseMap<const clang::FunctionDecl *, std::vector<llvm::StringRef>> localNames_;
};

} // namespace tenon::oracle
