// New expressions.
#include "lower/body/core/lifetime/new.h"

#include "emit/cxx/free_store.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/dynamic_types.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/expr/init_lists.h"
#include "lower/body/core/lifetime/allocator_call.h"
#include "lower/body/core/lifetime/construct.h"
#include "lower/body/recursion.h"
#include "lower/constant/constant.h"
#include "lower/types/types.h"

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
void callMatchingDelete(Body &body, const clang::CXXNewExpr *expr,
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

class NewExpression final : public emit::NewSteps {
public:
  NewExpression(Body &body, const clang::CXXNewExpr *expr)
      : body_(body), expr_(expr), type_(expr->getAllocatedType()),
        isInPlace_(expr->getOperatorNew()->isReservedGlobalPlacementOperator()) {}

  llvm::Value *emit() {
    emit::NewRequest request{.type = importType(body_.unit, type_),
                             .alignment = alignOf(body_.unit, type_),
                             .mayGetNull = expr_->shouldNullCheckAllocation(),
                             .hasInitializer = expr_->hasInitializer()};
    if (const std::optional<const clang::Expr *> bound = expr_->getArraySize())
      request.length = evaluateLength(*bound);
    if (!isInPlace_)
      request.cookie = {request.alignment, expr_->doesUsualArrayDeleteWantSize()};
    return emit::emitNew(body_, request, *this);
  }

private:
  emit::ArrayLength evaluateLength(const clang::Expr *bound) const {
    using IfInvalid = emit::ArrayLength::IfInvalid;
    emit::ArrayLength length{.count = emitScalar(body_, bound),
                             .isSigned = bound->getType()->isSignedIntegerOrEnumerationType(),
                             .minimum = explicitElementCount(body_.ast, expr_->getInitializer())};
    if (expr_->getOperatorNew()->getType()->castAs<clang::FunctionProtoType>()->isNothrow())
      length.ifInvalid = IfInvalid::GiveNull;
    else if (!body_.unit.language.CXXExceptions)
      length.ifInvalid = IfInvalid::AskForTooMuch;
    return length;
  }

  llvm::Value *allocate(llvm::Value *bytes) override {
    return launderPointer(body_, callAllocator(bytes), type_);
  }

  llvm::Value *callAllocator(llvm::Value *bytes) {
    if (isInPlace_)
      return emitScalar(body_, expr_->getPlacementArg(0));
    const clang::ImplicitAllocationParameters implicit = expr_->implicitAllocationParameters();
    AllocatorCall call(body_, expr_->getOperatorNew(), expr_->getBeginLoc());
    if (clang::isTypeAwareAllocation(implicit.PassTypeIdentity))
      call.addTag();
    call.add(bytes);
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

  std::optional<emit::Cleanup> undoAllocation(llvm::Value *start, llvm::Value *bytes) override {
    const clang::FunctionDecl *function = expr_->getOperatorDelete();
    if (!function || function->isReservedGlobalPlacementOperator())
      return std::nullopt;
    // The library's placement new may be matched by a class's own placement delete.
    if (isInPlace_)
      placement_.push_back(start);
    llvm::SmallVector<llvm::Value *, 2> operands{start, bytes};
    operands.append(placement_);
    return emit::Cleanup{emit::RunsOn::ExitAndUnwind, std::move(operands),
                         [&body = body_, expr = expr_](llvm::ArrayRef<llvm::Value *> saved, bool) {
                           callMatchingDelete(body, expr, saved);
                         }};
  }

  void initialize(const emit::Objects &objects) override {
    const clang::Expr *init = expr_->getInitializer();
    const auto [first, type, count] = objects;
    llvm::Value *zero = body_.module.sizeConstant(0);
    if (!count) {
      emitInitializer(body_, init, {first, type_});
    } else if (const auto *construction = llvm::dyn_cast<clang::CXXConstructExpr>(init)) {
      emitConstructElements(body_, construction, first, zero, objects.flattened(body_).count);
    } else if (!llvm::isa<clang::ImplicitValueInitExpr>(init)) {
      emitArrayInitializer(body_, init, first, type_, count);
    } else if (isZeroInitializable(body_.unit, type_)) {
      llvm::Value *bytes = body_.builder.CreateMul(count, body_.module.sizeConstant(type->size));
      body_.builder.CreateMemSet(first.pointer, body_.builder.getInt8(0), bytes, first.alignment);
    } else {
      emitElementLoop(body_, first, type_, zero, count,
                      [&](Address element, llvm::Value *) { zeroObject(body_, {element}, type_); });
    }
  }

  Body &body_;
  const clang::CXXNewExpr *expr_;
  /// For an array, the type of an element, which may be an array itself.
  clang::QualType type_;
  /// `operator new(size_t, void *)` is known to return its argument, and is not called.
  bool isInPlace_;
  llvm::SmallVector<llvm::Value *, 2> placement_;
};

} // namespace

llvm::Value *emitNew(Body &body, const clang::CXXNewExpr *expr) {
  return NewExpression(body, expr).emit();
}

} // namespace tenon::lower
