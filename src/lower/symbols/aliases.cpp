// Symbols that stand for others: `alias`, `ifunc` and `weakref`.
#include "lower/symbols/aliases.h"

#include "emit/core/module/symbol_lists.h"
#include "emit/core/module/symbols.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/names.h"
#include "lower/symbols/prototype.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Constants.h"

namespace tenon::lower {
namespace {

struct DeclaredAliases {
  std::vector<std::pair<llvm::GlobalValue *, const clang::ValueDecl *>> aliases;
};

/// Null where several have one name, which then goes to none.
struct PlainNames {
  llvm::MapVector<llvm::StringRef, llvm::GlobalObject *> owners;
};

/// A constructor or destructor that is an alias names its complete-object variant.
clang::GlobalDecl declarationOf(const clang::FunctionDecl *function) {
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function))
    return {constructor, clang::Ctor_Complete};
  if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(function))
    return {destructor, clang::Dtor_Complete};
  return function;
}

llvm::Type *symbolType(Unit &unit, const clang::ValueDecl *decl) {
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
  return function ? functionTypeOf(unit, declarationOf(function))
                  : memoryType(unit, decl->getType());
}

llvm::GlobalValue *findOrDeclare(Unit &unit, llvm::StringRef name, llvm::Type *type,
                                 llvm::GlobalValue::LinkageTypes linkage) {
  if (llvm::GlobalValue *known = unit.module.ir.getNamedValue(name))
    return known;
  if (auto *signature = llvm::dyn_cast<llvm::FunctionType>(type))
    return llvm::Function::Create(signature, linkage, name, unit.module.ir);
  return new llvm::GlobalVariable(unit.module.ir, type, false, linkage, nullptr, name);
}

bool hasPlainName(const Unit &unit, const clang::NamedDecl *decl) {
  return unit.language.CPlusPlus && decl->getIdentifier() && !decl->isExternallyVisible() &&
         decl->getDeclContext()->getRedeclContext()->isFileContext() &&
         decl->getCanonicalDecl()->getLexicalDeclContext()->isExternCContext();
}

bool isTargetOfAlias(const llvm::GlobalValue &global) {
  return llvm::any_of(global.users(), llvm::IsaPred<llvm::GlobalAlias, llvm::GlobalIFunc>);
}

/// Null for a cycle.
const llvm::GlobalObject *finalTarget(const llvm::GlobalValue *alias) {
  const auto *indirect = llvm::dyn_cast<llvm::GlobalIFunc>(alias);
  if (!indirect)
    return alias->getAliaseeObject();
  return indirect->getResolver() == indirect ? nullptr : indirect->getResolverFunction();
}

} // namespace

void defineAlias(Unit &unit, const clang::ValueDecl *decl) {
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
  const clang::GlobalDecl global =
      function ? declarationOf(function) : clang::GlobalDecl(llvm::cast<clang::VarDecl>(decl));
  const llvm::StringRef name = symbolName(unit, global);
  if (const llvm::GlobalValue *known = unit.module.ir.getNamedValue(name);
      known && !known->isDeclaration())
    return;
  const auto linkage = !decl->isExternallyVisible() ? llvm::GlobalValue::InternalLinkage
                       : decl->getMostRecentDecl()->hasAttr<clang::WeakAttr>()
                           ? llvm::GlobalValue::WeakAnyLinkage
                           : llvm::GlobalValue::ExternalLinkage;
  llvm::Type *type = symbolType(unit, decl);
  const auto target = [&](llvm::StringRef symbol) {
    return findOrDeclare(unit, symbol, type, llvm::GlobalValue::ExternalLinkage);
  };
  llvm::GlobalValue *alias = nullptr;
  if (const auto *indirect = decl->getAttr<clang::IFuncAttr>())
    alias = llvm::GlobalIFunc::create(type, 0, linkage, "", target(indirect->getResolver()),
                                      &unit.module.ir);
  else
    alias = llvm::GlobalAlias::create(type, 0, linkage, "",
                                      target(decl->getAttr<clang::AliasAttr>()->getAliasee()),
                                      &unit.module.ir);
  if (llvm::GlobalValue *declared = unit.module.ir.getNamedValue(name))
    emit::replaceGlobal(declared, alias);
  else
    alias->setName(name);
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl))
    alias->setThreadLocal(variable->getTLSKind() != clang::VarDecl::TLS_None);
  applyVisibility(unit, *alias, decl);
  if (decl->hasAttr<clang::UsedAttr>())
    emit::markUsed(unit.module, alias);
  unit.get<DeclaredAliases>().aliases.emplace_back(alias, decl);
}

llvm::Constant *addressOfWeakReference(Unit &unit, const clang::ValueDecl *decl) {
  // Later declarations inherit `weakref`, but not the name that goes with it.
  const clang::Decl *naming = decl->getMostRecentDecl();
  while (naming && !naming->hasAttr<clang::AliasAttr>())
    naming = naming->getPreviousDecl();
  if (!naming) {
    unit.error(decl->getLocation(), "a weakref needs the name of its target");
    return llvm::PoisonValue::get(unit.module.pointerType());
  }
  llvm::GlobalValue *target =
      findOrDeclare(unit, naming->getAttr<clang::AliasAttr>()->getAliasee(), symbolType(unit, decl),
                    llvm::GlobalValue::ExternalWeakLinkage);
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
  if (variable && variable->getTLSKind() && !target->isThreadLocal())
    target->setThreadLocal(true);
  return target;
}

bool isAliasedByPlainName(Unit &unit, const clang::NamedDecl *decl) {
  const llvm::GlobalValue *named =
      hasPlainName(unit, decl) ? unit.module.ir.getNamedValue(decl->getName()) : nullptr;
  return named && named->isDeclaration() && isTargetOfAlias(*named);
}

void offerPlainName(Unit &unit, llvm::GlobalObject &global, const clang::NamedDecl *decl) {
  if (!global.hasLocalLinkage() || !hasPlainName(unit, decl))
    return;
  auto [entry, isNew] = unit.get<PlainNames>().owners.try_emplace(decl->getName(), &global);
  if (!isNew)
    entry->second = nullptr;
}

void definePlainNames(Unit &unit) {
  for (const auto &[name, global] : unit.get<PlainNames>().owners) {
    llvm::GlobalValue *taken = unit.module.ir.getNamedValue(name);
    if (!global || (taken && !taken->isDeclaration()))
      continue;
    // What else has the name can only be the target of an `alias` or an `ifunc`, or another entity.
    if (taken && !isTargetOfAlias(*taken))
      continue;
    llvm::GlobalAlias *alias = llvm::GlobalAlias::create(name, global);
    if (taken)
      emit::replaceGlobal(taken, alias);
    emit::markUsedByCompiler(unit.module, alias);
  }
}

void checkAliases(Unit &unit) {
  for (const auto &[alias, decl] : unit.get<DeclaredAliases>().aliases) {
    const llvm::GlobalObject *target = finalTarget(alias);
    if (!target || target->isDeclarationForLinker() || target->hasCommonLinkage()) {
      unit.error(decl->getLocation(),
                 "an alias or ifunc must lead to a definition in the same file");
      continue;
    }
    // LLVM allows no alias of a weak alias. GCC resolves it to that one's target too.
    auto *plain = llvm::dyn_cast<llvm::GlobalAlias>(alias);
    while (auto *next = plain ? llvm::dyn_cast<llvm::GlobalAlias>(plain->getAliasee()) : nullptr)
      plain->setAliasee(next->getAliasee());
  }
}

} // namespace tenon::lower
