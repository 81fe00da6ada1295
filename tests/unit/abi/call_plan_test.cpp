// Where the conventions put arguments and results.
#include "abi/callconv/call_plan.h"
#include "abi/callconv/plan_checks.h"
#include "unit/abi/record_builder.h"

namespace tenon::abi {
namespace {

/// Such as "rdi+xmm0". A star marks an address, and a slash a second copy.
std::string placesOf(const Passing &passing, Architecture architecture) {
  std::string text;
  for (const Piece &piece : passing.pieces)
    text += (text.empty() ? "" : "+") + std::string(piece.isAddress ? "*" : "") +
            nameOf(piece.location, architecture) +
            (piece.copy ? "/" + nameOf(*piece.copy, architecture) : "");
  return text.empty() ? "-" : text;
}

class ConventionTest : public testing::Test {
protected:
  explicit ConventionTest(const Target &target) : model(target) {}

  const Type *structOf(std::initializer_list<const Type *> types, ClassFacts facts = {}) {
    RecordBuilder builder(model, "S");
    builder.record.facts = facts;
    for (const Type *type : types)
      builder.field({type});
    return builder.done().type;
  }

  /// The result's places, then each parameter's.
  std::string plan(const Signature &signature, const Target *target = nullptr) {
    const CallPlan planned = planCall(target ? *target : model.target(), signature);
    std::string text = placesOf(planned.result, model.target().architecture) + " <-";
    for (const Passing &parameter : planned.parameters)
      text += " " + placesOf(parameter, model.target().architecture);
    return text;
  }

  std::string plan(const Signature &signature, Dialect dialect) {
    Target target = model.target();
    target.dialect = dialect;
    return plan(signature, &target);
  }

  const Type *unnamedBits(uint64_t width) {
    return RecordBuilder(model, "S")
        .field({.type = i64, .bitWidth = width, .isUnnamed = true})
        .done()
        .type;
  }

  Model model;
  const Type *none = &model.voidType();
  const Type *i8 = &model.integerType(8, true);
  const Type *i32 = &model.integerType(32, true);
  const Type *i64 = &model.integerType(64, true);
  const Type *i128 = &model.integerType(128, true);
  const Type *f32 = &model.floatType(FloatFormat::Single);
  const Type *f64 = &model.floatType(FloatFormat::Double);
  const Type *pointer = &model.pointerType();
  const Type *m128 = *model.vectorType(*f32, 4);
  const Type *m256 = *model.vectorType(*f32, 8);
};

struct SystemV : ConventionTest {
  SystemV() : ConventionTest(Target::x86_64Linux()) {}
};
struct Win64 : ConventionTest {
  Win64() : ConventionTest(Target::x86_64Windows()) {}
};
struct Win32 : ConventionTest {
  Win32() : ConventionTest(Target::x86Windows()) {}
};
struct Aapcs64 : ConventionTest {
  Aapcs64() : ConventionTest(Target::aarch64Linux()) {}
};

TEST_F(SystemV, CountsTheTwoKindsOfRegisterApart) {
  EXPECT_EQ(plan({f64, {i32, f64, pointer, f32}}), "xmm0 <- rdi xmm0 rsi xmm1");
  EXPECT_EQ(planCall(model.target(), {none, {f64, i32, f32}}).vectorRegisterCount, 2);
}

TEST_F(SystemV, SplitsSmallStructsByEightbyte) {
  const Type *mixed = structOf({f32, i32, f64});
  EXPECT_EQ(plan({mixed, {mixed}}), "rax+xmm0 <- rdi+xmm0");
  EXPECT_EQ(plan({structOf({*model.arrayType(*f64, 2)}), {}}), "xmm0+xmm1 <-");
  EXPECT_EQ(plan({i128, {structOf({}), i128}}), "rax+rdx <- - rdi+rsi");
}

TEST_F(SystemV, NeverSplitsBetweenRegistersAndStack) {
  EXPECT_EQ(plan({none, {i64, i64, i64, i64, i64, structOf({i64, i64}), i64, i8, i128}}),
            "- <- rdi rsi rdx rcx r8 stack+0 r9 stack+16 stack+32");
}

TEST_F(SystemV, PassesTheResultAddressFirst) {
  const Type *large = structOf({i64, i64, i64});
  EXPECT_EQ(plan({large, {large, i32}}), "*rdi <- stack+0 rsi");
  const Type *owner = structOf({pointer}, {.isCxx = true, .canPassInRegisters = false});
  EXPECT_EQ(plan({owner, {owner}}), "*rdi <- *rsi");
}

TEST_F(SystemV, ReturnsLongDoubleOnTheX87Stack) {
  const Type *x87 = &model.floatType(FloatFormat::X87);
  EXPECT_EQ(plan({structOf({x87}), {i8, x87}}), "st0 <- rdi stack+0");
  EXPECT_EQ(plan({*model.complexType(*x87), {}}), "st0+st1 <-");
}

TEST_F(SystemV, UsesWideRegistersOnlyForNamedArgumentsUnderAvx) {
  Target avx = model.target();
  avx.vectorRegisterSize = 32;
  const Signature signature{none, {m256, m256}, true, 1};
  EXPECT_EQ(plan(signature), "- <- stack+0 stack+32");
  EXPECT_EQ(plan(signature, &avx), "- <- xmm0 stack+0");
}

TEST_F(SystemV, ExtendsNarrowIntegers) {
  const CallPlan planned = planCall(model.target(), {&model.boolType(), {i8, i32}});
  EXPECT_EQ(planned.result.extension(), Extension::Zero);
  EXPECT_EQ(planned.parameters[0].extension(), Extension::Sign);
  EXPECT_EQ(planned.parameters[1].extension(), Extension::None);
}

TEST_F(SystemV, FollowsWin64WhenAsked) {
  EXPECT_EQ(plan({.result = none, .parameters = {i32, f64}, .convention = Convention::Win64}),
            "- <- rcx xmm1");
}

TEST_F(SystemV, OffersTheAnswersOfGccAndOfClang) {
  const Type *open = structOf({f32, *model.arrayType(*i32, 0)}, {.hasFlexibleArray = true});
  const Signature signature{m256,
                            {unnamedBits(64), structOf({*model.atomicType(*f32)}), open, i32}};
  EXPECT_EQ(plan(signature), "*rdi <- rsi xmm0 xmm1 rdx");
  EXPECT_EQ(plan(signature, Dialect::Clang), "xmm0+xmm1 <- - stack+0 stack+8 rdi");
}

TEST_F(SystemV, GivesAWideUnionARegisterByItsFirstHalfOnlyForClang) {
  const auto unionOf = [&](const Type *first, const Type *second) {
    RecordBuilder builder(model, "U");
    builder.record.isUnion = true;
    return builder.field({first}).field({second}).done().type;
  };
  const Type *pair = *model.arrayType(*m128, 2);
  const Signature signature{unionOf(m128, pair),
                            {unionOf(m256, *model.arrayType(*i32, 8)), unionOf(pair, pair),
                             unionOf(m256, f32), structOf({m256, structOf({})})}};
  Target avx = model.target();
  avx.vectorRegisterSize = 32;
  EXPECT_EQ(plan(signature, &avx), "*rdi <- stack+0 stack+32 xmm0 xmm1");
  avx.dialect = Dialect::Clang;
  EXPECT_EQ(plan(signature, &avx), "xmm0 <- xmm0 stack+0 xmm1 stack+32");
}

TEST_F(SystemV, GivesPaddingNoStack) {
  EXPECT_EQ(plan({none, {i64, i64, i64, i64, i64, i64, unnamedBits(64), i64}}),
            "- <- rdi rsi rdx rcx r8 r9 - stack+0");
}

TEST_F(Aapcs64, OffersTheAnswersOfGccAndOfClang) {
  const Type *atomic = *model.atomicType(*f32);
  const Signature signature{*model.vectorType(*i8, 4),
                            {structOf({atomic, atomic}), unnamedBits(8), i32}};
  EXPECT_EQ(plan(signature), "x0 <- v0+v1 x0 x1");
  EXPECT_EQ(plan(signature, Dialect::Clang), "v0 <- x0 - x1");
}

TEST_F(Win64, GivesEachPositionOneSlot) {
  EXPECT_EQ(plan({f32, {i32, f64, structOf({f32, f32}), f32, i8}}),
            "xmm0 <- rcx xmm1 r8 xmm3 stack+32");
  EXPECT_EQ(planCall(model.target(), {none, {}}).stackSize, 32U);
}

TEST_F(Win64, PassesOddAndLargeValuesByAddress) {
  EXPECT_EQ(plan({m128, {structOf({i64, i64, i64}), structOf({i8, i8, i8}), m128, i128}}),
            "xmm0 <- *rcx *rdx *r8 *r9");
}

TEST_F(Win64, RepeatsVariadicFloatsInGeneralRegisters) {
  EXPECT_EQ(plan({none, {pointer, f64}, true, 1}), "- <- rcx xmm1/rdx");
}

TEST_F(Win64, ReturnsOnlyPlainStructsOfFreeFunctionsInRegisters) {
  const Type *plain = structOf({i32});
  const Type *constructed = structOf({i32}, {.isCxx = true, .isPlainForMicrosoftReturn = false});
  EXPECT_EQ(plan({plain, {plain}}), "rax <- rcx");
  EXPECT_EQ(plan({constructed, {constructed}}), "*rcx <- rdx");
  EXPECT_EQ(plan({.result = plain, .parameters = {pointer, i32}, .isInstanceMethod = true}),
            "*rdx <- rcx r8");
}

TEST_F(Win64, GivesVectorAggregatesTheRegistersThatScalarsLeave) {
  const Type *pair = structOf({m128, m128});
  const Type *four = structOf({f32, f32, f32, f32});
  EXPECT_EQ(plan({.result = pair,
                  .parameters = {pair, m128, four, i32, f64},
                  .convention = Convention::VectorCall}),
            "xmm0+xmm1 <- xmm0+xmm2 xmm1 *r8 r9 xmm4");
}

TEST_F(Win64, PassesAVectorClassWithADestructorByAddress) {
  const Type *owner = structOf({m128, m128}, {.isCxx = true, .canPassInRegisters = false});
  const Signature signature{
      .result = owner, .parameters = {owner}, .convention = Convention::VectorCall};
  EXPECT_EQ(plan(signature), "*rcx <- *rdx");
  EXPECT_EQ(plan(signature, Dialect::Clang), "*rcx <- xmm0+xmm1");
}

TEST_F(Win64, OverlooksAnEmptyBitFieldInAVectorAggregateOnlyInCxx) {
  const Type *padded = RecordBuilder(model, "S").bitField(8, 0).field({m128}).done().type;
  const Type *cxx = RecordBuilder(model, "C").asClass().bitField(8, 0).field({m128}).done().type;
  EXPECT_EQ(
      plan({.result = none, .parameters = {padded, cxx}, .convention = Convention::VectorCall}),
      "- <- *rcx xmm0");
}

TEST_F(Win64, ChargesAFloatThatTheResultAddressPushedOutOfTheRegistersOnlyForClang) {
  const Signature signature{.result = structOf({i64, i64}),
                            .parameters = {f64, f64, f64, f64, i32, f64, structOf({f64, f64})},
                            .convention = Convention::VectorCall};
  EXPECT_EQ(plan(signature), "*rcx <- xmm1 xmm2 xmm3 xmm4 stack+40 stack+48 xmm0+xmm5");
  EXPECT_EQ(plan(signature, Dialect::Clang),
            "*rcx <- xmm1 xmm2 xmm3 xmm4 stack+40 stack+48 *stack+56");
}

TEST_F(Win64, OffersBothAnswersForAMethodThatReturnsAVector) {
  Signature signature{.result = m128, .parameters = {pointer, i32}, .isInstanceMethod = true};
  EXPECT_EQ(plan(signature), "xmm0 <- rcx rdx");
  EXPECT_EQ(plan(signature, Dialect::Msvc), "*rdx <- rcx r8");
  signature.convention = Convention::VectorCall;
  EXPECT_EQ(plan(signature, Dialect::Msvc), "xmm0 <- rcx rdx");
}

TEST_F(Win64, OffersBothAnswersForAnAggregateWhoseCopyConstructorIsDeleted) {
  const Type *pinned = structOf({i32}, {.isCxx = true, .canPassInRegisters = false});
  EXPECT_EQ(plan({pinned, {pinned}}), "*rcx <- *rdx");
  EXPECT_EQ(plan({pinned, {pinned}}, Dialect::Msvc), "rax <- *rcx");
}

TEST_F(Win64, OffersBothAnswersForAVectorClassThatIsNoAggregate) {
  const Signature signature{
      .result = structOf({m128, m128}, {.isCxx = true, .isPlainForMicrosoftReturn = false}),
      .parameters = {},
      .convention = Convention::VectorCall};
  EXPECT_EQ(plan(signature), "*rcx <-");
  EXPECT_EQ(plan(signature, Dialect::Msvc), "xmm0+xmm1 <-");
}

TEST_F(Win32, PassesAMixedStructOnTheStackUnderVectorCall) {
  const Signature signature{
      .result = none, .parameters = {structOf({f32, i32})}, .convention = Convention::VectorCall};
  EXPECT_EQ(plan(signature), "- <- stack+0");
  EXPECT_EQ(plan(signature, Dialect::Clang), "- <- xmm0+stack+0");
}

TEST_F(Win32, ReturnsAVectorOfBoolInOneRegisterOrInMemory) {
  const auto bools = [&](uint64_t count) { return *model.vectorType(model.boolType(), count); };
  EXPECT_EQ(plan({bools(8), {pointer}}), "xmm0 <- stack+0");
  EXPECT_EQ(plan({bools(64), {pointer}}), "*stack+0 <- stack+4");
  EXPECT_EQ(plan({bools(5), {pointer}}), "*stack+0 <- stack+4");
  EXPECT_EQ(plan({bools(128), {pointer}}), "*stack+0 <- stack+4");
}

TEST_F(SystemV, APlanThatUsesARegisterTwiceFailsACheck) {
  const Signature signature{.result = none, .parameters = {i32, i32}};
  CallPlan planned = planCall(model.target(), signature);
  planned.parameters[1] = planned.parameters[0];
  EXPECT_DEATH(checkPlan(signature, planned), "a register holds one argument");
}

TEST(CallRules, FollowTheArchitectureAndTheSystemButNotTheCxxAbi) {
  EXPECT_EQ(rulesOf(Target::x86_64Linux(), Convention::PreserveMost), CallRules::SystemV);
  EXPECT_EQ(rulesOf(Target::x86_64Linux(), Convention::Win64), CallRules::Win64);
  EXPECT_EQ(rulesOf(Target::x86_64Windows(), Convention::SystemV), CallRules::SystemV);
  EXPECT_EQ(rulesOf(Target::x86_64MinGw(), Convention::Default), CallRules::Win64);
  EXPECT_EQ(rulesOf(Target::x86Windows(), Convention::VectorCall), CallRules::Win32);
  EXPECT_EQ(rulesOf(Target::aarch64Linux(), Convention::Default), CallRules::Aapcs64);
}

TEST(CallRules, AreNotBorrowedFromAnotherSystem) {
  EXPECT_EQ(rulesOf(Target::x86Linux(), Convention::Default), CallRules::I386);
  Target armWindows = Target::aarch64Linux();
  armWindows.system = System::Windows;
  EXPECT_DEATH(rulesOf(armWindows, Convention::Default), "each known target has a C convention");
}

} // namespace
} // namespace tenon::abi
