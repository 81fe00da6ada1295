// Functions with versions for several processors, of which one is chosen at run time.
#include "lower/unit/multiversion.h"

#include "abi/model/model.h"
#include "emit/core/call/call_builder.h"
#include "emit/core/module/symbols.h"
#include "lower/body/features/builtin/aarch64/cpu.h"
#include "lower/body/features/builtin/x86/cpu.h"
#include "lower/body/frame/helper.h"
#include "lower/symbols/linkage.h"
#include "lower/symbols/names.h"
#include "lower/symbols/prototype.h"
#include "lower/symbols/queue.h"
#include "lower/unit/function_definitions.h"
#include "lower/unit/function_versions.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {
namespace {

/// Null for the version that any processor can run.
llvm::Value *emitVersionTest(Body &body, const FunctionVersion &version) {
  if (body.module.model.target().isAArch64())
    return version.features.empty() ? nullptr : emitResolverTest(body, version.features);
  // A level such as x86-64-v3 is a set of features, and no model of processor.
  const bool isModel = version.architecture && !version.architecture->starts_with("x86-64");
  const auto features = isModel ? version.features : version.requirements();
  llvm::Value *test = features.empty() ? nullptr : emitCpuSupports(body, features);
  if (!isModel)
    return test;
  llvm::Value *isThatModel = emitCpuIs(body, *version.architecture);
  return test ? body.builder.CreateAnd(test, isThatModel) : isThatModel;
}

/// `leaveFor` ends the block, having been given the chosen version.
void emitVersionChoice(Body &body, const clang::FunctionDecl *function,
                       llvm::function_ref<void(llvm::Constant *)> leaveFor) {
  if (!body.module.model.target().isAArch64())
    emitCpuInit(body);
  body.ast.forEachMultiversionedFunctionVersion(
      function, [&](clang::FunctionDecl *each) { noteReference(body.unit, each); });
  for (const FunctionVersion &version : choicesOf(body.unit, function)) {
    llvm::Constant *code = body.module.ir.getNamedValue(version.symbol);
    if (!code)
      code = emit::declareFunction(body.module, callLayoutOf(body.unit, function), version.symbol);
    llvm::Value *isFit = emitVersionTest(body, version);
    if (!isFit)
      return leaveFor(code);
    llvm::BasicBlock *chosen = body.makeBlock();
    llvm::BasicBlock *next = body.makeBlock();
    body.builder.CreateCondBr(isFit, chosen, next);
    body.enter(chosen);
    leaveFor(code);
    body.enter(next);
  }
  body.builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  body.endBlock();
}

llvm::Function *defineResolver(Unit &unit, const clang::FunctionDecl *function,
                               const llvm::Twine &name) {
  llvm::FunctionType *type = unit.module.model.target().isAArch64()
                                 ? resolverTypeOfAArch64(unit.module)
                                 : llvm::FunctionType::get(unit.module.pointerType(), false);
  return defineHelper(unit, name, type, function->getLocation(), [&](Body &body) {
    emitVersionChoice(body, function, [&](llvm::Constant *code) {
      body.builder.CreateRet(code);
      body.endBlock();
    });
  });
}

llvm::Function *defineForwarder(Unit &unit, const clang::FunctionDecl *function,
                                const llvm::Twine &name) {
  return defineHelperLike(unit, name, function, [&](Body &body, const emit::CallLayout &layout) {
    emitVersionChoice(body, function, [&](llvm::Constant *code) {
      emit::forwardTailCall(body, layout, code, nullptr);
    });
  });
}

} // namespace

void defineDispatcher(Unit &unit, const clang::FunctionDecl *function) {
  const std::string name = dispatcherNameOf(unit, function);
  if (const llvm::GlobalValue *known = unit.module.ir.getNamedValue(name);
      (known && !known->isDeclaration()) || !definesDispatcher(unit, function))
    return;
  const auto linkage = function->isExternallyVisible() ? llvm::GlobalValue::WeakODRLinkage
                                                       : llvm::GlobalValue::InternalLinkage;
  const bool hasIfuncs = unit.ast.getTargetInfo().supportsIFunc();
  llvm::Function *chooser =
      hasIfuncs ? defineResolver(unit, function, symbolName(unit, function) + ".resolver")
                : defineForwarder(unit, function, name + ".new");
  llvm::GlobalValue *dispatcher = chooser;
  if (hasIfuncs)
    dispatcher = llvm::GlobalIFunc::create(functionTypeOf(unit, function), 0, linkage, "", chooser,
                                           &unit.module.ir);
  emit::takeSymbol(*dispatcher, name);
  chooser->setLinkage(linkage);
  addComdatIfMergeable(unit, *chooser);
  applyVisibility(unit, *chooser, function);
  applyVisibility(unit, *dispatcher, function);
  // Units that see no attribute call the function by its own symbol.
  if (hasIfuncs && (function->isCPUDispatchMultiVersion() || function->isCPUSpecificMultiVersion()))
    applyVisibility(unit, *emit::defineAlias(symbolName(unit, function), linkage, dispatcher),
                    function);
}

void defineVersions(Unit &unit, const clang::FunctionDecl *definition) {
  for (const FunctionVersion &version : versionsMadeBy(unit, definition))
    defineFunctionAs(unit, version.decl, version.symbol);
  if (definition->isTargetClonesMultiVersion() || unit.module.model.target().isAArch64())
    defineDispatcher(unit, definition);
}

} // namespace tenon::lower
