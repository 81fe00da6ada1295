// Local variables: where they live, and their declarations.
#include "lower/decl/locals.h"

#include "lower/blocks/blocks.h"
#include "lower/call/call.h"
#include "lower/constant/constant.h"
#include "lower/debug/debug.h"
#include "lower/expr/alias_info.h"
#include "lower/expr/nodes.h"
#include "lower/import/types.h"
#include "lower/lifetime/lifetime.h"
#include "lower/statics/statics.h"
#include "lower/stmt/labels.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {
namespace {

/// The variables that live in the function's result, each with a flag that says that it has been
/// returned, if it has a destructor.
struct ReturnedLocals {
  llvm::SmallDenseMap<const clang::VarDecl *, Address> flags;
};

Address allocateVariableArray(Body &body, const clang::VarDecl *variable, llvm::Align alignment) {
  llvm::IRBuilder<> &builder = body.builder;
  // What `alloca` gives in the array's scope lasts until the function returns, as with GCC.
  const auto release = [&body, before = body.get<Locals>().allocaCalls](auto saved, bool) {
    if (body.get<Locals>().allocaCalls == before)
      body.builder.CreateStackRestore(saved[0]);
  };
  body.scopes().push({emit::RunsOn::Exit, {builder.CreateStackSave()}, release});
  const clang::QualType type = variable->getType();
  llvm::AllocaInst *slot =
      builder.CreateAlloca(memoryType(body.unit, body.ast.getBaseElementType(type)),
                           emitElementCount(body, type), variable->getName());
  slot->setAlignment(alignment);
  return {slot, alignment};
}

/// A jump past the declaration would skip the start of the slot's life.
bool hasSimpleLifetime(Body &body) {
  const clang::CompoundStmt *block = body.get<Locals>().block;
  return body.unit.isOptimizing() && block && !canBeJumpedInto(body, block);
}

Address allocateSlot(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  const llvm::Align alignment = body.ast.getDeclAlign(variable).getAsAlign();
  if (type->isVariableArrayType())
    return allocateVariableArray(body, variable, alignment);
  if (variable->isNRVOVariable() && body.unit.language.ElideConstructors && type->isRecordType()) {
    Address &flag = body.get<ReturnedLocals>().flags[variable];
    if (type.isDestructedType()) {
      flag = body.allocate(body.builder.getInt1Ty(), "returned");
      flag.store(body.builder, body.builder.getFalse());
    }
    return resultAddress(body);
  }
  const Address slot = body.allocate(memoryType(body.unit, type), alignment, variable->getName());
  if (hasSimpleLifetime(body))
    if (std::optional<emit::Cleanup> end = startLifetime(body, slot))
      body.scopes().push(std::move(*end));
  return slot;
}

/// -ftrivial-auto-var-init fills a variable before its own initialiser runs.
void prefill(Body &body, const clang::VarDecl *variable, Address address) {
  using Kind = clang::LangOptions::TrivialAutoVarInitKind;
  const clang::QualType element = body.ast.getBaseElementType(variable->getType());
  // No pointer is valid with the second, and the first makes a NaN.
  const uint8_t pattern = element->hasFloatingRepresentation() ? 0xFF : 0xAA;
  const Kind kind = body.unit.language.getTrivialAutoVarInit();
  if (kind == Kind::Uninitialized || variable->hasAttr<clang::UninitializedAttr>() ||
      (variable->hasInit() && !isAggregate(variable->getType())))
    return;
  const clang::Decl *const owners[] = {body.decl.getDecl(), variable->getType()->getAsTagDecl()};
  if (llvm::any_of(owners, [](const clang::Decl *owner) {
        return owner && owner->hasAttr<clang::NoTrivialAutoVarInitAttr>();
      }))
    return;
  body.builder.CreateMemSet(address.pointer, body.builder.getInt8(kind == Kind::Zero ? 0 : pattern),
                            emitSizeOf(body, variable->getType()), address.alignment);
}

llvm::Constant *tryConstantLocal(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  if (variable->isConstexpr() || (variable->mightBeUsableInConstantExpressions(body.ast) &&
                                  variable->hasConstantInitialization()))
    return tryConstantInitializer(body.unit, variable);
  const bool isPlainList = llvm::isa<clang::InitListExpr>(variable->getInit()) &&
                           isAggregate(type) && !type->isVariableArrayType() &&
                           type.isPODType(body.ast);
  return isPlainList && variable->getInit()->isConstantInitializer(body.ast, false)
             ? tryConstantLocalImage(body.unit, variable->getInit(), type)
             : nullptr;
}

/// A variable that was returned belongs to the caller, unless an exception takes it back.
emit::Cleanup unlessReturned(Body &body, emit::Cleanup destroy, Address flag) {
  destroy.action = [&body, flag, action = std::move(destroy.action)](
                       llvm::ArrayRef<llvm::Value *> operands, bool unwinding) mutable {
    if (unwinding) {
      action(operands, true);
      return;
    }
    llvm::BasicBlock *kept = body.makeBlock("kept");
    llvm::BasicBlock *end = body.makeBlock("kept.end");
    body.builder.CreateCondBr(flag.load(body.builder, body.builder.getInt1Ty()), end, kept);
    body.enter(kept);
    action(operands, false);
    body.enter(end);
  };
  return destroy;
}

} // namespace

Address addressOfLocal(Body &body, const clang::VarDecl *variable) {
  auto &locals = body.get<Locals>();
  Address address = locals.addresses.lookup(variable);
  if (!address && locals.findOuter)
    address = locals.findOuter(variable);
  if (address)
    return address;
  body.unit.unsupported(variable->getLocation(), "a use of this variable outside its function");
  return {llvm::PoisonValue::get(body.module.pointerType()), llvm::Align()};
}

Address allocateLocal(Body &body, const clang::VarDecl *variable) {
  emitArrayBounds(body, variable->getType());
  const Address address = allocateSlot(body, variable);
  body.get<Locals>().addresses[variable] = address;
  describeLocal(body, variable, address);
  return address;
}

void initializeLocal(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  LValue target{addressOfLocal(body, variable), type};
  if (!body.isReachable())
    return;
  prefill(body, variable, target.address);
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
  const auto *full = llvm::dyn_cast<clang::ExprWithCleanups>(variable->getInit());
  const emit::ScopeDepth depth = body.scopes().depth();
  emitInitializer(body, full ? full->getSubExpr() : variable->getInit(), target);
  body.scopes().leaveExpression(depth);
}

void pushLocalCleanups(Body &body, const clang::VarDecl *variable) {
  const Address address = addressOfLocal(body, variable);
  if (variable->needsDestruction(body.ast)) {
    emit::Cleanup destroy = destroyCleanup(body, address, variable->getType());
    const Address flag = body.get<ReturnedLocals>().flags.lookup(variable);
    body.scopes().push(flag ? unlessReturned(body, std::move(destroy), flag) : std::move(destroy));
  }
  if (const auto *attribute = variable->getAttr<clang::CleanupAttr>())
    body.scopes().push({emit::RunsOn::ExitAndUnwind,
                        {address.pointer},
                        [&body, attribute](llvm::ArrayRef<llvm::Value *> object, bool) {
                          emitCallWith(body, attribute->getFunctionDecl(), object);
                        }});
}

bool claimReturnedLocal(Body &body, const clang::VarDecl *variable) {
  const auto *returned = body.find<ReturnedLocals>();
  if (!returned || !returned->flags.contains(variable))
    return false;
  if (const Address flag = returned->flags.lookup(variable))
    flag.store(body.builder, body.builder.getTrue());
  return true;
}

void emitVariableWithoutBindings(Body &body, const clang::VarDecl *variable) {
  if (variable->hasExternalStorage())
    return;
  if (!variable->hasLocalStorage()) {
    emitArrayBounds(body, variable->getType());
    emitStaticLocal(body, variable);
    return;
  }
  if (variable->isEscapingByref()) {
    emitSharedVariable(body, variable);
    return;
  }
  allocateLocal(body, variable);
  initializeLocal(body, variable);
  pushLocalCleanups(body, variable);
}

void emitBindings(Body &body, const clang::VarDecl *variable) {
  if (const auto *decomposition = llvm::dyn_cast<clang::DecompositionDecl>(variable))
    for (const clang::BindingDecl *binding : decomposition->flat_bindings())
      if (const clang::VarDecl *reference = binding->getHoldingVar())
        emitVariableWithoutBindings(body, reference);
}

void emitLocalDecl(Body &body, const clang::Decl *decl) {
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl)) {
    emitVariableWithoutBindings(body, variable);
    emitBindings(body, variable);
  } else if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(decl)) {
    emitArrayBounds(body, alias->getUnderlyingType());
  } else if (llvm::isa<clang::UsingDirectiveDecl, clang::BaseUsingDecl, clang::NamespaceAliasDecl>(
                 decl)) {
    describeImport(body.unit, &body, decl);
  }
}

} // namespace tenon::lower
