// Writes out the bytes of an `#embed` where they are to be converted to a class.
//
// Sema makes one element of them all in that case, and so would misjudge an array's bound and rows.
#include "lower/hooks/hook.h"

#include "clang/Sema/Initialization.h"
#include "clang/Sema/Sema.h"

namespace tenon::lower {
namespace {

clang::InitListExpr *innerList(clang::Expr *element) {
  if (auto *designated = llvm::dyn_cast_or_null<clang::DesignatedInitExpr>(element))
    element = designated->getInit();
  return llvm::dyn_cast_or_null<clang::InitListExpr>(element);
}

bool hasEmbed(clang::InitListExpr *list) {
  return list && llvm::any_of(list->inits(), [](clang::Expr *element) {
           return llvm::isa_and_present<clang::EmbedExpr>(element) || hasEmbed(innerList(element));
         });
}

/// Whether braces around an object of `type` hold, at any depth, one that a constructor makes.
bool hasConstructedPart(clang::QualType type) {
  const auto isConstructed = [](clang::QualType part) {
    const clang::CXXRecordDecl *record = part->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return record && record->hasDefinition() &&
           (!record->isAggregate() || hasConstructedPart(part));
  };
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record)
    return type->isArrayType() && isConstructed({type->getBaseElementTypeUnsafe(), 0});
  const auto holdsOne = [&](const auto &part) { return isConstructed(part.getType()); };
  return record->hasDefinition() && record->isAggregate() &&
         (llvm::any_of(record->bases(), holdsOne) ||
          llvm::any_of(llvm::make_pointee_range(record->fields()), holdsOne));
}

void writeOutBytes(clang::ASTContext &ast, clang::InitListExpr *list) {
  llvm::SmallVector<clang::Expr *> elements;
  for (clang::Expr *element : list->inits()) {
    if (const auto *embed = llvm::dyn_cast_or_null<clang::EmbedExpr>(element)) {
      for (const clang::IntegerLiteral *byte : embed->underlying_data_elements())
        elements.push_back(clang::IntegerLiteral::Create(ast, byte->getValue(), embed->getType(),
                                                         embed->getLocation()));
      continue;
    }
    if (clang::InitListExpr *inner = innerList(element))
      writeOutBytes(ast, inner);
    elements.push_back(element);
  }
  list->resizeInits(ast, elements.size());
  for (auto [index, element] : llvm::enumerate(elements))
    list->setInit(index, element);
}

} // namespace

// clang-format off
HOOK("_ZN5clang22InitializationSequenceC1ERNS_4SemaERKNS_17InitializedEntityERKNS_18InitializationKindEN4llvm15MutableArrayRefIPNS_4ExprEEEbb",
     void, planInitialization, clang::InitializationSequence &sequence, clang::Sema &sema,
     const clang::InitializedEntity &entity, const clang::InitializationKind &kind,
     clang::MultiExprArg arguments, bool isTopOfList, bool rejectsUnavailable)
// clang-format on

void hooked::planInitialization(clang::InitializationSequence &sequence, clang::Sema &sema,
                                const clang::InitializedEntity &entity,
                                const clang::InitializationKind &kind,
                                clang::MultiExprArg arguments, bool isTopOfList,
                                bool rejectsUnavailable) {
  if (clang::InitListExpr *list = arguments.size() == 1 ? innerList(arguments[0]) : nullptr;
      sema.getLangOpts().CPlusPlus && hasEmbed(list) &&
      hasConstructedPart(entity.getType().getNonReferenceType()))
    writeOutBytes(sema.getASTContext(), list);
  original::planInitialization(sequence, sema, entity, kind, arguments, isTopOfList,
                               rejectsUnavailable);
}

} // namespace tenon::lower
