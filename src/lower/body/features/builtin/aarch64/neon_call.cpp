// One call of a NEON builtin, decoded.
#include "lower/body/features/builtin/aarch64/neon_call.h"

#include "base/check.h"
#include "lower/body/features/builtin/aarch64/operands.h"
#include "lower/body/frame/constrained_intrinsics.h"

#include "clang/Basic/TargetBuiltins.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Analysis/VectorUtils.h"

namespace tenon::lower {
namespace {

/// Asks the table by which Sema checks the flags.
bool hasNeonFlags(unsigned id) {
  namespace NEON = clang::NEON;
  uint64_t mask = 0;
  // NOLINTBEGIN(readability-identifier-naming): the table assigns to these names.
  [[maybe_unused]] int PtrArgNum = 0;
  [[maybe_unused]] bool HasConstPtr = false;
  // NOLINTEND(readability-identifier-naming)
  switch (id) {
#define GET_NEON_OVERLOAD_CHECK
#include "clang/Basic/arm_fp16.inc"
#include "clang/Basic/arm_neon.inc"
#undef GET_NEON_OVERLOAD_CHECK
  default:
    break;
  }
  return mask != 0;
}

void readTypeFromFlags(NeonCall &call, clang::NeonTypeFlags flags) {
  const unsigned bits = flags.getEltSizeInBits();
  llvm::Type *element = call.builder.getIntNTy(bits);
  if (flags.isFloatingPoint()) {
    call.kind = NeonKind::Float;
    element = flags.getEltType() == clang::NeonTypeFlags::BFloat16
                  ? call.builder.getBFloatTy()
                  : floatOfWidth(call.builder.getContext(), bits);
  } else if (flags.isPoly()) {
    call.kind = NeonKind::Polynomial;
  } else if (flags.isUnsigned()) {
    call.kind = NeonKind::Unsigned;
  }
  call.type = llvm::FixedVectorType::get(element, (flags.isQuad() ? 128 : 64) / bits);
}

/// A conversion names two types. The first counts, unless it is FP8, which Clang never disguises.
void readTypeFromName(NeonCall &call) {
  const llvm::StringRef suffix =
      call.suffixes.front() == "mf8" ? call.suffixes.back() : call.suffixes.front();
  call.type = neonElementNamed(call.builder.getContext(), suffix);
  check(call.type, "a NEON builtin has its type in its flags or in its name");
  if (call.type->isFloatingPointTy())
    call.kind = NeonKind::Float;
  else if (suffix.starts_with("p"))
    call.kind = NeonKind::Polynomial;
  else if (suffix.starts_with("u"))
    call.kind = NeonKind::Unsigned;
}

llvm::Type *elementOfLetter(const NeonCall &call, char letter) {
  const unsigned bits = call.type->getScalarSizeInBits();
  switch (letter) {
  case '=':
    return call.type->getScalarType();
  case 'w':
    return call.builder.getIntNTy(bits * 2);
  case 'n':
    return call.builder.getIntNTy(bits / 2);
  case 'i':
    return call.builder.getIntNTy(bits);
  case 'f':
    return floatOfWidth(call.builder.getContext(), bits);
  case 'b':
    return call.builder.getInt8Ty();
  case 'h':
    return call.builder.getHalfTy();
  case 'B':
    return call.builder.getBFloatTy();
  default:
    brokenRule("a row's elements are spelled in the known letters");
  }
}

/// Whether this is the type that the header casts a vector to, whatever it holds.
bool isDisguisedVector(clang::QualType type) {
  const auto *vector = type->getAs<clang::VectorType>();
  return vector && vector->getElementType()->isSpecificBuiltinType(clang::BuiltinType::SChar);
}

/// The builtin takes `void *`, and the pointer as it was written knows its alignment.
Address neonAddressOf(const BuiltinCall &call, unsigned index) {
  const clang::Expr *pointer = call.argument(index);
  while (const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(pointer)) {
    if (cast->getCastKind() != clang::CK_BitCast && cast->getCastKind() != clang::CK_NoOp)
      break;
    pointer = cast->getSubExpr();
  }
  return onSameLine(call.body, [&] { return emitPointee(call.body, pointer).address; });
}

} // namespace

void decodeNeonArguments(NeonCall &call) {
  const BuiltinCall &builtin = call.builtin;
  unsigned count = builtin.argumentCount();
  if (hasNeonFlags(builtin.id))
    readTypeFromFlags(call, static_cast<unsigned>(builtin.constant(--count)));
  else
    readTypeFromName(call);

  const clang::QualType declared = builtin.expr->getType();
  call.result = declared->isVoidType() ? call.builder.getVoidTy() : builtin.resultType();
  if (isDisguisedVector(declared))
    call.result = withElements(call.result, call.type->getScalarType());

  llvm::StringRef letters = call.row.elements;
  for (unsigned index = 0; index < count; ++index) {
    if (builtin.typeOf(index)->isPointerType()) {
      call.addresses.push_back(neonAddressOf(builtin, index));
      continue;
    }
    llvm::Value *operand = foldedValue(builtin, index);
    if (isDisguisedVector(builtin.typeOf(index)))
      operand = call.builder.CreateBitCast(
          operand, withElements(operand->getType(), elementOfLetter(call, letters.front())));
    call.operands.push_back(operand);
    if (letters.size() > 1)
      letters = letters.drop_front();
  }
}

llvm::Intrinsic::ID NeonCall::intrinsicNamed(llvm::StringRef pattern) const {
  const auto [forAll, forFloats] = pattern.split('|');
  pattern = isFloat() && !forFloats.empty() ? forFloats : forAll;
  llvm::SmallString<64> name(pattern.starts_with("llvm.") ? "" : "llvm.aarch64.neon.");
  for (const char letter : pattern) {
    if (letter == '*')
      name += operation;
    else
      name += letter == '?' ? static_cast<char>(kind) : letter;
  }
  llvm::replace(name, '_', '.');
  const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(name);
  check(id != llvm::Intrinsic::not_intrinsic, "LLVM has the intrinsic that a row names");
  return id;
}

llvm::Value *NeonCall::run(llvm::StringRef pattern, llvm::Type *type,
                           llvm::ArrayRef<llvm::Value *> values) const {
  const llvm::Intrinsic::ID id = intrinsicNamed(pattern);
  if (const llvm::Intrinsic::ID constrained = constrainedIntrinsic(builder, id))
    return builder.CreateConstrainedFPCall(
        llvm::Intrinsic::getOrInsertDeclaration(&builtin.body.module.ir, constrained, {type}),
        values);
  return callMatching(builder, id, type, values);
}

unsigned NeonCall::takeImmediate() {
  const auto *constant = llvm::dyn_cast<llvm::ConstantInt>(operands.pop_back_val());
  return checked(constant, "an immediate is a constant").getZExtValue();
}

llvm::Type *neonElementNamed(llvm::LLVMContext &context, llvm::StringRef suffix) {
  const llvm::StringRef letters = suffix.take_until(llvm::isDigit);
  unsigned bits = 0;
  if (suffix.drop_front(letters.size()).getAsInteger(10, bits))
    return nullptr;
  if (letters == "bf")
    return llvm::Type::getBFloatTy(context);
  if (letters == "f")
    return floatOfWidth(context, bits);
  const bool isInteger = llvm::is_contained({"s", "u", "i", "p", "mf"}, letters);
  return isInteger ? llvm::Type::getIntNTy(context, bits) : nullptr;
}

llvm::Type *floatOfWidth(llvm::LLVMContext &context, unsigned bits) {
  if (bits == 16)
    return llvm::Type::getHalfTy(context);
  return bits == 32 ? llvm::Type::getFloatTy(context) : llvm::Type::getDoubleTy(context);
}

llvm::Type *withElements(llvm::Type *type, llvm::Type *element) {
  if (!type->isVectorTy())
    return type;
  return llvm::FixedVectorType::get(element, type->getPrimitiveSizeInBits().getFixedValue() /
                                                 element->getScalarSizeInBits());
}

unsigned lanesOf(const llvm::Type *vector) {
  return llvm::cast<llvm::FixedVectorType>(vector)->getNumElements();
}

llvm::Value *joinVectors(llvm::IRBuilderBase &builder, llvm::Value *low, llvm::Value *high) {
  return builder.CreateShuffleVector(low, high,
                                     llvm::createSequentialMask(0, 2 * lanesOf(low->getType()), 0));
}

llvm::Value *emitNeonIntrinsic(NeonCall &call) {
  return call.run(call.result);
}

} // namespace tenon::lower
