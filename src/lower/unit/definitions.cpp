// Deciding what a unit defines, and emptying the queue.
#include "lower/unit/definitions.h"

#include "emit/core/module/symbol_lists.h"
#include "lower/constant/annotations.h"
#include "lower/constant/variables.h"
#include "lower/debug/debug.h"
#include "lower/symbols/aliases.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/functions.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/names.h"
#include "lower/symbols/queue.h"
#include "lower/symbols/variants.h"
#include "lower/unit/function_definitions.h"
#include "lower/unit/module_flags.h"
#include "lower/unit/multiversion.h"
#include "lower/unit/objc_implementations.h"
#include "lower/unit/precompiled_object.h"
#include "lower/unit/startup.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"

#include <deque>

namespace tenon::lower {
namespace {

/// Definitions that are emitted only if used. A use may come by the symbol's name alone, through an
/// alias, an asm label, or an extern "C" declaration in another namespace.
struct OptionalDefinitions {
  std::vector<clang::GlobalDecl> decls;
  bool hasAliases = false;
};

llvm::SmallVector<clang::GlobalDecl, 3> variantsOf(Unit &unit,
                                                   const clang::FunctionDecl *function) {
  if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function))
    return structorVariants(unit, llvm::cast<clang::CXXMethodDecl>(function));
  return {function};
}

bool isAlias(const clang::ValueDecl *decl) {
  return (decl->hasAttr<clang::AliasAttr>() || decl->hasAttr<clang::IFuncAttr>()) &&
         !decl->hasAttr<clang::WeakRefAttr>();
}

void noteFunction(Unit &unit, const clang::FunctionDecl *function) {
  if (function->isTemplated() || function->isImmediateFunction() ||
      llvm::isa<clang::CXXDeductionGuideDecl>(function))
    return;
  if (function->isCPUDispatchMultiVersion())
    unit.get<DefinitionQueue>().dispatchers.push_back(function);
  if (!function->doesThisDeclarationHaveABody()) {
    // A plain declaration turns C99's inline definition into an external one.
    if (function->doesDeclarationForceExternallyVisibleDefinition())
      requireDefinition(unit, function);
    return;
  }
  if (unit.language.EmitAllDecls || unit.ast.DeclMustBeEmitted(function))
    for (const clang::GlobalDecl variant : variantsOf(unit, function))
      requireDefinition(unit, variant);
  else if (!llvm::isa<clang::CXXMethodDecl>(function))
    unit.get<OptionalDefinitions>().decls.emplace_back(function);
}

void noteVariable(Unit &unit, const clang::VarDecl *variable) {
  if (variable->isTemplated() || llvm::isa<clang::VarTemplatePartialSpecializationDecl>(variable) ||
      variable->getStorageClass() == clang::SC_Register)
    return;
  const clang::VarDecl *definition = definitionOf(unit, variable);
  // Redeclaring a constexpr static member outside its class, as before C++17, obliges us to emit
  // it.
  const bool isRedeclaredMember =
      definition && definition != variable && definition->isInline() && variable->isOutOfLine();
  if (definition != variable && !isRedeclaredMember)
    return;
  if (unit.language.CPlusPlus)
    reserveInitializationOrder(unit, definition);
  if (unit.language.EmitAllDecls || isKeptByOptions(unit, definition) ||
      unit.ast.DeclMustBeEmitted(definition) ||
      definition->getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDefinition)
    requireDefinition(unit, definition);
  else
    unit.get<OptionalDefinitions>().decls.emplace_back(definition);
  if (const auto *decomposition = llvm::dyn_cast<clang::DecompositionDecl>(variable))
    for (const clang::BindingDecl *binding : decomposition->flat_bindings())
      if (const clang::VarDecl *reference = binding->getHoldingVar())
        noteVariable(unit, reference);
}

void noteMembers(Unit &unit, const clang::CXXRecordDecl *record) {
  if (record->isDependentContext())
    return;
  for (const clang::Decl *member : record->decls())
    if (llvm::isa<clang::VarDecl, clang::CXXRecordDecl>(member))
      noteTopLevelDecl(unit, member);
}

void emitDefinition(Unit &unit, clang::GlobalDecl decl) {
  const clang::SourceLocation location = decl.getDecl()->getLocation();
  const llvm::SaveAndRestore locatesErrors(unit.location, &location);
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl.getDecl());
  if (!variable) {
    if (!isInPrecompiledObject(unit, fullestDeclaration(decl).getDecl()))
      defineFunction(unit, decl);
    return;
  }
  variable = definitionOf(unit, variable);
  if (!variable || isInPrecompiledObject(unit, variable))
    return;
  const clang::PrettyStackTraceDecl activity(
      variable, variable->getLocation(), unit.ast.getSourceManager(), "generating the variable");
  const DefinedVariable defined = defineVariable(unit, variable);
  describeGlobal(unit, variable, *defined.global);
  if (unit.language.CPlusPlus && !defined.global->isDeclarationForLinker())
    scheduleGlobalLifetime(unit, variable, *defined.global, defined.needsDynamicInit);
}

void requireThoseNamed(Unit &unit) {
  const auto &optional = unit.get<OptionalDefinitions>();
  for (size_t index = 0; index < optional.decls.size(); ++index) {
    const clang::GlobalDecl decl = optional.decls[index];
    const auto *named = llvm::cast<clang::NamedDecl>(decl.getDecl());
    if (!optional.hasAliases && !named->hasAttr<clang::AsmLabelAttr>() &&
        manglerOf(unit).shouldMangleDeclName(named))
      continue;
    const llvm::GlobalValue *global = unit.module.ir.getNamedValue(symbolName(unit, decl));
    if ((global && global->isDeclaration()) ||
        (optional.hasAliases && isAliasedByPlainName(unit, named)))
      requireDefinition(unit, decl);
  }
}

} // namespace

void noteTopLevelDecl(Unit &unit, const clang::Decl *decl) {
  const auto *value = llvm::dyn_cast<clang::ValueDecl>(decl);
  if (value && isAlias(value) && !value->isTemplated()) {
    unit.get<OptionalDefinitions>().hasAliases = true;
    defineAlias(unit, value);
  } else if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl)) {
    noteFunction(unit, function);
  } else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl)) {
    noteVariable(unit, variable);
  } else if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(decl)) {
    noteMembers(unit, record);
  } else if (const auto *implementation = llvm::dyn_cast<clang::ObjCImplDecl>(decl)) {
    emitObjCImplementation(unit, implementation);
  } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl>(decl)) {
    for (const clang::Decl *member : llvm::cast<clang::DeclContext>(decl)->decls())
      noteTopLevelDecl(unit, member);
  } else if (llvm::isa<clang::UsingDirectiveDecl, clang::BaseUsingDecl, clang::NamespaceAliasDecl>(
                 decl)) {
    describeImport(unit, nullptr, decl);
  } else if (!isInPrecompiledObject(unit, decl)) {
    emitDirective(unit, decl);
  }
}

bool emitPendingDefinitions(Unit &unit) {
  auto &queue = unit.get<DefinitionQueue>();
  if (queue.pending.empty())
    requireThoseNamed(unit);
  const bool hasWork = !queue.pending.empty() || !queue.dispatchers.empty();
  for (const clang::FunctionDecl *function : std::exchange(queue.dispatchers, {}))
    defineDispatcher(unit, function);
  for (; !queue.pending.empty(); queue.pending.pop_front())
    emitDefinition(unit, queue.pending.front());
  return annotatePendingSymbols(unit) || hasWork;
}

void finishDefinitions(Unit &unit) {
  applyAttributesToRuntimeHelpers(unit);
  definePlainNames(unit);
  checkAliases(unit);
  finishAnnotations(unit);
  emit::emitSymbolLists(unit.module);
}

} // namespace tenon::lower
