// Gives Clang's front end the layouts of the ABI model.
//
// Sema folds `sizeof`, `offsetof` and addresses while it parses, with layouts of its own. For Linux
// and MinGW some of those are not GCC's. So each is replaced by the model's before anything has
// read it:
//
//   Sema --> ASTContext::getASTRecordLayout --> layout_queries.cpp --> SemaLayouts --> abi::layOut
//
// Lowering imports a record afresh, with its real types and its methods, and checks that it gets
// the same answer.
#pragma once

#include "abi/model/model.h"

#include "clang/AST/ASTContext.h"

namespace tenon::lower {

class SemaLayouts {
public:
  /// Null for a target on which Sema's own layouts are right, or which the model does not know.
  static SemaLayouts *of(const clang::ASTContext &ast);

  explicit SemaLayouts(const clang::ASTContext &ast);

  /// The layout that Sema has cached for `definition`, if it has. That one has been amended.
  static const clang::ASTRecordLayout *cached(const clang::ASTContext &ast,
                                              const clang::RecordDecl *definition);
  static const clang::ASTRecordLayout *cached(const clang::ASTContext &ast,
                                              const clang::ObjCInterfaceDecl *definition);

  /// Each of these stays incomplete, with Sema's layout unchanged, if the model refuses it.
  const abi::Record &amend(const clang::RecordDecl *definition);
  const abi::Record &amend(const clang::ObjCInterfaceDecl *definition);
  void amend(const clang::AtomicType *type);

private:
  const abi::Type &outlineOf(clang::QualType type);
  abi::Result<const abi::Type *> kindredOf(clang::QualType type, uint64_t size);

  const clang::ASTContext &ast_;
  std::shared_ptr<abi::Model> model_;
  llvm::DenseMap<const clang::RecordDecl *, const abi::Record *> records_;
};

/// Clang's own functions, which the hooks stand before. They cache what they return.
const clang::ASTRecordLayout &layoutByClang(const clang::ASTContext &ast,
                                            const clang::RecordDecl *decl);
const clang::ASTRecordLayout &layoutByClang(const clang::ASTContext &ast,
                                            const clang::ObjCInterfaceDecl *decl);

} // namespace tenon::lower
