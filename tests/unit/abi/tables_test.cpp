// Table plans from the model alone. tests/oracle compares them with Clang's at large.
#include "abi/layout/itanium_tables.h"
#include "abi/layout/microsoft_tables.h"
#include "unit/abi/record_builder.h"

namespace tenon::abi {
namespace {

using Tables = TwoAbis;

/// Left overrides the one method of Top, and each class has a constructor and an int.
struct Diamond {
  explicit Diamond(Model &model)
      : top(finish(RecordBuilder(model, "Top").method({}))),
        left(finish(RecordBuilder(model, "Left").virtualBase(top).method({{&top.methods[0]}}))),
        right(finish(RecordBuilder(model, "Right").virtualBase(top))),
        bottom(finish(RecordBuilder(model, "Bottom").base(left).base(right))) {}

  static const Record &finish(RecordBuilder &builder) {
    builder.record.facts.declaresStructor = true;
    return builder.integer(32).done();
  }

  const Record &top;
  const Record &left;
  const Record &right;
  const Record &bottom;
};

TEST_F(Tables, AVirtualBaseReachesItsOverriderThroughAVcallOffset) {
  Diamond diamond(itanium);
  const VtableGroup &group = vtableGroupOf(itanium, diamond.bottom);
  ASSERT_EQ(group.tables.size(), 3U);
  const std::vector<VtableEntry> &shared = group.tables[2];
  ASSERT_EQ(shared.size(), 4U);
  EXPECT_EQ(shared[0].kind, VtableEntry::Kind::VcallOffset);
  EXPECT_EQ(shared[0].offset, -32);
  EXPECT_EQ(shared[3].method, &diamond.left.methods[0]);
  EXPECT_EQ(shared[3].thunk.thisAdjustment, ThisAdjustment{.vcallOffsetOffset = -24});
  EXPECT_EQ(itaniumThunksOf(itanium, diamond.left.methods[0]), std::vector{shared[3].thunk});
}

TEST_F(Tables, EachBaseWithVirtualBasesHasAPartOfTheVtt) {
  Diamond diamond(itanium);
  const Vtt &vtt = vttOf(itanium, diamond.bottom);
  EXPECT_EQ(vtt.entries.size(), 7U);
  EXPECT_EQ(vtt.subVttIndex({&diamond.left, 0}), 1U);
  EXPECT_EQ(vtt.subVttIndex({&diamond.right, 16}), 3U);
  // While Right is being built, Left's override is not in force.
  EXPECT_EQ(vtt.entries[4].group->tables[1].back().method, &diamond.top.methods[0]);
}

TEST_F(Tables, AMovedVirtualBaseGetsAVtordispThunk) {
  Diamond diamond(microsoft);
  const std::vector<Vftable> &vftables = vftablesOf(microsoft, diamond.bottom);
  ASSERT_EQ(vftables.size(), 1U);
  EXPECT_EQ(vftables[0].pointer.offset, 48U);
  EXPECT_EQ(vftables[0].slots[0].thunk.thisAdjustment,
            (ThisAdjustment{.fixed = -24, .vtordispOffset = -4}));
  EXPECT_EQ(prologueAdjustmentOf(microsoft, diamond.left.methods[0]), 24U);

  const std::vector<Vbtable> &vbtables = vbtablesOf(microsoft, diamond.bottom);
  ASSERT_EQ(vbtables.size(), 2U);
  EXPECT_EQ(vbtables[1].pointer.mangledPath, std::vector{&diamond.right});
  EXPECT_EQ(vbtables[1].entries, (std::vector<int32_t>{0, 32}));
}

TEST_F(Tables, MicrosoftGroupsOverloadsInReverse) {
  const Record &record = RecordBuilder(microsoft, "Overloads")
                             .method({.overloadSet = 0})
                             .method({.overloadSet = 1})
                             .method({.overloadSet = 0})
                             .done();
  EXPECT_EQ(locationOf(microsoft, record.methods[0]).slot, 1U);
  EXPECT_EQ(locationOf(microsoft, record.methods[1]).slot, 2U);
  EXPECT_EQ(locationOf(microsoft, record.methods[2]).slot, 0U);
}

TEST_F(Tables, ACovariantResultThatMovesAddsASlot) {
  const Record &first = RecordBuilder(itanium, "First").asClass().integer(64).done();
  const Record &second = RecordBuilder(itanium, "Second").asClass().integer(64).done();
  const Record &both = RecordBuilder(itanium, "Both").base(first).base(second).done();
  const Record &base = RecordBuilder(itanium, "Base").method({.returnClass = &second}).done();
  const Record &derived =
      RecordBuilder(itanium, "Derived").base(base).method({{&base.methods[0]}, &both}).done();
  EXPECT_EQ(vtableSlotOf(itanium, derived.methods[0]), 1U);
  EXPECT_EQ(vtableGroupOf(itanium, derived).tables[0][2].thunk.returnAdjustment.fixed, 8);
}

TEST_F(Tables, NewMethodsJoinAPrimaryBaseThatTheVbptrHasDisplaced) {
  const Record &face = RecordBuilder(microsoft, "Face").method({}).done();
  const Record &empty = RecordBuilder(microsoft, "Empty").asClass().done();
  const Record &shared = RecordBuilder(microsoft, "Shared").asClass().integer(32).done();
  RecordBuilder builder(microsoft, "User");
  builder.record.options.hasEmptyBases = true;
  const Record &user = builder.base(face).base(empty).virtualBase(shared).method({}).done();
  ASSERT_EQ(user.bases[0].offset, 8U);
  EXPECT_EQ(locationOf(microsoft, user.methods[0]).slot, 1U);
  EXPECT_EQ(locationOf(microsoft, user.methods[0]).vfptrOffset, 8U);
  EXPECT_EQ(prologueAdjustmentOf(microsoft, user.methods[0]), 8U);
}

} // namespace
} // namespace tenon::abi
