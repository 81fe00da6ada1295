// The `va_arg` expression.
#include "lower/body/core/call/va_arg.h"

#include "emit/core/call/coercion.h"
#include "emit/core/call/variadic.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/objects.h"
#include "lower/body/recursion.h"
#include "lower/types/types.h"

namespace tenon::lower {

Operand emitVaArg(Body &body, const clang::VAArgExpr *expr, Slot result) {
  const clang::QualType type = expr->getType();
  if (type->isVariablyModifiedType())
    emitArrayBounds(body, type);
  // A System V va_list is an array, which has decayed to a pointer.
  const clang::Expr *operand = expr->getSubExpr();
  const bool hasDecayed = !expr->isMicrosoftABI() && body.ast.getBuiltinVaListType()->isArrayType();
  const Address list =
      (hasDecayed ? emitPointee(body, operand) : emitLValue(body, operand)).address;

  const abi::Type &imported = importType(body.unit, expr->isGLValue() ? body.ast.VoidPtrTy : type);
  const Address bytes = emit::nextVariadicArgument(
      body, list, imported,
      expr->isMicrosoftABI() ? abi::Convention::Win64 : abi::Convention::Default);
  if (!emit::livesInMemory(imported))
    return emit::operandAt(body, bytes, imported);
  if (!result.address)
    result.address = allocateObject(body, type);
  copyObject(body, result, bytes, type);
  return result.address;
}

} // namespace tenon::lower
