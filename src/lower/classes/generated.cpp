// Functions that the ABI calls for and the source does not define: thunks, and Microsoft's
// destructor variants and constructor closures.
#include "lower/classes/generated.h"

#include "emit/core/thunks.h"
#include "lower/call/call.h"
#include "lower/classes/class_abi.h"
#include "lower/classes/classes.h"
#include "lower/classes/closures.h"
#include "lower/classes/variants.h"
#include "lower/debug/debug.h"
#include "lower/import/records.h"
#include "lower/module/globals.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {

namespace {

struct PendingFunctions {
  std::vector<emit::SlotFunction> thunks;
  std::vector<clang::GlobalDecl> destructors;
  std::vector<const clang::CXXConstructorDecl *> defaultClosures;
  llvm::DenseSet<clang::GlobalDecl> knownDestructors;
};

/// Empties a queue that handling its items may refill.
template <typename Item, typename Handler> bool drain(std::vector<Item> &queue, Handler handle) {
  bool hasWork = !queue.empty();
  while (!queue.empty())
    for (const Item &item : std::exchange(queue, {}))
      handle(item);
  return hasWork;
}

bool isDefined(Unit &unit, llvm::StringRef name) {
  const llvm::GlobalValue *global = unit.module.ir.getNamedValue(name);
  return global && !global->isDeclaration();
}

void takeName(Unit &unit, llvm::GlobalValue &global, llvm::StringRef name) {
  if (llvm::GlobalValue *standIn = unit.module.ir.getNamedValue(name))
    replaceGlobal(standIn, &global);
  else
    global.setName(name);
}

/// Declares `name` with the signature and attributes of `decl`.
llvm::Function &declareLike(Unit &unit, clang::GlobalDecl decl, llvm::StringRef name) {
  llvm::Function *function = emit::declareFunction(unit.module, callLayoutOf(unit, decl), "");
  applyDeclarationAttributes(unit, *function, decl);
  takeName(unit, *function, name);
  return *function;
}

emit::SymbolTraits traitsOfThunk(Unit &unit, const emit::SlotFunction &slot) {
  const clang::CXXMethodDecl *method = declOf(*slot.method);
  if (!method->isExternallyVisible())
    return {.linkage = llvm::GlobalValue::InternalLinkage};
  if (unit.isMicrosoft())
    return {.linkage = slot.thunk.returnAdjustment.isEmpty() ? llvm::GlobalValue::LinkOnceODRLinkage
                                                             : llvm::GlobalValue::WeakODRLinkage};
  // An Itanium thunk is defined wherever its method is.
  llvm::Constant *address = addressOfMethod(unit, targetOfSlot(unit, slot));
  const auto *target = llvm::cast<llvm::GlobalValue>(address);
  return {.linkage = target->getLinkage(), .visibility = target->getVisibility()};
}

void defineSlotThunk(Unit &unit, const emit::SlotFunction &slot) {
  std::string name = nameOfSlot(unit, slot);
  if (isDefined(unit, name))
    return;
  clang::GlobalDecl target = targetOfSlot(unit, slot);
  llvm::Constant *callee = addressOfMethod(unit, target);

  bool isOpaque = !hasCompleteSignature(unit, target);
  const emit::CallLayout &layout =
      isOpaque
          ? emit::opaqueThunkLayout(unit.module, callLayoutOf(unit, target).signature.convention)
          : callLayoutOf(unit, target);
  llvm::Function *thunk =
      isOpaque ? emit::declareFunction(unit.module, layout, "") : &declareLike(unit, target, name);
  if (isOpaque)
    takeName(unit, *thunk, name);
  applyThunkAttributes(unit, *thunk, isOpaque ? clang::GlobalDecl() : target);

  auto *original = llvm::dyn_cast<llvm::Function>(callee);
  if (!emit::forwardsByTailCall(layout) || slot.thunk.returnAdjustment.isEmpty())
    emit::defineThunk(unit.module, *thunk, layout, callee, slot.thunk);
  else if (!isOpaque && original && !original->isDeclaration())
    emit::defineThunkAsCopy(unit.module, *thunk, layout, *original, slot.thunk);
  else
    return unit.error(target.getDecl()->getLocation(),
                      "a thunk cannot adjust the result of this method without its definition");
  emit::applyTraits(*thunk, traitsOfThunk(unit, slot));
  thunk->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
}

void provideSlotFunction(Unit &unit, const emit::SlotFunction &slot) {
  clang::GlobalDecl target = targetOfSlot(unit, slot);
  llvm::StringRef name = symbolName(unit, target);
  // Every method takes `this`, so one without parameters is the table's stand-in.
  const llvm::Function *known = unit.module.ir.getFunction(name);
  if (known && known->arg_empty() && hasCompleteSignature(unit, target))
    declareLike(unit, target, name);
  addressOfMethod(unit, target);
  // Microsoft's thunks come with the tables that use them.
  if (unit.isMicrosoft() && !slot.thunk.isEmpty())
    unit.get<PendingFunctions>().thunks.push_back(slot);
}

emit::SymbolTraits traitsOfOnDemand(clang::GlobalDecl variant) {
  const auto *destructor = llvm::cast<clang::CXXDestructorDecl>(variant.getDecl());
  if (!destructor->isExternallyVisible())
    return {.linkage = llvm::GlobalValue::InternalLinkage};
  // The one that handles arrays must win over another unit's alias of the one that does not.
  if (variant.getDtorType() == clang::Dtor_VectorDeleting)
    return {.linkage = llvm::GlobalValue::WeakAnyLinkage};
  if (variant.getDtorType() == clang::Dtor_Complete && destructor->hasAttr<clang::DLLExportAttr>())
    return {.linkage = llvm::GlobalValue::WeakODRLinkage, .isExported = true};
  return {};
}

void defineOnDemandDestructor(Unit &unit, clang::GlobalDecl variant) {
  const auto *destructor = llvm::cast<clang::CXXDestructorDecl>(variant.getDecl());
  llvm::StringRef name = symbolName(unit, variant);
  emit::SymbolTraits traits = traitsOfOnDemand(variant);
  if (variant.getDtorType() == clang::Dtor_VectorDeleting &&
      !unit.ast.classNeedsVectorDeletingDestructor(destructor->getParent())) {
    clang::GlobalDecl scalar = variant.getWithDtorType(clang::Dtor_Deleting);
    if (unit.get<PendingFunctions>().knownDestructors.insert(scalar).second)
      defineOnDemandDestructor(unit, scalar);
    defineAlias(unit, name, traits.linkage, unit.module.ir.getNamedValue(symbolName(unit, scalar)));
    return;
  }

  llvm::Function &function = declareLike(unit, variant, name);
  if (variant.getDtorType() == clang::Dtor_Complete &&
      destructor->hasAttr<clang::DLLImportAttr>()) {
    function.setDLLStorageClass(llvm::GlobalValue::DLLImportStorageClass);
    return;
  }
  emit::applyTraits(function, traits);
  function.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  applyDefinitionAttributes(unit, function, variant);
  Body body(unit, function, variant);
  beginDebugFunction(body);
  emitPrologue(body);
  emitStructorBody(body);
  emitEpilogue(body);
  endDebugFunction(body);
  body.finish();
}

} // namespace

llvm::Constant *addressOfMethod(Unit &unit, clang::GlobalDecl method) {
  if (!isMadeOnDemand(unit, method))
    return addressOfFunction(unit, method);
  requireOnDemandDestructor(unit, method);
  llvm::StringRef name = symbolName(unit, method);
  if (llvm::GlobalValue *known = unit.module.ir.getNamedValue(name))
    return known;
  return &declareLike(unit, method, name);
}

void requireOnDemandDestructor(Unit &unit, clang::GlobalDecl variant) {
  auto &pending = unit.get<PendingFunctions>();
  if (pending.knownDestructors.insert(variant.getCanonicalDecl()).second)
    pending.destructors.push_back(variant.getCanonicalDecl());
}

void requireThunksOf(Unit &unit, clang::GlobalDecl decl) {
  const auto *method = llvm::cast<clang::CXXMethodDecl>(decl.getDecl());
  if (!method->isVirtual() || method->getParent()->getNumBases() == 0)
    return;
  // The base variant has no slot, but an inline one may stand for the complete variant.
  if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(method))
    if (decl.getDtorType() == clang::Dtor_Base &&
        destructorVariant(unit, destructor, true).getDtorType() != clang::Dtor_Base)
      return;
  const abi::Method &imported = importMethod(unit, method);
  for (const abi::Thunk &thunk : emit::thunksDefinedWith(unit.module, imported))
    unit.get<PendingFunctions>().thunks.push_back({&imported, isDeletingVariant(decl), thunk});
}

void exportCompanions(Unit &unit, const clang::CXXMethodDecl *method) {
  if (!method->hasAttr<clang::DLLExportAttr>())
    return;
  if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(method))
    destructorVariant(unit, destructor, true);
  const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method);
  if (constructor && needsDefaultClosure(constructor))
    unit.get<PendingFunctions>().defaultClosures.push_back(constructor);
}

llvm::GlobalAlias *defineAlias(Unit &unit, llvm::StringRef name,
                               llvm::GlobalValue::LinkageTypes linkage, llvm::GlobalValue *target) {
  llvm::GlobalAlias *alias = llvm::GlobalAlias::create(linkage, "", target);
  alias->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  takeName(unit, *alias, name);
  return alias;
}

bool emitPendingClassData(Unit &unit) {
  if (!unit.language.CPlusPlus)
    return false;
  auto &pending = unit.get<PendingFunctions>();
  // Thunks come first: those that are queued below wait until their methods have been defined.
  bool hasWork =
      drain(pending.thunks, [&](const emit::SlotFunction &slot) { defineSlotThunk(unit, slot); });
  hasWork |= virtualTablesOf(unit).definePending();
  hasWork |= runtimeTypesOf(unit).definePending();
  hasWork |= drain(unit.module.get<emit::NeededFunctions>().queue,
                   [&](const emit::SlotFunction &slot) { provideSlotFunction(unit, slot); });
  hasWork |= drain(pending.destructors,
                   [&](clang::GlobalDecl variant) { defineOnDemandDestructor(unit, variant); });
  hasWork |= drain(pending.defaultClosures, [&](const clang::CXXConstructorDecl *constructor) {
    defineDefaultClosure(unit, constructor);
  });
  return hasWork;
}

} // namespace tenon::lower
