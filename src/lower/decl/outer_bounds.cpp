// The bounds of variable-length arrays, in a block that is outlined from its function.
#include "lower/decl/outer_bounds.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/ADT/SetVector.h"

namespace tenon::lower {
namespace {

class BoundFinder final : public clang::ConstDynamicRecursiveASTVisitor {
public:
  bool VisitTypeLoc(clang::TypeLoc written) override {
    clang::QualType type = written.getType().getCanonicalType();
    while (!type.isNull() && type->isVariablyModifiedType()) {
      if (const auto *variable = llvm::dyn_cast<clang::VariableArrayType>(type))
        if (variable->getSizeExpr())
          used.insert(variable);
      const auto *array = llvm::dyn_cast<clang::ArrayType>(type);
      type = array ? array->getElementType() : type->getPointeeType();
    }
    return true;
  }

  llvm::SmallSetVector<const clang::VariableArrayType *, 2> used;
};

} // namespace

bool isWrittenBefore(const clang::Expr *bound, const clang::Decl *decl) {
  return decl->getASTContext().getSourceManager().isBeforeInTranslationUnit(bound->getEndLoc(),
                                                                            decl->getBeginLoc());
}

llvm::SmallVector<const clang::VariableArrayType *> outerArraysOf(const clang::BlockDecl *block) {
  BoundFinder finder;
  finder.TraverseDecl(block);
  llvm::SmallVector<const clang::VariableArrayType *> arrays;
  for (const clang::VariableArrayType *array : finder.used)
    if (isWrittenBefore(array->getSizeExpr(), block))
      arrays.push_back(array);
  return arrays;
}

} // namespace tenon::lower
