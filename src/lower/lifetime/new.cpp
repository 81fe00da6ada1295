// New expressions.
#include "emit/core/array_allocation.h"
#include "emit/core/structors.h"
#include "lower/classes/methods.h"
#include "lower/constant/constant.h"
#include "lower/decl/locals.h"
#include "lower/expr/expr.h"
#include "lower/import/types.h"
#include "lower/lifetime/allocator_call.h"
#include "lower/lifetime/lifetime.h"

#include "clang/AST/ExprObjC.h"

namespace tenon::lower {
namespace {

/// The number of elements that an array's initialiser spells out.
uint64_t explicitElementCount(const clang::ASTContext &ast, const clang::Expr *init) {
  if (!init)
    return 0;
  init = init->IgnoreParenImpCasts();
  const auto *list = llvm::dyn_cast<clang::InitListExpr>(init);
  if (list && !list->isStringLiteralInit())
    return list->getNumInitsWithEmbedExpanded();
  if (const auto *parenthesised = llvm::dyn_cast<clang::CXXParenListInitExpr>(init))
    return parenthesised->getInitExprs().size();
  if (list || llvm::isa<clang::StringLiteral, clang::ObjCEncodeExpr>(init))
    if (const clang::ConstantArrayType *text = ast.getAsConstantArrayType(init->getType()))
      return text->getZExtSize();
  return 0;
}

/// Calls the deallocation function that matches the allocation of `expr`. The operands are the
/// block, its size and the placement arguments.
void undoAllocation(Body &body, const clang::CXXNewExpr *expr,
                    llvm::ArrayRef<llvm::Value *> operands) {
  const clang::FunctionDecl *function = expr->getOperatorDelete();
  clang::UsualDeleteParams wanted;
  if (expr->getNumPlacementArgs() == 0) {
    wanted = function->getUsualDeleteParams();
  } else {
    const clang::ImplicitAllocationParameters implicit = expr->implicitAllocationParameters();
    wanted.TypeAwareDelete = implicit.PassTypeIdentity;
    wanted.Size = clang::isTypeAwareAllocation(implicit.PassTypeIdentity);
    wanted.Alignment = implicit.PassAlignment;
  }

  const emit::BlockScope scope(body);
  AllocatorCall call(body, function, expr->getBeginLoc());
  call.addDeallocationArguments(wanted, operands[0], expr->getAllocatedType(),
                                [&] { return operands[1]; });
  for (const auto [argument, value] :
       llvm::zip_equal(expr->placement_arguments(), operands.drop_front(2))) {
    const clang::QualType type = argument->getType();
    if (argument->isPRValue() && isAggregate(type))
      call.add(Address{value, alignOf(body.unit, type)}, type);
    else
      call.add(value, type);
  }
  call.finish();
}

class NewExpression {
public:
  NewExpression(Body &body, const clang::CXXNewExpr *expr)
      : body_(body), expr_(expr), type_(expr->getAllocatedType()),
        isInPlace_(expr->getOperatorNew()->isReservedGlobalPlacementOperator()) {}

  llvm::Value *emit() {
    computeSize();
    const auto *known = llvm::dyn_cast_or_null<llvm::Constant>(size_.isInvalid);
    if (!size_.isInvalid || (known && known->isNullValue()))
      return allocateAndConstruct();
    // An invalid length never reaches the allocation function ([expr.new]).
    if (expr_->getOperatorNew()->getType()->castAs<clang::FunctionProtoType>()->isNothrow())
      return nullIf(size_.isInvalid, [&] { return allocateAndConstruct(); });
    if (body_.unit.language.CXXExceptions)
      emit::emitIfSet(body_, size_.isInvalid, [&] { emit::throwBadArrayLength(body_); });
    return allocateAndConstruct();
  }

private:
  llvm::Value *nullIf(llvm::Value *hasFailed, llvm::function_ref<llvm::Value *()> emitOtherwise) {
    const emit::ConditionalRegion region(body_);
    llvm::BasicBlock *proceeds = body_.makeBlock("new.proceeds");
    llvm::BasicBlock *failed = body_.makeBlock("new.failed");
    body_.builder.CreateCondBr(hasFailed, failed, proceeds);
    emit::Merge result(body_, "new.done");
    body_.enter(proceeds);
    result.arrive(emitOtherwise());
    body_.enter(failed);
    result.arrive(llvm::Constant::getNullValue(valueType(body_.unit, expr_->getType())));
    return result.finish();
  }

  llvm::Value *allocateAndConstruct() {
    const Address block{isInPlace_ ? emitScalar(body_, expr_->getPlacementArg(0)) : allocate(),
                        alignOf(body_.unit, type_)};
    if (!expr_->shouldNullCheckAllocation() || (!expr_->hasInitializer() && cookieSize_ == 0))
      return construct(block);
    return nullIf(body_.builder.CreateIsNull(block.pointer), [&] { return construct(block); });
  }

  void computeSize() {
    const uint64_t elementSize = sizeOf(body_.unit, type_);
    const std::optional<const clang::Expr *> bound = expr_->getArraySize();
    if (!bound) {
      size_.bytes = llvm::ConstantInt::get(body_.module.sizeType(), elementSize);
      return;
    }
    if (!isInPlace_)
      cookieSize_ = cookieSizeOf(body_.unit, type_, expr_->doesUsualArrayDeleteWantSize());
    size_ = emit::computeArraySize(
        body_, {.count = emitScalar(body_, *bound),
                .isCountSigned = (*bound)->getType()->isSignedIntegerOrEnumerationType(),
                .minimumCount = explicitElementCount(body_.ast, expr_->getInitializer()),
                .elementSize = elementSize,
                .cookieSize = cookieSize_});
  }

  llvm::Value *allocate() {
    const clang::ImplicitAllocationParameters implicit = expr_->implicitAllocationParameters();
    AllocatorCall call(body_, expr_->getOperatorNew(), expr_->getBeginLoc());
    if (clang::isTypeAwareAllocation(implicit.PassTypeIdentity))
      call.addTag();
    call.add(size_.bytes);
    if (expr_->passAlignment())
      call.addAlignmentOf(type_);
    const llvm::SmallVector<const clang::Expr *, 2> placement(expr_->placement_arguments());
    call.site.evaluateArguments(placement);
    for (unsigned index = 0; index < placement.size(); ++index) {
      const Operand argument = call.site.argument(implicit.getNumImplicitArgs() + index);
      placement_.push_back(argument.scalar ? argument.scalar : argument.memory.pointer);
    }
    return call.finish();
  }

  /// Makes the object or the array in `block`, which is given back if that throws.
  llvm::Value *construct(Address block) {
    const Address object = block.offsetBy(body_.builder, static_cast<int64_t>(cookieSize_));
    if (cookieSize_ != 0)
      emit::writeArrayCookie(body_, block, cookieSize_, innermostCount());
    const clang::Expr *init = expr_->getInitializer();
    if (!init)
      return object.pointer;

    const std::optional<emit::CleanupId> undo = pushUndo(block);
    if (size_.count)
      initializeArray(init, object);
    else
      emitInitializer(body_, init, {object, type_});
    if (undo)
      body_.scopes().dismiss(*undo);
    return object.pointer;
  }

  std::optional<emit::CleanupId> pushUndo(Address block) {
    const clang::FunctionDecl *function = expr_->getOperatorDelete();
    if (!function || function->isReservedGlobalPlacementOperator())
      return std::nullopt;
    // The library's placement new may be matched by a class's own placement delete.
    if (isInPlace_)
      placement_.push_back(block.pointer);
    llvm::SmallVector<llvm::Value *, 2> operands{block.pointer, size_.bytes};
    operands.append(placement_);
    return body_.scopes().push(
        {emit::RunsOn::ExitAndUnwind, std::move(operands),
         [&body = body_, expr = expr_](llvm::ArrayRef<llvm::Value *> saved, bool) {
           undoAllocation(body, expr, saved);
         }});
  }

  llvm::Value *innermostCount() {
    if (!type_->isArrayType())
      return size_.count;
    return body_.builder.CreateMul(size_.count, emitElementCount(body_, type_));
  }

  void initializeArray(const clang::Expr *init, Address first) {
    llvm::Value *zero = llvm::ConstantInt::get(body_.module.sizeType(), 0);
    if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(init)) {
      emitConstructElements(body_, construction, first, zero, innermostCount());
    } else if (!llvm::isa<clang::ImplicitValueInitExpr>(init)) {
      emitArrayInitializer(body_, init, first, type_, size_.count);
    } else if (isZeroInitializable(body_.unit, type_)) {
      llvm::Value *bytes = body_.builder.CreateSub(
          size_.bytes, llvm::ConstantInt::get(zero->getType(), cookieSize_));
      body_.builder.CreateMemSet(first.pointer, body_.builder.getInt8(0), bytes, first.alignment);
    } else {
      emitElementLoop(body_, first, type_, zero, size_.count,
                      [&](Address element, llvm::Value *) { zeroObject(body_, {element}, type_); });
    }
  }

  Body &body_;
  const clang::CXXNewExpr *expr_;
  /// For an array, the type of an element, which may be an array itself.
  clang::QualType type_;
  /// `operator new(size_t, void *)` is known to return its argument, and is not called.
  bool isInPlace_;
  /// It has no count unless an array is allocated.
  emit::ArraySize size_;
  uint64_t cookieSize_ = 0;
  llvm::SmallVector<llvm::Value *, 2> placement_;
};

} // namespace

llvm::Value *emitNew(Body &body, const clang::CXXNewExpr *expr) {
  return NewExpression(body, expr).emit();
}

} // namespace tenon::lower
