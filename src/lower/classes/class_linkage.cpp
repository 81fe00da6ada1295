// Which unit defines the tables and RTTI of a class, and how copies are merged.
#include "lower/classes/class_linkage.h"

#include "lower/classes/type_shape.h"
#include "lower/module/linkage.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"

namespace tenon::lower {

namespace {

constexpr emit::SymbolTraits internalSymbol = {.linkage = llvm::GlobalValue::InternalLinkage};

/// `-fvisibility` says nothing of a class that another unit defines.
emit::SymbolTraits definedElsewhere(const clang::CXXRecordDecl *record) {
  clang::LinkageInfo info = record->getLinkageAndVisibility();
  return {.visibility = info.isVisibilityExplicit() ? toLlvmVisibility(info.getVisibility())
                                                    : llvm::GlobalValue::DefaultVisibility,
          .isDefinedHere = false};
}

/// Every unit has its own copy, even of an imported class's tables.
emit::SymbolTraits traitsOfMicrosoftTables(const clang::CXXRecordDecl *record) {
  bool isExported = record->hasAttr<clang::DLLExportAttr>();
  bool isKept = isExported || record->getTemplateSpecializationKind() ==
                                  clang::TSK_ExplicitInstantiationDefinition;
  return {.linkage =
              isKept ? llvm::GlobalValue::WeakODRLinkage : llvm::GlobalValue::LinkOnceODRLinkage,
          .isExported = isExported};
}

emit::SymbolTraits traitsOfItaniumTables(Unit &unit, const clang::CXXRecordDecl *record) {
  emit::SymbolTraits traits = {.visibility = toLlvmVisibility(record->getVisibility())};
  clang::TemplateSpecializationKind kind = record->getTemplateSpecializationKind();
  if (kind == clang::TSK_ExplicitInstantiationDeclaration)
    return definedElsewhere(record);

  if (kind == clang::TSK_ExplicitInstantiationDefinition) {
    traits.linkage = llvm::GlobalValue::WeakODRLinkage;
  } else if (const clang::CXXMethodDecl *key = unit.ast.getCurrentKeyFunction(record)) {
    const clang::FunctionDecl *definition = nullptr;
    if (!key->hasBody(definition))
      return definedElsewhere(record);
    if (!definition->isInlined())
      traits.linkage = llvm::GlobalValue::ExternalLinkage;
  }
  return traits;
}

/// The C++ runtime defines the type_info of T, T * and const T * for these T. It does for some
/// newer types too, but only in some of its versions.
bool isInEveryRuntime(clang::QualType type) {
  if (type->isPointerType()) {
    type = type->getPointeeType();
    type.removeLocalConst();
  }
  const auto *builtin = type->getAs<clang::BuiltinType>();
  if (!builtin || type.hasQualifiers())
    return false;
  using Builtin = clang::BuiltinType;
  return builtin->isInteger() ||
         llvm::is_contained({Builtin::Void, Builtin::NullPtr, Builtin::Float, Builtin::Double,
                             Builtin::LongDouble, Builtin::Float128},
                            builtin->getKind());
}

} // namespace

emit::SymbolTraits traitsOfTables(Unit &unit, const clang::CXXRecordDecl *record) {
  if (!record->isExternallyVisible())
    return internalSymbol;
  return unit.isMicrosoft() ? traitsOfMicrosoftTables(record) : traitsOfItaniumTables(unit, record);
}

emit::SymbolTraits traitsOfTypeInfo(Unit &unit, clang::QualType type) {
  if (!clang::isExternallyVisible(type->getLinkage()))
    return internalSymbol;
  if (unit.isMicrosoft())
    return {};

  // It must not be merged with what a unit that has the complete class defines.
  if (mentionsIncompleteClass(type))
    return internalSymbol;
  if (isInEveryRuntime(type))
    return {.isDefinedHere = false};
  // Under -fno-rtti, which still has exceptions, the key function may not bring the type_info.
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (record && record->isDynamicClass() && unit.language.RTTI)
    return traitsOfTables(unit, record->getDefinition());
  return {.visibility = toLlvmVisibility(type->getVisibility())};
}

} // namespace tenon::lower
