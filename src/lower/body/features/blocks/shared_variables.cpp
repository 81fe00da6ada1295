// `__block` variables.
#include "lower/body/features/blocks/shared_variables.h"

#include "lower/body/access/array_bounds.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/decl/automatic.h"
#include "lower/body/frame/helper.h"
#include "lower/body/recursion.h"
#include "lower/debug/debug.h"
#include "lower/types/types.h"

namespace tenon::lower {
namespace {

const clang::Expr *moveExpressionOf(Unit &unit, const clang::VarDecl *variable) {
  return unit.ast.getBlockVarCopyInit(variable).getCopyExpr();
}

bool needsHeapHelpers(Unit &unit, const clang::VarDecl *variable) {
  return moveExpressionOf(unit, variable) || variable->getType().isDestructedType();
}

emit::objc::HeapHelpers sharedVariableHelpers(Unit &unit, const clang::VarDecl *variable) {
  if (!needsHeapHelpers(unit, variable))
    return {};
  const emit::objc::SharedVariable layout = sharedLayoutOf(unit, variable);
  const auto move = [&](Body &body, llvm::Value *targetCell, llvm::Value *sourceCell) {
    const Address target = layout.valueIn(body.builder, targetCell);
    const Address source = layout.valueIn(body.builder, sourceCell);
    // Here the name means the old place, though its cell already points to the new one.
    bindLocal(body, variable, {source});
    if (const clang::Expr *construction = moveExpressionOf(unit, variable))
      emitInto(body, construction, {target});
    else
      copyObject(body, {target}, source, variable->getType());
  };
  return defineHeapHelpers(unit, variable->getLocation(), move, [&](Body &body, llvm::Value *cell) {
    emitDestroy(body, layout.valueIn(body.builder, cell), variable->getType());
  });
}

Address followSharedVariable(Body &body, const clang::VarDecl *variable, Address first) {
  const emit::objc::SharedVariable layout = sharedLayoutOf(body.unit, variable);
  return layout.valueIn(body.builder,
                        layout.currentCell(body.builder, layout.cellOf(body.builder, first)));
}

} // namespace

LocalPlace placeInCell(Body &body, const clang::VarDecl *variable, llvm::Value *cell) {
  return {sharedLayoutOf(body.unit, variable).valueIn(body.builder, cell), followSharedVariable};
}

emit::objc::SharedVariable sharedLayoutOf(Unit &unit, const clang::VarDecl *variable) {
  return {unit.module, sizeOf(unit, variable->getType()),
          unit.ast.getDeclAlign(variable).getAsAlign(), needsHeapHelpers(unit, variable)};
}

emit::objc::HeapHelpers
defineHeapHelpers(Unit &unit, clang::SourceLocation location,
                  llvm::function_ref<void(Body &, llvm::Value *, llvm::Value *)> emitCopy,
                  llvm::function_ref<void(Body &, llvm::Value *)> emitDispose) {
  llvm::Type *nothing = llvm::Type::getVoidTy(unit.module.context);
  llvm::Type *pointer = unit.module.pointerType();
  return {defineHelper(unit, "__block_copy",
                       llvm::FunctionType::get(nothing, {pointer, pointer}, /*isVarArg=*/false),
                       location,
                       [&](Body &body) { emitCopy(body, body.ir.getArg(0), body.ir.getArg(1)); }),
          defineHelper(unit, "__block_dispose",
                       llvm::FunctionType::get(nothing, pointer, /*isVarArg=*/false), location,
                       [&](Body &body) { emitDispose(body, body.ir.getArg(0)); })};
}

void emitSharedVariable(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  const emit::objc::SharedVariable layout = sharedLayoutOf(body.unit, variable);
  const LocalPlace place = placeInCell(
      body, variable, layout.emitCell(body, sharedVariableHelpers(body.unit, variable)));
  const Address onStack = place.address;
  bindLocal(body, variable, place);
  describeLocal(body, variable, onStack, findArrayBound);
  initializeLocal(body, variable);
  // The initialiser may copy a block that uses the variable, as that of a recursive block does.
  if (variable->hasInit() && !needsHeapHelpers(body.unit, variable)) {
    const Address current = currentAddressOf(body, variable);
    body.builder.CreateMemMove(current.pointer, current.alignment, onStack.pointer,
                               onStack.alignment, sizeOf(body.unit, type));
  }
  pushLocalCleanups(body, variable);
}

} // namespace tenon::lower
