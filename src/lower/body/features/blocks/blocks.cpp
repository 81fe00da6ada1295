// Block literals, and calls of blocks.
#include "lower/body/features/blocks/blocks.h"

#include "base/check.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/call/call_site.h"
#include "lower/body/core/expr/names.h"
#include "lower/body/core/expr/wrappers.h"
#include "lower/body/core/function/stand_in.h"
#include "lower/body/features/blocks/shared_variables.h"
#include "lower/body/features/outline/outline.h"
#include "lower/body/frame/locals.h"
#include "lower/body/recursion.h"
#include "lower/syntax/outer_uses.h"
#include "lower/types/types.h"

#include "clang/AST/ASTLambda.h"

namespace tenon::lower {
namespace {

using emit::objc::Retained;

struct BlockCapture {
  enum class Kind : uint8_t {
    Value,
    /// A reference, or a `__block` variable that no copied block can see.
    Pointer,
    SharedVariable,
  };

  const clang::BlockDecl::Capture *source;
  const clang::VarDecl *variable;
  /// The variable's type where the block stands: see `capturedTypeOf`.
  clang::QualType type;
  Kind kind;
  uint64_t offset;

  std::optional<Retained> retained() const {
    if (kind == Kind::SharedVariable)
      return Retained::SharedVariable;
    if (kind == Kind::Pointer || !type->isObjCRetainableType() ||
        type->isObjCInertUnsafeUnretainedType())
      return std::nullopt;
    return type->isBlockPointerType() ? Retained::Block : Retained::Object;
  }
  bool isDestroyed() const { return kind == Kind::Value && type.isDestructedType(); }
  bool needsHelpers() const { return retained() || isDestroyed() || source->hasCopyExpr(); }
};

/// Within a lambda, a block captures the closure's member. That may be a reference to a variable
/// that is none, or a copy of what a reference refers to.
clang::QualType capturedTypeOf(const clang::BlockDecl *block, const clang::VarDecl *variable) {
  for (const clang::DeclContext *context = block; context; context = context->getParent()) {
    if (!clang::isLambdaCallOperator(context))
      continue;
    llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> fields;
    clang::FieldDecl *thisField = nullptr;
    llvm::cast<clang::CXXMethodDecl>(context)->getParent()->getCaptureFields(fields, thisField);
    if (const clang::FieldDecl *field = fields.lookup(variable))
      return field->getType();
  }
  return variable->getType();
}

/// What the variable's name means within the block: the literal's `field`, or what that points to.
LocalPlace placeOfCapture(Body &body, const BlockCapture &capture, Address field) {
  llvm::Type *pointer = body.module.pointerType();
  const clang::QualType declared = capture.variable->getType();
  if (capture.kind == BlockCapture::Kind::SharedVariable)
    return placeInCell(body, capture.variable, field.load(body.builder, pointer));
  if (capture.kind == BlockCapture::Kind::Pointer && !declared->isReferenceType())
    return {{field.load(body.builder, pointer), alignOf(body.unit, declared)}};
  if (capture.kind == BlockCapture::Kind::Value && declared->isReferenceType()) {
    const Address reference = body.allocate(pointer, "capture");
    reference.store(body.builder, field.pointer);
    return {reference};
  }
  return {field};
}

/// All that is the same each time that a block literal is evaluated.
class BlockPlan {
public:
  BlockPlan(Unit &unit, const clang::BlockExpr *expr, llvm::StringRef owner)
      : description{.layout = emit::objc::BlockLayout(unit.module)}, unit_(unit),
        decl_(expr->getBlockDecl()) {
    const OuterUses uses = outerUsesOf(decl_);
    layOut(uses);
    description.signature = unit.ast.getObjCEncodingForBlock(expr);
    llvm::Function *invoke = defineInvoke(uses, expr->getFunctionType()->getReturnType(), owner);
    description.invoke = invoke;
    description.returnsInMemory = invoke->hasStructRetAttr();
    if (llvm::any_of(captures, [](const BlockCapture &each) { return each.needsHelpers(); }))
      description.helpers = defineHeapHelpers(
          unit, decl_->getLocation(),
          [&](Body &body, llvm::Value *to, llvm::Value *from) { emitCopy(body, to, from); },
          [&](Body &body, llvm::Value *block) { emitDispose(body, block); });
    if (!decl_->hasCaptures() && bounds.empty())
      global = emit::objc::defineGlobalBlock(unit.module, description);
  }

  Address placeIn(Body &body, llvm::Value *block, uint64_t offset) const {
    const llvm::Align heapAlignment(16);
    return Address{block, std::min(description.layout.alignment, heapAlignment)}.offsetBy(
        body.builder, static_cast<int64_t>(offset));
  }

  emit::objc::BlockDescription description;
  llvm::SmallVector<BlockCapture> captures;
  std::optional<uint64_t> thisOffset;
  /// The outer variable-length arrays whose bounds are captured, with the offsets of those.
  llvm::SmallVector<std::pair<const clang::VariableArrayType *, uint64_t>, 0> bounds;
  llvm::Constant *global = nullptr;

private:
  void layOut(const OuterUses &uses) {
    using Kind = BlockCapture::Kind;
    const auto place = [&](clang::QualType type) {
      return description.layout.add(sizeOf(unit_, type), alignOf(unit_, type));
    };
    if (uses.usesThis)
      thisOffset = place(unit_.ast.VoidPtrTy);
    for (const clang::VariableArrayType *array : uses.arrays)
      bounds.emplace_back(array, place(unit_.ast.getSizeType()));
    for (const clang::BlockDecl::Capture &capture : decl_->captures()) {
      const clang::VarDecl *variable = capture.getVariable();
      const clang::QualType type = capturedTypeOf(decl_, variable);
      const Kind kind = capture.isEscapingByref()                      ? Kind::SharedVariable
                        : capture.isByRef() || type->isReferenceType() ? Kind::Pointer
                                                                       : Kind::Value;
      captures.push_back({&capture, variable, type, kind,
                          place(kind == Kind::Value ? type : unit_.ast.VoidPtrTy)});
    }
  }

  llvm::Function *defineInvoke(const OuterUses &uses, clang::QualType result,
                               llvm::StringRef owner) const;

  /// The runtime has copied the bytes already.
  void emitCopy(Body &body, llvm::Value *targetBlock, llvm::Value *sourceBlock) const {
    for (const BlockCapture &capture : captures) {
      const Address target = placeIn(body, targetBlock, capture.offset);
      const Address source = placeIn(body, sourceBlock, capture.offset);
      if (const std::optional<Retained> kind = capture.retained()) {
        emit::objc::emitRetainCapture(body, target,
                                      source.load(body.builder, body.module.pointerType()), *kind);
      } else if (capture.source->hasCopyExpr()) {
        bindLocal(body, capture.variable, placeOfCapture(body, capture, source));
        emitInto(body, capture.source->getCopyExpr(), {target});
      }
      pushRelease(body, capture, target, emit::RunsOn::Unwind);
    }
  }

  void emitDispose(Body &body, llvm::Value *block) const {
    for (const BlockCapture &capture : captures)
      pushRelease(body, capture, placeIn(body, block, capture.offset), emit::RunsOn::ExitAndUnwind);
  }

  static void pushRelease(Body &body, const BlockCapture &capture, Address field,
                          emit::RunsOn runsOn) {
    if (capture.isDestroyed())
      body.scopes().push(destroyCleanup(body, field, capture.type, runsOn));
    else if (const std::optional<Retained> kind = capture.retained())
      body.scopes().push({runsOn,
                          {field.load(body.builder, body.module.pointerType())},
                          [&body, kind = *kind](llvm::ArrayRef<llvm::Value *> held, bool) {
                            emit::objc::emitReleaseCapture(body, held[0], kind);
                          }});
  }

  Unit &unit_;
  const clang::BlockDecl *decl_;
};

/// A block's function finds what it has captured in the literal, which is its first argument.
class LiteralAccess final : public OuterAccess {
public:
  LiteralAccess(const BlockPlan &plan, const clang::VarDecl *self) : plan_(plan), self_(self) {
    for (const BlockCapture &capture : plan.captures)
      captures_[capture.variable] = &capture;
  }

  void enter(Body &inner) override { literal_ = loadLiteral(inner); }

  llvm::Value *reachThis(Body &inner) override {
    const uint64_t offset = checked(plan_.thisOffset, "a block that uses 'this' has room for it");
    return plan_.placeIn(inner, literal_, offset).load(inner.builder, inner.module.pointerType());
  }

  LocalPlace reachVariable(Body &inner, const clang::VarDecl *variable) override {
    const BlockCapture *capture = captures_.lookup(variable);
    if (!capture)
      return {};
    return placeOfCapture(inner, *capture, plan_.placeIn(inner, literal_, capture->offset));
  }

  llvm::Value *reachBound(Body &inner, const clang::Expr *bound) override {
    for (const auto &[array, offset] : plan_.bounds)
      if (array->getSizeExpr() == bound)
        return plan_.placeIn(inner, loadLiteral(inner), offset)
            .load(inner.builder, inner.module.sizeType());
    return nullptr;
  }

private:
  llvm::Value *loadLiteral(Body &inner) const {
    return addressOfLocal(inner, self_).load(inner.builder, inner.module.pointerType());
  }

  const BlockPlan &plan_;
  const clang::VarDecl *self_;
  llvm::SmallDenseMap<const clang::VarDecl *, const BlockCapture *> captures_;
  llvm::Value *literal_ = nullptr;
};

llvm::Function *BlockPlan::defineInvoke(const OuterUses &uses, clang::QualType result,
                                        llvm::StringRef owner) const {
  const auto *self = clang::ImplicitParamDecl::Create(
      unit_.ast, nullptr, decl_->getLocation(), &unit_.ast.Idents.get(".block"),
      unit_.ast.VoidPtrTy, clang::ImplicitParamKind::Other);
  StandIn invoke{
      ("__" + owner + "_block_invoke").str(), decl_, result, {self}, decl_->isVariadic()};
  llvm::append_range(invoke.parameters, decl_->parameters());
  LiteralAccess access(*this, self);
  return outlineClosure(unit_, invoke, uses, access);
}

struct BlockPlans {
  llvm::DenseMap<const clang::BlockDecl *, std::unique_ptr<BlockPlan>> plans;
};

const BlockPlan &planOf(Unit &unit, const clang::BlockExpr *expr, llvm::StringRef owner) {
  auto &plans = unit.get<BlockPlans>().plans;
  if (const auto known = plans.find(expr->getBlockDecl()); known != plans.end())
    return *known->second;
  auto plan = std::make_unique<BlockPlan>(unit, expr, owner);
  return *(plans[expr->getBlockDecl()] = std::move(plan));
}

void emitCapture(Body &body, const BlockCapture &capture, Address field) {
  const clang::QualType type = capture.type;
  if (capture.kind == BlockCapture::Kind::SharedVariable) {
    field.store(body.builder, sharedLayoutOf(body.unit, capture.variable)
                                  .cellOf(body.builder, currentAddressOf(body, capture.variable)));
  } else if (capture.source->hasCopyExpr()) {
    emitInto(body, capture.source->getCopyExpr(), {field});
  } else if (const LValue original = emitVariableByName(body, capture.variable);
             capture.kind == BlockCapture::Kind::Pointer) {
    field.store(body.builder, original.address.pointer);
  } else {
    copyObject(body, {field}, original.address, type, type.isVolatileQualified());
  }
  // A literal lasts to the end of the enclosing statement block.
  if (capture.isDestroyed())
    body.scopes().pushExtended(destroyCleanup(body, field, type));
}

/// The type of the function behind a block of `type`.
const clang::FunctionType *invokeTypeOf(clang::ASTContext &ast, const clang::FunctionType *type) {
  const auto *declared = llvm::dyn_cast<clang::FunctionProtoType>(type);
  if (!declared)
    return type;
  llvm::SmallVector<clang::QualType, 6> parameters{ast.VoidPtrTy};
  llvm::append_range(parameters, declared->param_types());
  clang::FunctionProtoType::ExtProtoInfo extras;
  extras.Variadic = declared->isVariadic();
  extras.ExtInfo = extras.ExtInfo.withNoReturn(declared->getNoReturnAttr());
  return ast.getFunctionType(declared->getReturnType(), parameters, extras)
      ->castAs<clang::FunctionType>();
}

} // namespace

llvm::Value *emitBlock(Body &body, const clang::BlockExpr *expr) {
  if (expr->getBlockDecl()->isConversionFromLambda()) {
    body.unit.unsupported(expr->getExprLoc(), "the conversion of a lambda to a block");
    return llvm::PoisonValue::get(body.module.pointerType());
  }
  const BlockPlan &plan = planOf(body.unit, expr, body.ir.getName());
  if (plan.global)
    return plan.global;
  llvm::Value *block = emit::objc::emitStackBlock(body, plan.description).pointer;
  if (plan.thisOffset)
    plan.placeIn(body, block, *plan.thisOffset).store(body.builder, emitThis(body));
  for (const auto &[array, offset] : plan.bounds)
    plan.placeIn(body, block, offset).store(body.builder, emitArrayBound(body, array));
  for (const BlockCapture &capture : plan.captures)
    emitCapture(body, capture, plan.placeIn(body, block, capture.offset));
  return block;
}

llvm::Constant *addressOfGlobalBlock(Unit &unit, const clang::BlockExpr *expr) {
  return expr->getBlockDecl()->hasCaptures() ? nullptr : planOf(unit, expr, "global").global;
}

Operand emitBlockCall(Body &body, const clang::CallExpr *call, Slot result) {
  llvm::Value *block = emitScalar(body, call->getCallee());
  const auto *type = call->getCallee()->getType()->getPointeeType()->castAs<clang::FunctionType>();
  CallSite site(body, invokeTypeOf(body.ast, type), nullptr, call->getExprLoc());
  site.addOperand(block, body.ast.VoidPtrTy);
  site.evaluateArguments({call->getArgs(), call->getNumArgs()});
  return site.finishThrough(emit::objc::loadBlockFunction(body, block), result);
}

} // namespace tenon::lower
