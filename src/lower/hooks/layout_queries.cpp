// Stands before the functions through which Clang's front end asks for sizes and layouts.
#include "lower/hooks/default_packing.h"
#include "lower/hooks/hook.h"
#include "lower/hooks/sema_layouts.h"

#include "clang/AST/DeclObjC.h"

#define AST_HOOK(symbol, Result, name, ...)                                                        \
  HOOK(symbol, Result, name, const clang::ASTContext &ast, __VA_ARGS__)

/// For a method that asks about one type.
#define TYPE_HOOK(symbol, Result, name, Type)                                                      \
  AST_HOOK(symbol, Result, name, Type type)                                                        \
  Result hooked::name(const clang::ASTContext &ast, Type type) {                                   \
    amendIfAtomic(ast, *type);                                                                     \
    return original::name(ast, type);                                                              \
  }

namespace tenon::lower {
namespace {

void amendIfAtomic(const clang::ASTContext &ast, const clang::Type &type) {
  const auto *atomic = llvm::dyn_cast<clang::AtomicType>(
      type.getCanonicalTypeInternal()->getBaseElementTypeUnsafe());
  if (!atomic || atomic->isIncompleteType() ||
      !llvm::isa<clang::RecordType, clang::ComplexType, clang::BitIntType>(atomic->getValueType()))
    return;
  // Each spelling of the type has its own entry in Clang's cache.
  if (SemaLayouts *layouts = SemaLayouts::of(ast)) {
    layouts->amend(atomic);
    layouts->amend(type.getBaseElementTypeUnsafe()->castAs<clang::AtomicType>());
  }
}

template <typename Decl> void amendIfNew(const clang::ASTContext &ast, const Decl *definition) {
  if (definition && !SemaLayouts::cached(ast, definition))
    if (SemaLayouts *layouts = SemaLayouts::of(ast))
      layouts->amend(definition);
}

} // namespace

AST_HOOK("_ZNK5clang10ASTContext18getASTRecordLayoutEPKNS_10RecordDeclE",
         const clang::ASTRecordLayout &, recordLayout, const clang::RecordDecl *decl)
AST_HOOK("_ZNK5clang10ASTContext13getObjCLayoutEPKNS_17ObjCInterfaceDeclE",
         const clang::ASTRecordLayout &, interfaceLayout, const clang::ObjCInterfaceDecl *decl)
AST_HOOK("_ZNK5clang10ASTContext14getFieldOffsetEPKNS_9ValueDeclE", uint64_t, fieldOffset,
         const clang::ValueDecl *field)
AST_HOOK("_ZNK5clang10ASTContext12getDeclAlignEPKNS_4DeclEb", clang::CharUnits, declAlign,
         const clang::Decl *decl, bool isForAlignof)
AST_HOOK("_ZNK5clang10ASTContext19getTypeAlignIfKnownENS_8QualTypeEb", unsigned, alignIfKnown,
         clang::QualType type, bool isPreferred)

TYPE_HOOK("_ZNK5clang10ASTContext11getTypeInfoEPKNS_4TypeE", clang::TypeInfo, typeInfo,
          const clang::Type *)
TYPE_HOOK("_ZNK5clang10ASTContext18getTypeInfoInCharsEPKNS_4TypeE", clang::TypeInfoChars,
          infoInChars, const clang::Type *)
TYPE_HOOK("_ZNK5clang10ASTContext18getTypeInfoInCharsENS_8QualTypeE", clang::TypeInfoChars,
          infoInChars, clang::QualType)
TYPE_HOOK("_ZNK5clang10ASTContext26getTypeInfoDataSizeInCharsENS_8QualTypeE", clang::TypeInfoChars,
          dataSize, clang::QualType)
TYPE_HOOK("_ZNK5clang10ASTContext18getTypeSizeInCharsEPKNS_4TypeE", clang::CharUnits, sizeInChars,
          const clang::Type *)
TYPE_HOOK("_ZNK5clang10ASTContext18getTypeSizeInCharsENS_8QualTypeE", clang::CharUnits, sizeInChars,
          clang::QualType)
TYPE_HOOK("_ZNK5clang10ASTContext19getTypeAlignInCharsEPKNS_4TypeE", clang::CharUnits, alignInChars,
          const clang::Type *)
TYPE_HOOK("_ZNK5clang10ASTContext19getTypeAlignInCharsENS_8QualTypeE", clang::CharUnits,
          alignInChars, clang::QualType)
TYPE_HOOK("_ZNK5clang10ASTContext21getPreferredTypeAlignEPKNS_4TypeE", unsigned, preferredAlign,
          const clang::Type *)

const clang::ASTRecordLayout &hooked::recordLayout(const clang::ASTContext &ast,
                                                   const clang::RecordDecl *decl) {
  if (const clang::ASTRecordLayout *known = SemaLayouts::cached(ast, decl))
    return *known;
  layOutUnderDefaultPacking(ast, decl->getDefinition());
  amendIfNew(ast, decl->getDefinition());
  return original::recordLayout(ast, decl);
}

const clang::ASTRecordLayout &hooked::interfaceLayout(const clang::ASTContext &ast,
                                                      const clang::ObjCInterfaceDecl *decl) {
  amendIfNew(ast, decl->getDefinition());
  return original::interfaceLayout(ast, decl);
}

uint64_t hooked::fieldOffset(const clang::ASTContext &ast, const clang::ValueDecl *field) {
  const auto *holder = llvm::dyn_cast<clang::RecordDecl>(field->getDeclContext());
  layOutUnderDefaultPacking(ast, holder);
  amendIfNew(ast, holder);
  return original::fieldOffset(ast, field);
}

clang::CharUnits hooked::declAlign(const clang::ASTContext &ast, const clang::Decl *decl,
                                   bool isForAlignof) {
  if (const auto *value = llvm::dyn_cast<clang::ValueDecl>(decl))
    amendIfAtomic(ast, *value->getType().getNonReferenceType());
  return original::declAlign(ast, decl, isForAlignof);
}

unsigned hooked::alignIfKnown(const clang::ASTContext &ast, clang::QualType type,
                              bool isPreferred) {
  amendIfAtomic(ast, *type);
  return original::alignIfKnown(ast, type, isPreferred);
}

const clang::ASTRecordLayout &layoutByClang(const clang::ASTContext &ast,
                                            const clang::RecordDecl *decl) {
  return original::recordLayout(ast, decl);
}

const clang::ASTRecordLayout &layoutByClang(const clang::ASTContext &ast,
                                            const clang::ObjCInterfaceDecl *decl) {
  return original::interfaceLayout(ast, decl);
}

} // namespace tenon::lower
