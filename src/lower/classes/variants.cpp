// The variants of constructors and destructors.
#include "lower/classes/variants.h"

#include "abi/layout/microsoft_tables.h"
#include "lower/classes/classes.h"
#include "lower/classes/generated.h"
#include "lower/classes/methods.h"
#include "lower/import/records.h"
#include "lower/module/globals.h"
#include "lower/module/linkage.h"

#include "clang/AST/Mangle.h"
#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {

namespace {

const clang::CXXMethodDecl *methodOf(clang::GlobalDecl variant) {
  return llvm::cast<clang::CXXMethodDecl>(variant.getDecl());
}

bool isConstructorVariant(clang::GlobalDecl variant) {
  return llvm::isa<clang::CXXConstructorDecl>(variant.getDecl());
}

bool isCompleteVariant(clang::GlobalDecl variant) {
  return isConstructorVariant(variant) ? variant.getCtorType() == clang::Ctor_Complete
                                       : variant.getDtorType() == clang::Dtor_Complete;
}

clang::GlobalDecl baseVariantOf(clang::GlobalDecl variant) {
  return isConstructorVariant(variant) ? variant.getWithCtorType(clang::Ctor_Base)
                                       : variant.getWithDtorType(clang::Dtor_Base);
}

/// Itanium: whether the complete variant can go by the name of the base one. The two must be the
/// same code, and no other unit may count on this one for the symbol.
bool canUseBaseVariant(Unit &unit, clang::GlobalDecl complete) {
  const clang::FunctionDecl *definition = nullptr;
  if (methodOf(complete)->getParent()->getNumVBases() != 0 ||
      !methodOf(complete)->hasBody(definition))
    return false;
  llvm::GlobalValue::LinkageTypes linkage =
      definitionLinkage(unit, complete.getWithDecl(definition));
  return llvm::GlobalValue::isLinkOnceLinkage(linkage) ||
         llvm::GlobalValue::isLocalLinkage(linkage);
}

MethodSignature structorSignature(Unit &unit, clang::GlobalDecl variant) {
  const clang::CXXMethodDecl *structor = methodOf(variant);
  const abi::Variant kind = isDeletingVariant(variant)   ? abi::Variant::Deleting
                            : isCompleteVariant(variant) ? abi::Variant::Complete
                                                         : abi::Variant::Base;
  const abi::StructorAdditions additions =
      abi::additionsTo(unit.module.model.target(),
                       {isConstructorVariant(variant), kind,
                        structor->getParent()->getNumVBases() != 0, structor->isVariadic()});
  MethodSignature signature;
  signature.result = additions.result;
  signature.hiddenParameterIsLast = additions.hiddenIsLast;
  if (additions.hidden == abi::Role::Vtt) {
    signature.hiddenParameter = unit.ast.getPointerType(unit.ast.VoidPtrTy);
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(structor))
      if (clang::InheritedConstructor inherited = constructor->getInheritedConstructor())
        signature.hasDeclaredParameters = !inherited.getShadowDecl()->constructsVirtualBase();
  } else if (additions.hidden != abi::Role::Declared) {
    signature.hiddenParameter = unit.ast.IntTy;
  }
  return signature;
}

/// Itanium keeps the variants that it defines together in one COMDAT, named C5 or D5.
void joinStructorComdat(Unit &unit, clang::GlobalDecl variant, llvm::Function &function) {
  std::string name;
  llvm::raw_string_ostream out(name);
  auto &mangler = llvm::cast<clang::ItaniumMangleContext>(manglerOf(unit));
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(variant.getDecl()))
    mangler.mangleCXXCtorComdat(constructor, out);
  else
    mangler.mangleCXXDtorComdat(llvm::cast<clang::CXXDestructorDecl>(variant.getDecl()), out);
  function.setComdat(unit.module.ir.getOrInsertComdat(name));
}

} // namespace

clang::GlobalDecl constructorVariant(Unit &unit, const clang::CXXConstructorDecl *constructor,
                                     bool isComplete) {
  clang::GlobalDecl complete(constructor, clang::Ctor_Complete);
  if (unit.isMicrosoft() || (isComplete && !canUseBaseVariant(unit, complete)))
    return complete;
  return baseVariantOf(complete);
}

clang::GlobalDecl destructorVariant(Unit &unit, const clang::CXXDestructorDecl *destructor,
                                    bool isComplete) {
  clang::GlobalDecl complete(destructor, clang::Dtor_Complete);
  if (!unit.isMicrosoft())
    return isComplete && !canUseBaseVariant(unit, complete) ? complete : baseVariantOf(complete);
  if (!isComplete || destructor->getParent()->getNumVBases() == 0)
    return baseVariantOf(complete);
  requireOnDemandDestructor(unit, complete);
  return complete;
}

clang::GlobalDecl deletingVariant(Unit &unit, const clang::CXXDestructorDecl *destructor) {
  bool handlesArrays = unit.ast.getTargetInfo().emitVectorDeletingDtors(unit.language);
  return {destructor, handlesArrays ? clang::Dtor_VectorDeleting : clang::Dtor_Deleting};
}

bool isDeletingVariant(clang::GlobalDecl variant) {
  return llvm::isa<clang::CXXDestructorDecl>(variant.getDecl()) &&
         (variant.getDtorType() == clang::Dtor_Deleting ||
          variant.getDtorType() == clang::Dtor_VectorDeleting);
}

bool isMadeOnDemand(Unit &unit, clang::GlobalDecl variant) {
  return unit.isMicrosoft() && llvm::isa<clang::CXXDestructorDecl>(variant.getDecl()) &&
         variant.getDtorType() != clang::Dtor_Base;
}

MethodSignature methodSignature(Unit &unit, clang::GlobalDecl decl) {
  const clang::CXXMethodDecl *method = methodOf(decl);
  const bool isDestructor = llvm::isa<clang::CXXDestructorDecl>(method);
  MethodSignature signature;
  if (isDestructor || isConstructorVariant(decl))
    signature = structorSignature(unit, decl);
  if (unit.isMicrosoft() && method->isVirtual() && !method->isConsteval() &&
      !(isDestructor && isCompleteVariant(decl))) {
    const abi::MethodLocation &location =
        abi::locationOf(unit.module.model, importMethod(unit, method));
    signature.thisIsOwnClass = !location.virtualBase && location.vfptrOffset == 0;
  }
  return signature;
}

llvm::SmallVector<clang::GlobalDecl, 3> structorVariants(Unit &unit,
                                                         const clang::CXXMethodDecl *structor) {
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(structor)) {
    clang::GlobalDecl complete(constructor, clang::Ctor_Complete);
    if (unit.isMicrosoft())
      return {complete};
    if (constructor->getParent()->isAbstract())
      return {baseVariantOf(complete)};
    return {baseVariantOf(complete), complete};
  }

  const auto *destructor = llvm::cast<clang::CXXDestructorDecl>(structor);
  llvm::SmallVector<clang::GlobalDecl, 3> variants = {{destructor, clang::Dtor_Base}};
  if (!unit.isMicrosoft()) {
    variants.emplace_back(destructor, clang::Dtor_Complete);
    if (destructor->isVirtual())
      variants.emplace_back(destructor, clang::Dtor_Deleting);
  }
  return variants;
}

bool defineStructorAsAlias(Unit &unit, clang::GlobalDecl variant) {
  if (isMadeOnDemand(unit, variant)) {
    requireOnDemandDestructor(unit, variant);
    return true;
  }
  if (unit.isMicrosoft() || !isCompleteVariant(variant) ||
      methodOf(variant)->getParent()->getNumVBases() != 0)
    return false;

  llvm::Constant *base = addressOfFunction(unit, baseVariantOf(variant));
  llvm::StringRef name = symbolName(unit, variant);
  llvm::GlobalValue::LinkageTypes linkage = definitionLinkage(unit, variant);
  if (llvm::GlobalValue::isDiscardableIfUnused(linkage)) {
    if (llvm::GlobalValue *declared = unit.module.ir.getNamedValue(name)) {
      declared->replaceAllUsesWith(base);
      declared->eraseFromParent();
    }
    return true;
  }

  llvm::GlobalAlias *alias = defineAlias(unit, name, linkage, llvm::cast<llvm::GlobalValue>(base));
  applyVisibility(unit, *alias, methodOf(variant));
  requireThunksOf(unit, variant);
  return true;
}

llvm::GlobalValue::LinkageTypes structorLinkage(Unit &unit, clang::GlobalDecl variant,
                                                llvm::GlobalValue::LinkageTypes usual) {
  // MSVC has no symbol for an inheriting constructor that ours could be merged with.
  const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(variant.getDecl());
  if (unit.isMicrosoft() && constructor && constructor->isInheritingConstructor())
    return llvm::GlobalValue::InternalLinkage;
  return usual;
}

void noteMethodDefined(Unit &unit, clang::GlobalDecl decl, llvm::Function &function) {
  const clang::CXXMethodDecl *method = methodOf(decl);
  if (function.hasAvailableExternallyLinkage())
    return;
  if (unit.isMicrosoft())
    exportCompanions(unit, method);
  else if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method) &&
           method->getParent()->getNumVBases() == 0 && function.hasComdat() &&
           !function.isDiscardableIfUnused())
    joinStructorComdat(unit, decl, function);
  requireThunksOf(unit, decl);
}

clang::GlobalDecl completeDestructor(Unit &unit, const clang::CXXRecordDecl *record) {
  return destructorVariant(unit, record->getDestructor(), true);
}

llvm::Constant *addressOfCompleteDestructor(Unit &unit, const clang::CXXRecordDecl *record) {
  return addressOfMethod(unit, completeDestructor(unit, record));
}

} // namespace tenon::lower
