// Defining a function: its symbol, its code, and what goes with it.
#include "lower/unit/function_definitions.h"

#include "emit/core/module/symbol_lists.h"
#include "emit/core/module/symbols.h"
#include "emit/cxx/exit_handlers.h"
#include "lower/body/dispatch/functions.h"
#include "lower/body/frame/helper.h"
#include "lower/constant/variables.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/functions.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/names.h"
#include "lower/symbols/prototype.h"
#include "lower/syntax/search.h"
#include "lower/unit/method_definitions.h"
#include "lower/unit/multiversion.h"
#include "lower/unit/startup.h"

namespace tenon::lower {
namespace {

/// Whether `stmt` calls the symbol `name` through a builtin or an asm label. An inline version of
/// a library function that does so is not equivalent to that function.
bool callsSymbol(const clang::Stmt *stmt, llvm::StringRef name) {
  return containsNode(stmt, [&](const clang::Stmt *node) {
    const auto *call = llvm::dyn_cast<clang::CallExpr>(node);
    const clang::FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
    if (!callee)
      return false;
    const auto *label = callee->getAttr<clang::AsmLabelAttr>();
    llvm::StringRef symbol = callee->getIdentifier() ? callee->getName() : "";
    return label ? label->getLabel() == name : symbol.consume_front("__builtin_") && symbol == name;
  });
}

/// A definition that another unit provides is emitted only to be inlined.
bool isWorthInlining(Unit &unit, const clang::FunctionDecl *definition, llvm::StringRef name) {
  if (definition->isInlineBuiltinDeclaration())
    return false;
  // An imported function may use symbols that its DLL does not export.
  const bool mayInline = unit.isOptimizing() && !definition->hasAttr<clang::NoInlineAttr>() &&
                         !definition->hasAttr<clang::DLLImportAttr>();
  if (!mayInline && !definition->hasAttr<clang::AlwaysInlineAttr>())
    return false;
  name.consume_front("\01");
  const bool isMangled = !definition->isExternC() && !definition->hasAttr<clang::AsmLabelAttr>();
  return isMangled || !callsSymbol(definition->getBody(), name);
}

void addToStartupAndShutdown(Unit &unit, const clang::FunctionDecl *source,
                             llvm::Function *function) {
  const auto priorityOf = [&](const auto *attribute) {
    const clang::Expr *priority = attribute->getPriority();
    return priority ? static_cast<int>(priority->EvaluateKnownConstInt(unit.ast).getExtValue())
                    : static_cast<int>(attribute->DefaultPriority);
  };
  if (const auto *constructor = source->getAttr<clang::ConstructorAttr>())
    scheduleConstructorFunction(unit, *function, priorityOf(constructor));
  const auto *destructor = source->getAttr<clang::DestructorAttr>();
  if (!destructor)
    return;
  if (!unit.options.RegisterGlobalDtorsWithAtExit)
    return emit::addShutdownFunction(unit.module, function, priorityOf(destructor));
  auto *type =
      llvm::FunctionType::get(llvm::Type::getVoidTy(unit.module.context), /*isVarArg=*/false);
  llvm::Function *registrar =
      defineHelper(unit, "__register_destructor", type, source->getLocation(), [&](Body &body) {
        emit::registerExitHandler(body, emit::ExitRegistry::Plain, function, nullptr);
      });
  scheduleConstructorFunction(unit, *registrar, priorityOf(destructor));
}

/// The empty function that is to hold the definition, or null if its name is taken.
llvm::Function *claimSymbol(Unit &unit, clang::GlobalDecl decl, llvm::StringRef name) {
  llvm::GlobalValue *old = unit.module.ir.getNamedValue(name);
  if (old && !old->isDeclaration()) {
    if (!old->isDiscardableIfUnused() || old->hasLocalLinkage())
      unit.error(decl.getDecl()->getLocation(), "symbol '" + name + "' is already defined");
    return nullptr;
  }
  auto *function = llvm::dyn_cast_or_null<llvm::Function>(old);
  if (function && function->getFunctionType() == functionTypeOf(unit, decl)) {
    function->setAttributes({});
    applyDeclarationAttributes(unit, *function, decl);
    return function;
  }
  function = createFunction(unit, decl, name);
  if (old)
    emit::replaceGlobal(old, function);
  return function;
}

} // namespace

void defineFunction(Unit &unit, clang::GlobalDecl decl) {
  decl = fullestDeclaration(decl);
  const auto *source = llvm::cast<clang::FunctionDecl>(decl.getDecl());
  if (!source->doesThisDeclarationHaveABody() || !source->getBody())
    return;
  if (source->isMultiVersion())
    defineVersions(unit, source);
  else
    defineFunctionAs(unit, decl, symbolName(unit, decl));
}

void defineFunctionAs(Unit &unit, clang::GlobalDecl decl, llvm::StringRef name) {
  const auto *source = llvm::cast<clang::FunctionDecl>(decl.getDecl());
  const llvm::GlobalValue::LinkageTypes linkage = definitionLinkage(unit, decl);
  if (llvm::GlobalValue::isAvailableExternallyLinkage(linkage) &&
      !isWorthInlining(unit, source, name))
    return;
  const bool isStructor = llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(source);
  if (isStructor && defineStructorAsAlias(unit, decl))
    return;
  llvm::Function *function = claimSymbol(unit, decl, name);
  if (!function)
    return;
  function->setLinkage(linkage);
  applyDefinitionAttributes(unit, *function, decl);
  emitFunctionBody(unit, *function, decl);
  applySymbolAttributes(unit, *function, source->getMostRecentDecl());
  addToStartupAndShutdown(unit, source, function);
  if (llvm::isa<clang::CXXMethodDecl>(source))
    noteMethodDefined(unit, decl, *function);
  attachLabelTables(unit, *function);
}

} // namespace tenon::lower
