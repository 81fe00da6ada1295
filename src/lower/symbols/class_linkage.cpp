// Which unit defines the tables and RTTI of a class, and how copies are merged.
#include "lower/symbols/class_linkage.h"

#include "emit/cxx/abi.h"
#include "lower/symbols/class_symbols.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/type_shape.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"

#include <array>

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

/// The types T for which the C++ runtime defines the type_info of T, T * and const T *. It does for
/// some newer types too, but only in some of its versions.
auto fundamentalTypes(const clang::ASTContext &ast) {
  return std::to_array<clang::QualType>(
      {ast.VoidTy,       ast.NullPtrTy,          ast.BoolTy,       ast.CharTy,
       ast.SignedCharTy, ast.UnsignedCharTy,     ast.WCharTy,      ast.Char8Ty,
       ast.Char16Ty,     ast.Char32Ty,           ast.ShortTy,      ast.UnsignedShortTy,
       ast.IntTy,        ast.UnsignedIntTy,      ast.LongTy,       ast.UnsignedLongTy,
       ast.LongLongTy,   ast.UnsignedLongLongTy, ast.Int128Ty,     ast.UnsignedInt128Ty,
       ast.FloatTy,      ast.DoubleTy,           ast.LongDoubleTy, ast.Float128Ty});
}

bool isInEveryRuntime(const clang::ASTContext &ast, clang::QualType type) {
  if (type->isPointerType()) {
    type = type->getPointeeType();
    type.removeLocalConst();
  }
  return type->isBuiltinType() && llvm::is_contained(fundamentalTypes(ast), type);
}

/// Set in the unit of the C++ runtime that defines those.
struct FundamentalTypeInfoClass {
  const clang::CXXRecordDecl *record = nullptr;
};

bool isFundamentalTypeInfoClass(const clang::CXXRecordDecl *record) {
  const auto *scope = llvm::dyn_cast<clang::NamespaceDecl>(record->getDeclContext());
  return scope && scope->getParent()->getRedeclContext()->isTranslationUnit() &&
         scope->getName() == "__cxxabiv1" && record->getName() == "__fundamental_type_info";
}

} // namespace

/// Every unit has its own copy, even of an imported class's tables.
emit::SymbolTraits traitsOfMicrosoftTables(const clang::CXXRecordDecl *record) {
  if (!record->isExternallyVisible())
    return internalSymbol;
  bool isExported = record->hasAttr<clang::DLLExportAttr>();
  bool isKept = isExported || record->getTemplateSpecializationKind() ==
                                  clang::TSK_ExplicitInstantiationDefinition;
  return {.linkage =
              isKept ? llvm::GlobalValue::WeakODRLinkage : llvm::GlobalValue::LinkOnceODRLinkage,
          .isExported = isExported};
}

emit::SymbolTraits traitsOfItaniumTables(Unit &unit, const clang::CXXRecordDecl *record) {
  if (!record->isExternallyVisible())
    return internalSymbol;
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

bool copiesItaniumTables(Unit &unit, const clang::CXXRecordDecl *record) {
  if (!unit.isOptimizing() ||
      !(unit.options.ForceEmitVTables || unit.options.StrictVTablePointers) ||
      !unit.ast.getTargetInfo().getCXXABI().hasKeyFunctions() || record->getNumVBases() != 0 ||
      record->getVisibility() != clang::DefaultVisibility ||
      traitsOfItaniumTables(unit, record).isDefinedHere)
    return false;
  // The other unit need not have a symbol for an inline method, nor export a hidden one.
  const auto canBeNamed = [](const clang::UniqueVirtualMethod &overrider) {
    const clang::CXXMethodDecl *method = overrider.Method;
    return method->isInlined() || method->isImplicit()
               ? method->hasBody() && !method->isTemplateInstantiation()
               : method->getVisibility() == clang::DefaultVisibility;
  };
  clang::CXXFinalOverriderMap overriders;
  record->getFinalOverriders(overriders);
  for (const auto &[method, bySubobject] : overriders)
    for (const auto &[subobject, found] : bySubobject)
      if (!llvm::all_of(found, canBeNamed))
        return false;
  return true;
}

void requireTables(Unit &unit, const clang::CXXRecordDecl *record) {
  emit::cxxAbiOf(unit.module).tables->require(importRecord(unit, record));
  // The Itanium ABI has the type_info of the fundamental types come with the vtable of their class.
  if (!isFundamentalTypeInfoClass(record))
    return;
  unit.get<FundamentalTypeInfoClass>().record = record;
  for (clang::QualType type : fundamentalTypes(unit.ast)) {
    addressOfTypeInfo(unit, type);
    addressOfTypeInfo(unit, unit.ast.getPointerType(type));
    addressOfTypeInfo(unit, unit.ast.getPointerType(type.withConst()));
  }
}

emit::SymbolTraits traitsOfMicrosoftTypeInfo(clang::QualType type) {
  return clang::isExternallyVisible(type->getLinkage()) ? emit::SymbolTraits{} : internalSymbol;
}

emit::SymbolTraits traitsOfItaniumTypeInfo(Unit &unit, clang::QualType type) {
  if (!clang::isExternallyVisible(type->getLinkage()))
    return internalSymbol;

  // It must not be merged with what a unit that has the complete class defines.
  if (mentionsIncompleteClass(type))
    return internalSymbol;
  if (isInEveryRuntime(unit.ast, type)) {
    const clang::CXXRecordDecl *owner = unit.get<FundamentalTypeInfoClass>().record;
    return owner ? traitsOfItaniumTables(unit, owner) : emit::SymbolTraits{.isDefinedHere = false};
  }
  // Under -fno-rtti, which still has exceptions, the key function may not bring the type_info.
  const clang::CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->isDynamicClass() || !unit.language.RTTI)
    return {.visibility = toLlvmVisibility(type->getVisibility())};
  emit::SymbolTraits traits = traitsOfItaniumTables(unit, record->getDefinition());
  if (record->getDefinition()->hasAttr<clang::WeakAttr>())
    traits.linkage = llvm::GlobalValue::WeakODRLinkage;
  return traits;
}

} // namespace tenon::lower
