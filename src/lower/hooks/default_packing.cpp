// Lets any `#pragma pack` replace /Zp, as it does for MSVC.
#include "lower/hooks/default_packing.h"

#include "lower/hooks/sema_layouts.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {

void layOutUnderDefaultPacking(const clang::ASTContext &ast, const clang::RecordDecl *definition) {
  auto &language = const_cast<clang::LangOptions &>(ast.getLangOpts());
  const unsigned packing = language.PackStruct;
  if (packing == 0 || !ast.getTargetInfo().getTriple().isWindowsMSVCEnvironment() || !definition ||
      !definition->isCompleteDefinition() || definition->isInvalidDecl() ||
      SemaLayouts::cached(ast, definition))
    return;
  // The parts come first, since Clang's own code lays them out past the hooks.
  if (const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(definition))
    for (const clang::CXXBaseSpecifier &base : cxx->bases())
      layOutUnderDefaultPacking(ast, base.getType()->getAsRecordDecl());
  for (const clang::FieldDecl *field : definition->fields())
    ast.getTypeInfo(field->getType());
  if (definition->hasAttr<clang::MaxFieldAlignmentAttr>())
    language.PackStruct = 0;
  layoutByClang(ast, definition);
  language.PackStruct = packing;
}

} // namespace tenon::lower
