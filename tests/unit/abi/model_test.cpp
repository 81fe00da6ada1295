// The sizes of types, and the descriptions that the model refuses.
#include "unit/abi/record_builder.h"

namespace tenon::abi {
namespace {

using Types = TwoAbis;
using Refusals = TwoAbis;

std::pair<uint64_t, uint64_t> extentOf(const Type &type) {
  return {type.size, type.alignment};
}
std::pair<uint64_t, uint64_t> extent(uint64_t size, uint64_t alignment) {
  return {size, alignment};
}

TEST_F(Types, EqualTypesAreOne) {
  const Type &word = itanium.integerType(32, true);
  EXPECT_EQ(&word, &itanium.integerType(32, true));
  EXPECT_NE(&word, &itanium.integerType(32, false));
  EXPECT_EQ(*itanium.arrayType(word, 3), *itanium.arrayType(word, 3));
  EXPECT_FALSE(microsoft.owns(word));
}

TEST_F(Types, OddSizesAreRoundedUp) {
  const Type &single = itanium.floatType(FloatFormat::Single);
  EXPECT_EQ(extentOf(**itanium.bitIntType(17, true)), extent(4, 4));
  EXPECT_EQ(extentOf(**itanium.bitIntType(129, true)), extent(24, 8));
  EXPECT_EQ(extentOf(**itanium.vectorType(single, 3)), extent(16, 16));
  EXPECT_EQ(extentOf(**itanium.vectorType(itanium.boolType(), 17)), extent(4, 4));
  EXPECT_EQ(extentOf(**itanium.complexType(itanium.floatType(FloatFormat::X87))), extent(32, 16));
}

TEST_F(Types, OnlyGccLeavesAnOddAtomicUnpadded) {
  auto atomicOfThree = [](Target target, Dialect dialect) {
    target.dialect = dialect;
    Model model(target);
    const Record &three = RecordBuilder(model, "Three").integer(8).integer(8).integer(8).done();
    return extentOf(**model.atomicType(*three.type));
  };
  EXPECT_EQ(atomicOfThree(Target::x86_64Linux(), Dialect::Platform), extent(3, 1));
  EXPECT_EQ(atomicOfThree(Target::x86_64Linux(), Dialect::Clang), extent(4, 4));
  EXPECT_EQ(atomicOfThree(Target::x86_64Windows(), Dialect::Platform), extent(4, 4));
}

TEST_F(Types, MicrosoftMemberPointersGrowWithTheInheritanceModel) {
  const Record &owner = microsoft.declareRecord("Owner");
  auto sizes = [&](bool isMethod) {
    std::vector<uint64_t> found;
    for (Inheritance model : {Inheritance::Single, Inheritance::Multiple, Inheritance::Virtual,
                              Inheritance::Unspecified})
      found.push_back(microsoft.memberPointerType(owner, isMethod, model).size);
    return found;
  };
  EXPECT_EQ(sizes(false), (std::vector<uint64_t>{4, 4, 8, 12}));
  EXPECT_EQ(sizes(true), (std::vector<uint64_t>{8, 16, 16, 24}));
}

TEST_F(Refusals, ImpossibleTypes) {
  const Type &word = itanium.integerType(64, true);
  EXPECT_FALSE(itanium.bitIntType(0, true));
  EXPECT_FALSE(itanium.vectorType(word, 0));
  EXPECT_FALSE(itanium.complexType(itanium.pointerType()));
  EXPECT_FALSE(itanium.alignedType(word, 3));
  EXPECT_FALSE(itanium.arrayType(*itanium.declareRecord("Later").type, 1));
  EXPECT_EQ(itanium.arrayType(word, uint64_t{1} << 60).error().message,
            "an array of 1152921504606846976 elements is too large");
}

TEST_F(Refusals, ARecordCannotHoldOrInheritItself) {
  RecordBuilder holder(itanium, "Holder");
  EXPECT_EQ(holder.field({holder.record.type}).error(), "'Holder' has a field of incomplete type");
  RecordBuilder heir(itanium, "Heir");
  EXPECT_EQ(heir.base(heir.record).error(), "'Heir' has an incomplete base");
  EXPECT_FALSE(heir.record.isComplete);
}

TEST_F(Refusals, MalformedParts) {
  const Record &base = RecordBuilder(itanium, "Base").method({}).done();
  auto next = [&] { return RecordBuilder(itanium, "X"); };
  EXPECT_EQ(next().field({}).error(), "'X' has a field whose type is not of this model");
  EXPECT_EQ(next().field({&microsoft.boolType()}).error(),
            "'X' has a field whose type is not of this model");
  EXPECT_EQ(next().field({&itanium.pointerType(), 3}).error(),
            "'X' has a bit-field that is not an integer");
  EXPECT_EQ(next().base(base).virtualBase(base).error(), "'X' has the same direct base twice");
  EXPECT_EQ(next().method({{&base.methods[0]}}).error(),
            "'X' overrides a method that is not in a base");
  EXPECT_EQ(
      next().base(base).method({.overrides = {&base.methods[0]}, .isDestructor = true}).error(),
      "'X' has an override between a destructor and another method");
}

TEST_F(Refusals, ACovariantResultMustBeCompleteByTheTimeOfTheTables) {
  const Record &base =
      RecordBuilder(itanium, "Base")
          .method({.returnClass = &RecordBuilder(itanium, "Result").asClass().done()})
          .done();
  RecordBuilder better(itanium, "Better");
  const Record &derived = RecordBuilder(itanium, "Derived")
                              .base(base)
                              .method({{&base.methods[0]}, &better.record})
                              .done();
  EXPECT_TRUE(checkTables(derived));
  better.base(*base.methods[0].returnClass).done();
  EXPECT_FALSE(checkTables(derived));
}

TEST_F(Refusals, SizeOverflow) {
  for (Model *model : {&itanium, &microsoft}) {
    RecordBuilder huge(*model, "Huge");
    for (int count = 0; count < 16; ++count)
      huge.field({*model->arrayType(model->boolType(), uint64_t{1} << 60)});
    EXPECT_EQ(huge.error(), "'Huge' is too large");
  }
}

TEST_F(Refusals, TwoFinalOverridersUntilTheClassOverrides) {
  const Record &top = RecordBuilder(itanium, "Top").method({}).done();
  const Record &left =
      RecordBuilder(itanium, "Left").virtualBase(top).method({{&top.methods[0]}}).done();
  const Record &right =
      RecordBuilder(itanium, "Right").virtualBase(top).method({{&top.methods[0]}}).done();
  RecordBuilder both(itanium, "Both");
  EXPECT_EQ(both.base(left).base(right).error(),
            "'Both' has a virtual method with no unique final overrider");
  EXPECT_EQ(both.method({{&left.methods[0], &right.methods[0]}}).error(), "");
  EXPECT_EQ(both.error(), "'Both' is laid out already");
}

} // namespace
} // namespace tenon::abi
