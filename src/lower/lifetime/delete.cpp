// Delete expressions.
#include "emit/core/array_allocation.h"
#include "lower/classes/methods.h"
#include "lower/debug/debug.h"
#include "lower/expr/expr.h"
#include "lower/import/types.h"
#include "lower/lifetime/allocator_call.h"
#include "lower/lifetime/lifetime.h"

namespace tenon::lower {
namespace {

/// What a delete expression gives back.
struct FreedBlock {
  llvm::Value *start = nullptr;
  /// The type of the object, or of the array's innermost elements.
  clang::QualType type;
  /// Known only if there is a cookie.
  llvm::Value *count = nullptr;
  uint64_t cookieSize = 0;
};

void freeBlock(Body &body, const clang::CXXDeleteExpr *expr, const FreedBlock &block) {
  emitDeallocation(body, expr->getOperatorDelete(), block.start, block.type, block.count,
                   block.cookieSize);
}

FreedBlock blockOfArray(Body &body, const clang::CXXDeleteExpr *expr, Address first) {
  const clang::QualType element = body.ast.getBaseElementType(expr->getDestroyedType());
  const uint64_t cookieSize =
      cookieSizeOf(body.unit, element, expr->doesUsualArrayDeleteWantSize());
  if (cookieSize == 0)
    return {first.pointer, element};
  const Address start = first.offsetBy(body.builder, -static_cast<int64_t>(cookieSize));
  return {start.pointer, element, emit::readArrayCookie(body, start, cookieSize), cookieSize};
}

/// The block is freed even if a destructor throws.
void destroyAndFree(Body &body, const clang::CXXDeleteExpr *expr, Address object,
                    const FreedBlock &block) {
  if (block.type.isDestructedType()) {
    const emit::BlockScope scope(body);
    if (destructionMayThrow(block.type)) {
      llvm::SmallVector<llvm::Value *, 2> operands{block.start};
      if (block.count)
        operands.push_back(block.count);
      body.scopes().push({emit::RunsOn::Unwind, operands,
                          [&body, expr, type = block.type, cookieSize = block.cookieSize](
                              llvm::ArrayRef<llvm::Value *> saved, bool) {
                            llvm::Value *count = saved.size() > 1 ? saved[1] : nullptr;
                            freeBlock(body, expr, {saved[0], type, count, cookieSize});
                          }});
    }
    if (block.count)
      emitDestroyElements(body, object, block.type, block.count);
    else
      emitDestroy(body, object, block.type);
  }
  freeBlock(body, expr, block);
}

/// Microsoft's vector deleting destructor is found through the first element, if there is one.
void deleteArrayVirtually(Body &body, const clang::CXXDeleteExpr *expr, Address first,
                          llvm::BasicBlock *done) {
  const FreedBlock block = blockOfArray(body, expr, first);
  llvm::BasicBlock *isEmpty = body.makeBlock("delete.empty");
  llvm::BasicBlock *hasElements = body.makeBlock("delete.elements");
  body.builder.CreateCondBr(body.builder.CreateIsNull(block.count), isEmpty, hasElements);
  body.enter(isEmpty);
  freeBlock(body, expr, block);
  body.branch(done);
  body.enter(hasElements);
  emitVirtualDelete(body, expr, first);
}

} // namespace

void emitDeallocation(Body &body, const clang::FunctionDecl *operatorDelete, llvm::Value *storage,
                      clang::QualType type, llvm::Value *count, uint64_t cookieSize) {
  const auto size = [&]() -> llvm::Value * {
    llvm::Type *sizeType = body.module.sizeType();
    llvm::Value *one = llvm::ConstantInt::get(sizeType, sizeOf(body.unit, type));
    if (!count)
      return one;
    return body.builder.CreateAdd(body.builder.CreateMul(count, one),
                                  llvm::ConstantInt::get(sizeType, cookieSize));
  };
  const emit::BlockScope scope(body);
  AllocatorCall call(body, operatorDelete);
  call.addDeallocationArguments(operatorDelete->getUsualDeleteParams(), storage, type, size);
  call.finish();
}

void emitDelete(Body &body, const clang::CXXDeleteExpr *expr) {
  const Address object = emitPointee(body, expr->getArgument()).address;
  setLocation(body, expr->getExprLoc());
  llvm::BasicBlock *notNull = body.makeBlock("delete");
  llvm::BasicBlock *done = body.makeBlock("delete.done");
  body.builder.CreateCondBr(body.builder.CreateIsNull(object.pointer), done, notNull);
  body.enter(notNull);

  const FreedBlock single{object.pointer, expr->getDestroyedType()};
  const bool isVirtual = deletesVirtually(body.unit, expr);
  if (expr->isArrayForm() && isVirtual)
    deleteArrayVirtually(body, expr, object, done);
  else if (expr->isArrayForm())
    destroyAndFree(body, expr, object, blockOfArray(body, expr, object));
  else if (isVirtual)
    emitVirtualDelete(body, expr, object);
  else if (expr->getOperatorDelete()->isDestroyingOperatorDelete())
    freeBlock(body, expr, single);
  else
    destroyAndFree(body, expr, object, single);
  body.enter(done);
}

} // namespace tenon::lower
