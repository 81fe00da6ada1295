// The declarations of automatic variables: storage, initialiser and cleanups.
#include "lower/body/core/decl/automatic.h"

#include "emit/core/function/stack_slots.h"
#include "emit/core/patterns/heap_blocks.h"
#include "lower/body/access/alias_info.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/objects.h"
#include "lower/body/access/prefill.h"
#include "lower/body/access/store_image.h"
#include "lower/body/core/call/call_request.h"
#include "lower/body/core/call/returned_object.h"
#include "lower/body/frame/frame.h"
#include "lower/body/frame/labels.h"
#include "lower/body/frame/locals.h"
#include "lower/body/recursion.h"
#include "lower/constant/annotations.h"
#include "lower/constant/constant.h"
#include "lower/debug/debug.h"
#include "lower/syntax/full_expressions.h"
#include "lower/syntax/search.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tenon::lower {
namespace {

Address allocateArrayOnHeap(Body &body, clang::QualType type, llvm::Align alignment) {
  const auto [block, array] = emit::allocateHeapBlock(body, emitSizeOf(body, type), alignment);
  body.scopes().push({emit::RunsOn::ExitAndUnwind, {block}, [&body](auto start, bool) {
                        emit::freeHeapBlock(body, start[0]);
                      }});
  return array;
}

Address allocateVariableArray(Body &body, const clang::VarDecl *variable, llvm::Align alignment) {
  llvm::IRBuilder<> &builder = body.builder;
  if (body.scopes().isInFunclet())
    return allocateArrayOnHeap(body, variable->getType(), alignment);
  // What `alloca` gives in the array's scope lasts until the function returns, as with GCC.
  const auto release = [&body, before = body.get<Locals>().allocaCalls](auto saved, bool) {
    if (body.get<Locals>().allocaCalls == before)
      body.builder.CreateStackRestore(saved[0]);
  };
  body.scopes().push({emit::RunsOn::Exit, {builder.CreateStackSave()}, release});
  const clang::QualType type = variable->getType();
  return emit::allocateDynamically(body, memoryType(body.unit, body.ast.getBaseElementType(type)),
                                   emitElementCount(body, type), alignment, variable->getName());
}

/// Whether a jump may pass over a declaration of the current block.
bool isInJumpTarget(Body &body) {
  const clang::CompoundStmt *block = body.get<Locals>().block;
  return block && canBeJumpedInto(body, block);
}

/// A jump past the declaration would skip the start of the slot's life.
bool hasSimpleLifetime(Body &body) {
  return body.unit.isOptimizing() && body.get<Locals>().block && !isInJumpTarget(body);
}

llvm::Constant *tryConstantLocal(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  if (variable->isConstexpr() || (variable->mightBeUsableInConstantExpressions(body.ast) &&
                                  variable->hasConstantInitialization()))
    return tryConstantInitializer(body.unit, variable);
  const bool isPlainList = llvm::isa<clang::InitListExpr>(variable->getInit()) &&
                           isAggregate(type) && !type->isVariableArrayType() &&
                           type.isPODType(body.ast);
  return isPlainList && variable->getInit()->isConstantInitializer(body.ast, /*ForRef=*/false)
             ? tryConstantLocalImage(body.unit, variable->getInit(), type)
             : nullptr;
}

/// Under -fmerge-all-constants, a constant aggregate needs no copy for each call.
Address tryShareConstant(Body &body, const clang::VarDecl *variable, llvm::Align alignment) {
  const clang::QualType type = variable->getType();
  if (!body.unit.options.MergeAllConstants || !variable->hasInit() || !isAggregate(type) ||
      !isImmutable(body.unit, type) || body.ast.getBaseElementType(type).isVolatileQualified() ||
      variable->hasAttr<clang::CleanupAttr>())
    return {};
  const auto *text = llvm::dyn_cast<clang::StringLiteral>(variable->getInit()->IgnoreParens());
  llvm::Constant *image =
      text ? stringImage(body.unit, text, type) : tryConstantLocal(body, variable);
  return image ? addressOfImage(body.unit, image, alignment) : Address();
}

Address allocateSlot(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  const llvm::Align alignment = body.ast.getDeclAlign(variable).getAsAlign();
  if (type->isVariableArrayType())
    return allocateVariableArray(body, variable, alignment);
  if (livesInResult(body, variable))
    return exitOf(body).resultAddress();
  if (const Address shared = tryShareConstant(body, variable, alignment))
    return shared;
  const Address slot = body.allocate(memoryType(body.unit, type), alignment, variable->getName());
  if (hasSimpleLifetime(body))
    if (std::optional<emit::Cleanup> end = startLifetime(body, slot))
      body.scopes().push(std::move(*end));
  return slot;
}

bool namesVariable(const clang::Stmt *stmt, const clang::VarDecl *variable) {
  return containsNode(stmt, [&](const clang::Stmt *node) {
    const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(node);
    return name && name->getDecl() == variable;
  });
}

/// In C a function's result is a value of its own, so a callee that can reach the variable must not
/// build its result there. A jump back past the declaration keeps the variable's address valid.
bool isVisibleToInitializer(Body &body, const clang::VarDecl *variable) {
  return !body.unit.language.CPlusPlus && isAggregate(variable->getType()) &&
         (isInJumpTarget(body) || namesVariable(variable->getInit(), variable));
}

} // namespace

Address allocateLocal(Body &body, const clang::VarDecl *variable) {
  emitArrayBounds(body, variable->getType());
  const Address address = allocateSlot(body, variable);
  body.get<Locals>().addresses[variable] = address;
  describeLocal(body, variable, address, findArrayBound);
  if (variable->hasAttrs() && body.isReachable())
    annotateLocal(body.unit, body.builder, variable, address.pointer);
  return address;
}

void initializeLocal(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  LValue target{addressOfLocal(body, variable), type};
  if (llvm::isa<llvm::GlobalVariable>(target.address.pointer))
    return; // A shared constant has its value already.
  if (wantsPrefill(body, variable) && isInJumpTarget(body))
    prefillOnEntry(body, target.address, type);
  if (!body.isReachable())
    return;
  if (wantsPrefill(body, variable))
    prefill(body, target.address, type);
  if (!variable->hasInit())
    return;
  setLocation(body, variable->getLocation());
  if (llvm::Constant *image = tryConstantLocal(body, variable)) {
    if (isAggregate(type))
      storeImage(body, image, {target.address, target.isVolatile()}, type);
    else
      target.address.store(body.builder, image, target.isVolatile());
    return;
  }
  target.path.mayAliasAnything = body.unit.isOptimizing() && mayAliasAnything(type);
  // The variable has its value before the initialiser's temporaries are destroyed.
  const emit::ScopeDepth depth = body.scopes().depth();
  const llvm::SaveAndRestore visible(body.get<Locals>().calleesSeeTarget,
                                     isVisibleToInitializer(body, variable));
  emitInitializer(body, withoutCleanups(variable->getInit()), target);
  endInitialization(body, depth, target.address, type);
}

void pushLocalCleanups(Body &body, const clang::VarDecl *variable) {
  const Address address = addressOfLocal(body, variable);
  if (variable->needsDestruction(body.ast)) {
    emit::Cleanup destroy = destroyCleanup(body, address, variable->getType());
    body.scopes().push(livesInResult(body, variable) ? unlessReturned(body, std::move(destroy))
                                                     : std::move(destroy));
  }
  if (const auto *attribute = variable->getAttr<clang::CleanupAttr>())
    body.scopes().push({emit::RunsOn::ExitAndUnwind,
                        {address.pointer},
                        [&body, attribute](llvm::ArrayRef<llvm::Value *> object, bool) {
                          emitCallWith(body, attribute->getFunctionDecl(), object);
                        }});
}

} // namespace tenon::lower
