// One call of a builtin, as its handler sees it.
#include "lower/body/features/builtin/table/builtin_call.h"

#include "lower/body/access/load_store.h"
#include "lower/types/types.h"

#include "clang/Basic/Builtins.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InlineAsm.h"

namespace tenon::lower {

llvm::Value *BuiltinCall::value(unsigned index) const {
  const clang::FunctionDecl *builtin = expr->getDirectCallee();
  const bool isReference =
      index < builtin->getNumParams() && builtin->getParamDecl(index)->getType()->isReferenceType();
  // Sema leaves some arguments as lvalues, where it checks a builtin's types by hand.
  if (argument(index)->isGLValue() && !isReference)
    return load(body, emitLValue(body, argument(index)));
  return onSameLine(body, [&] { return emitOperand(body, argument(index)).scalar; });
}

llvm::SmallVector<llvm::Value *, 4> BuiltinCall::values() const {
  unsigned constantMask = 0;
  clang::ASTContext::GetBuiltinTypeError error = clang::ASTContext::GE_None;
  body.ast.GetBuiltinType(id, error, &constantMask);

  llvm::SmallVector<llvm::Value *, 4> all;
  for (unsigned index = 0; index < argumentCount(); ++index, constantMask >>= 1) {
    if (constantMask & 1)
      all.push_back(builder.getInt(argument(index)->EvaluateKnownConstInt(body.ast)));
    else
      all.push_back(value(index));
  }
  return all;
}

uint64_t BuiltinCall::constant(unsigned index) const {
  return argument(index)->EvaluateKnownConstInt(body.ast).getLimitedValue();
}

std::optional<uint64_t> BuiltinCall::tryConstant(unsigned index) const {
  clang::Expr::EvalResult folded;
  if (!argument(index)->EvaluateAsInt(folded, body.ast))
    return std::nullopt;
  return folded.Val.getInt().getLimitedValue();
}

llvm::StringRef BuiltinCall::text(unsigned index) const {
  return llvm::cast<clang::StringLiteral>(argument(index)->IgnoreParenCasts())->getBytes();
}

llvm::Type *BuiltinCall::resultType() const {
  return expr->isGLValue() ? builder.getPtrTy() : valueType(body.unit, expr->getType());
}

Operand BuiltinCall::refuse() const {
  body.unit.unsupported(expr->getExprLoc(),
                        "the builtin " + body.ast.BuiltinInfo.getQuotedName(id));
  return standIn();
}

Operand BuiltinCall::standIn() const {
  if (expr->getType()->isVoidType())
    return {};
  if (expr->isPRValue() && isAggregate(expr->getType()))
    return result.address;
  return llvm::PoisonValue::get(resultType());
}

std::pair<llvm::Value *, llvm::Value *> splitPair(llvm::IRBuilderBase &builder, llvm::Value *pair) {
  llvm::Value *first = builder.CreateExtractValue(pair, 0);
  return {first, builder.CreateExtractValue(pair, 1)};
}

void markNontemporal(llvm::IRBuilderBase &builder, llvm::Instruction &access) {
  llvm::Metadata *one = llvm::ConstantAsMetadata::get(builder.getInt32(1));
  access.setMetadata(llvm::LLVMContext::MD_nontemporal,
                     llvm::MDNode::get(access.getContext(), one));
}

llvm::Value *callAssembly(const BuiltinCall &call, llvm::Type *result, llvm::StringRef text,
                          llvm::StringRef constraints, llvm::ArrayRef<llvm::Value *> inputs) {
  auto *type = llvm::FunctionType::get(
      result, llvm::map_to_vector(inputs, [](llvm::Value *input) { return input->getType(); }),
      /*isVarArg=*/false);
  return call.body.scopes().callNothrow(
      llvm::InlineAsm::get(type, text, constraints, /*hasSideEffects=*/true), inputs);
}

} // namespace tenon::lower
