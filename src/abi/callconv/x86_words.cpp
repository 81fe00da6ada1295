// What the conventions of 32-bit x86 share: everything travels in words of four bytes.
#include "abi/callconv/x86_words.h"

#include "base/check.h"

#include <algorithm>

namespace tenon::abi {

bool isX86Aggregate(const Type &type) {
  return type.is(TypeKind::Record) || type.is(TypeKind::Complex) || type.is(TypeKind::Atomic) ||
         type.is(TypeKind::Array) || type.is(TypeKind::MethodPointer);
}

bool isWideBitInt(const Type &type) {
  return type.is(TypeKind::BitInt) && type.size > 8;
}

Passing x86Address(const Type &type) {
  Passing passing = passByReference(type);
  passing.pieces[0].carrier.bits = x86Word * 8;
  return passing;
}

Passing x86StackCopy(const Type &type, uint64_t alignment) {
  return {.way = Passing::OnStack{},
          .alignment = static_cast<uint32_t>(alignment),
          .pieces = {{0, integerCarrier(std::min<uint64_t>(type.size, x86Word)), {}}}};
}

std::vector<Piece> wordsOf(uint64_t size) {
  std::vector<Piece> words;
  for (uint32_t offset = 0; offset < size; offset += x86Word)
    words.push_back(
        {offset, integerCarrier(std::min<uint64_t>(size, x86Word)), {Location::Kind::General}});
  return words;
}

Extension x86Extension(const Type &declared, const Type &type) {
  if (!declared.isIntegral() || type.bits >= 32)
    return Extension::None;
  return type.isSigned ? Extension::Sign : Extension::Zero;
}

Grant &grantIn(Passing &passing) {
  return checked(findGrant(passing), "only scalars and addresses ask for registers");
}

bool popsArguments(Convention convention) {
  return convention == Convention::StdCall || convention == Convention::FastCall ||
         convention == Convention::ThisCall || convention == Convention::VectorCall;
}

} // namespace tenon::abi
