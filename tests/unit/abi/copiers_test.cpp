// Which constructors copy or move a class, as seen in how the class is passed.
#include "tenon/abi.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace tenon {
namespace {

struct Copiers : testing::Test {
  explicit Copiers(unsigned dialect = 0) : context("x86_64-pc-linux-gnu", dialect) {}

  Context context;
  Type integer = context.builtin(TENON_INT);
  Type nothing = context.builtin(TENON_VOID);
  int count = 0;

  /// A class with an int, and what `describe` adds.
  Class make(const std::function<void(Class)> &describe) {
    const Class made = Class::declare(context.name("Part" + std::to_string(count++)));
    made.addField("value", integer);
    describe(made);
    EXPECT_TRUE(made.complete()) << context.error();
    return made;
  }
  Class trivialOnlyFromConst() {
    return make([&](Class owner) {
      owner.addConstructor(nothing.function({original(owner)}), TENON_DEFAULTED);
      owner.addConstructor(nothing.function({owner.type().reference()}));
    });
  }
  Class holderOf(Class part, Name name, unsigned flags = 0) const {
    const Class made = Class::declare(name);
    made.addField("part", part.type(), flags);
    EXPECT_TRUE(made.complete()) << context.error();
    return made;
  }
  static Type original(Class owner) { return owner.type().qualified(TENON_CONST).reference(); }
  bool goesByAddress(Class passed) const {
    return nothing.function({passed.type()}).callPlan()->arguments[0].pieces[0].is_address;
  }
};

TEST_F(Copiers, FurtherParametersMustAllHaveDefaults) {
  for (const size_t defaults : {0, 1, 2, 3})
    for (const bool moves : {false, true}) {
      const Class made = make([&](Class owner) {
        const Type source = moves ? owner.type().rvalueReference() : original(owner);
        owner.addConstructor(nothing.function({source, integer, integer}), 0, defaults);
      });
      EXPECT_EQ(goesByAddress(made), defaults >= 2);
    }
}

TEST_F(Copiers, AShorterOverloadCopiesToo) {
  const Class made = make([&](Class owner) {
    owner.addConstructor(nothing.function({original(owner), integer}));
    owner.addConstructor(nothing.function({original(owner)}));
  });
  EXPECT_TRUE(goesByAddress(made));
}

TEST_F(Copiers, ImpossibleDefaultsAreRefused) {
  const Class first = Class::declare(context.name("First"));
  EXPECT_FALSE(first.addConstructor(nothing.function({integer}), 0, 2));
  const Class second = Class::declare(context.name("Second"));
  EXPECT_FALSE(second.addConstructor(nothing.function({original(second)}), TENON_DEFAULTED, 1));
}

TEST_F(Copiers, APrivateOneServesFriendsAndNestedClasses) {
  const Class part = make([&](Class owner) {
    owner.addConstructor(nothing.function({original(owner)}), TENON_PRIVATE | TENON_DEFAULTED);
    owner.addFriend(context.name("Friend"));
    owner.addFriend(context.name("Box"));
  });
  const Name box = context.name("Box").specialize({integer.asArgument()});
  for (const Name name :
       {context.name("Friend"), context.name("Friend::Inner"), context.name("Part0::Inner"), box})
    EXPECT_FALSE(goesByAddress(holderOf(part, name)));
  EXPECT_TRUE(goesByAddress(holderOf(part, context.name("Stranger"))));
}

TEST_F(Copiers, GccCountsAConstructorThatTheHolderDoesNotCall) {
  EXPECT_TRUE(goesByAddress(holderOf(trivialOnlyFromConst(), context.name("Plain"))));
}

struct ClangCopiers : Copiers {
  ClangCopiers() : Copiers(TENON_CLANG_DIALECT) {}
};

TEST_F(ClangCopiers, AMutableFieldIsCopiedFromAnObjectThatIsNotConst) {
  const Class part = trivialOnlyFromConst();
  EXPECT_FALSE(goesByAddress(holderOf(part, context.name("Plain"))));
  EXPECT_TRUE(goesByAddress(holderOf(part, context.name("Mutable"), TENON_MUTABLE)));
}

} // namespace
} // namespace tenon
