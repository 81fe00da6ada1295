// Record layout from the model alone. tests/oracle compares it with Clang's at large.
#include "unit/abi/record_builder.h"

namespace tenon::abi {
namespace {

using Layout = TwoAbis;
using Offsets = std::vector<uint64_t>;

Offsets bitOffsetsIn(const Record &record) {
  Offsets offsets;
  for (const Field &field : record.fields)
    offsets.push_back(field.bitOffset);
  return offsets;
}

TEST_F(Layout, OnlySystemVSharesAUnitAmongTypes) {
  auto mixed = [](Model &model, bool isMsStruct) {
    RecordBuilder builder(model, "Mixed");
    builder.record.options.isMsStruct = isMsStruct;
    return bitOffsetsIn(builder.bitField(8, 3).bitField(32, 4).bitField(32, 30).done());
  };
  EXPECT_EQ(mixed(itanium, false), (Offsets{0, 3, 32}));
  EXPECT_EQ(mixed(itanium, true), (Offsets{0, 32, 64}));
  EXPECT_EQ(mixed(microsoft, false), (Offsets{0, 32, 64}));
}

TEST_F(Layout, PackingOverrulesAlignasOnlyUnderSystemV) {
  auto packed = [](Model &model) {
    RecordBuilder builder(model, "Packed");
    builder.record.options.packing = 2;
    return bitOffsetsIn(
        builder.integer(8).field({.type = &model.boolType(), .explicitAlignment = 8}).done());
  };
  EXPECT_EQ(packed(itanium), (Offsets{0, 16}));
  EXPECT_EQ(packed(microsoft), (Offsets{0, 64}));
}

TEST_F(Layout, OnlyItaniumReusesTailPadding) {
  auto derived = [](Model &model) {
    const Record &base = RecordBuilder(model, "Base").asClass().integer(32).integer(8).done();
    return RecordBuilder(model, "Derived").base(base).integer(8).done().fields[0].offset();
  };
  EXPECT_EQ(derived(itanium), 5U);
  EXPECT_EQ(derived(microsoft), 8U);
}

TEST_F(Layout, AnAccessStopsAtTheNextMemoryLocation) {
  const Record &member = RecordBuilder(itanium, "Member").bitField(32, 20).integer(8).done();
  EXPECT_EQ(member.fields[0].access.size, 3U);
  const Record &split =
      RecordBuilder(itanium, "Split").bitField(32, 4).bitField(8, 0).bitField(32, 4).done();
  EXPECT_EQ(split.fields[0].access.size, 1U);
  EXPECT_EQ(RecordBuilder(itanium, "Open").asClass().bitField(32, 20).done().fields[0].access.size,
            3U);
  EXPECT_EQ(RecordBuilder(itanium, "Pod").bitField(32, 20).done().fields[0].access.size, 4U);
}

TEST_F(Layout, NeighboursShareOneAccess) {
  const Record &record = RecordBuilder(itanium, "Run").bitField(32, 8).bitField(32, 24).done();
  EXPECT_EQ(record.fields[1].access.offset, 0U);
  EXPECT_EQ(record.fields[1].access.shift, 8U);
  EXPECT_EQ(record.fields[1].access.size, 4U);
}

TEST_F(Layout, EmptyObjectsOfOneClassHaveDifferentAddresses) {
  const Record &empty = RecordBuilder(itanium, "Empty").asClass().done();
  const Record &record = RecordBuilder(itanium, "Both")
                             .base(empty)
                             .field({.type = empty.type, .noUniqueAddress = true})
                             .integer(8)
                             .done();
  EXPECT_EQ(bitOffsetsIn(record), (Offsets{8, 0}));
}

TEST_F(Layout, ANearlyEmptyVirtualBaseIsPrimary) {
  const Record &face = RecordBuilder(itanium, "Face").method({}).done();
  const Record &user = RecordBuilder(itanium, "User").virtualBase(face).integer(32).done();
  EXPECT_TRUE(user.layout.primaryBaseIsVirtual);
  EXPECT_EQ(user.offsetOfVirtualBase(face), 0U);
  EXPECT_EQ(user.layout.size, 16U);
}

TEST_F(Layout, AnOverrideAndAConstructorNeedAVtordisp) {
  const Record &face = RecordBuilder(microsoft, "Face").method({}).done();
  for (bool declaresStructor : {false, true}) {
    RecordBuilder user(microsoft, "User");
    user.record.facts.declaresStructor = declaresStructor;
    const VirtualBase &base =
        user.virtualBase(face).method({{&face.methods[0]}}).done().layout.virtualBases[0];
    EXPECT_EQ(base.hasVtordisp, declaresStructor);
    EXPECT_EQ(base.offset, declaresStructor ? 16U : 8U);
  }
}

TEST(LayoutDialect, AnEmptyMemberOfABaseTakesRoomOnlyForClang) {
  for (Dialect dialect : {Dialect::Platform, Dialect::Clang, Dialect::Msvc}) {
    Target target = Target::x86_64Windows();
    target.dialect = dialect;
    Model model(target);
    const Record &empty = RecordBuilder(model, "Empty").asClass().done();
    const Record &other = RecordBuilder(model, "Other").asClass().done();
    const Record &holder = RecordBuilder(model, "Holder")
                               .asClass()
                               .field({.type = empty.type, .noUniqueAddress = true})
                               .done();
    EXPECT_EQ(RecordBuilder(model, "Both").base(holder).base(other).done().layout.size,
              dialect == Dialect::Msvc ? 1U : 2U);
  }
}

} // namespace
} // namespace tenon::abi
