// The public API: its errors, and the plans that no comparison with Clang covers.
#include "tenon/abi.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <thread>

namespace tenon {
namespace {

constexpr const char *linuxTarget = "x86_64-pc-linux-gnu";
constexpr const char *windowsTarget = "x86_64-pc-windows-msvc";
constexpr const char *win32Target = "i686-pc-windows-msvc";

/// A context, with short ways to describe classes in it.
struct Describer : Context {
  using Context::Context;

  Class open(const std::string &text, const std::vector<Class> &bases = {},
             unsigned flags = 0) const {
    Class made = Class::declare(name(text));
    for (Class base : bases)
      made.addBase(base, flags);
    return made;
  }
  /// A class with the virtual method `int run()` and an int.
  Class runner(const std::string &text, const std::vector<Class> &bases = {}, unsigned flags = 0) {
    Class made = open(text, bases, flags);
    run = made.addMethod("run", builtin(TENON_INT).function(), TENON_VIRTUAL);
    value = made.addField("value", builtin(TENON_INT));
    EXPECT_TRUE(made.complete()) << error();
    return made;
  }

  /// Of the last runner.
  Function run;
  Field value;
};

template <typename Word> std::vector<Word> wordsOf(const tenon_member_pointer *pointer) {
  std::vector<Word> words(pointer->size / sizeof(Word));
  std::memcpy(words.data(), pointer->bytes, pointer->size);
  return words;
}

TEST(ApiErrors, AnUnknownTargetGivesNoContext) {
  Context context("riscv64-linux-gnu");
  EXPECT_FALSE(context);
  EXPECT_FALSE(context.builtin(TENON_INT).pointer().size());
  EXPECT_NE(context.error(), "");
}

TEST(ApiErrors, AFunctionsVariableNeedsAPlaceOfItsOwn) {
  Describer context(windowsTarget);
  const Type integer = context.builtin(TENON_INT);
  const Function run = Function::declare(context.name("run"), integer.function(), TENON_INLINE);
  const Variable first = run.declareLocal("first", integer);
  EXPECT_EQ(tenon_variable_declare_local(run.get(), "first", integer.get(), nullptr), first.get());

  const auto expectRefusal = [&](bool isAccepted, const char *message) {
    EXPECT_FALSE(isAccepted) << message;
    EXPECT_EQ(context.error(), message);
  };
  expectRefusal(run.declareLocal("second", integer).get(),
                "'run::second' has the position of 'run::first'");
  expectRefusal(run.declareLocal("first", integer, {0, 0, 3}).get(),
                "'run::first' is declared in two ways");
  expectRefusal(run.declareLocal("x", integer, {1, 2, 2}).get(),
                "'run::x' cannot have those numbers");
  expectRefusal(run.declareLocal("y", integer, {1, 0, 0}).get(),
                "'run::y' cannot have those numbers");
  expectRefusal(run.declareLocal("a::b", integer, {1, 0, 2}).get(),
                "'run::a::b' cannot name this variable");
  expectRefusal(first.asArgument().get(), "a function's variable cannot be a template argument");
  expectRefusal(Variable::declare(context.name("global"), integer).guardSymbol(),
                "'global' is not in a function");
  expectRefusal(Function::declare(context.name("run"), integer.function()).get(),
                "'run' is declared in two ways");
}

TEST(ApiLayout, GccReusesThePaddingOfAClassWithAnExplicitConstructor) {
  const auto sizeAsBase = [](unsigned dialect, unsigned flags) {
    Describer context(linuxTarget, dialect);
    const Class made = context.open("Padded");
    made.addConstructor(context.builtin(TENON_VOID).function(), TENON_DEFAULTED | flags);
    made.addField("number", context.builtin(TENON_INT));
    made.addField("letter", context.builtin(TENON_CHAR));
    EXPECT_FALSE(context.open("Other").addDestructor(TENON_EXPLICIT));
    return made.complete() ? made.layout()->base_size : 0;
  };
  EXPECT_EQ(sizeAsBase(0, 0), 8U);
  EXPECT_EQ(sizeAsBase(0, TENON_EXPLICIT), 5U);
  EXPECT_EQ(sizeAsBase(TENON_CLANG_DIALECT, TENON_EXPLICIT), 8U);
}

TEST(ApiErrors, TheFirstCauseSurvivesAChain) {
  Describer context(linuxTarget);
  Type bad = context.builtin(TENON_VOID).reference();
  EXPECT_FALSE(
      context.open("A").addMethod("f", context.builtin(TENON_INT).function({bad})).symbol());
  EXPECT_EQ(context.error(), "there is no pointer to a reference, and no reference to void");
}

TEST(ApiErrors, InvalidClassesAreNamed) {
  Describer context(linuxTarget);
  Class open = context.open("ns::Open");
  Class cycle = context.open("Cycle");
  EXPECT_FALSE(cycle.addBase(cycle));
  EXPECT_EQ(context.error(), "'Cycle' cannot be its own base: that is a cycle");
  Class nest = context.open("Nest");
  EXPECT_FALSE(nest.addField("self", nest.type().array(2)));
  EXPECT_EQ(context.error(), "'Nest' cannot hold itself: that is a cycle");
  EXPECT_FALSE(context.open("Heir").addBase(open));
  EXPECT_EQ(context.error(), "'Heir' has the incomplete base 'ns::Open'");
  EXPECT_FALSE(open.layout() || open.tables() || open.destructor());

  Class top = context.runner("Top");
  Class left = context.runner("Left", {top}, TENON_VIRTUAL);
  Class right = context.runner("Right", {top}, TENON_VIRTUAL);
  EXPECT_FALSE(context.open("Both", {left, right}).complete());
  EXPECT_EQ(context.error(), "'Both' has a virtual method with no unique final overrider");
  EXPECT_FALSE(top.addField("late", top.type().pointer()));
  EXPECT_EQ(context.error(), "'Top' is complete, and cannot change");
  EXPECT_TRUE(top.layout() && top.destructor().symbol());

  Class huge = context.open("Huge");
  for (int count = 0; count < 3; ++count)
    huge.addField("part", context.builtin(TENON_CHAR).array(uint64_t{1} << 60));
  EXPECT_FALSE(huge.complete());
  EXPECT_EQ(context.error(), "'Huge' is too large");
}

TEST(ApiErrors, AClassNeverCompletesAfterAFailedStep) {
  Describer context(windowsTarget);
  const Context other(windowsTarget);
  const Type integer = context.builtin(TENON_INT);
  const Type action = context.builtin(TENON_VOID).function();
  const Class later = context.open("Later");
  const std::function<void(Class)> steps[] = {
      [&](Class made) { made.addField("part", later.type()); },
      [&](Class made) { made.addField("part", integer.reference().pointer()); },
      [&](Class made) { made.addField("part", other.builtin(TENON_INT)); },
      [&](Class made) { made.addBitField("bits", integer, 1, TENON_VIRTUAL); },
      [&](Class made) { made.addBase(later); },
      [&](Class made) { made.addBase(context.open("1st")); },
      [&](Class made) { made.addMethod("a::b", action); },
      [&](Class made) { made.addMethod("run", action.function()); },
      [&](Class made) { made.addConstructor(integer.function()); },
      [&](Class made) { made.addDestructor(TENON_NOEXCEPT | TENON_THROWING); },
      [&](Class made) { made.addVariable("shared", action); },
      [&](Class made) { made.setOption(TENON_OPTION_PACK, 3); },
      [&](Class made) { made.addBitField("bits", action.pointer(), 1), made.complete(); }};
  for (int count = 0; const auto &step : steps) {
    const std::string name = "Class" + std::to_string(count++);
    const Class made = context.open(name);
    const Function method = count > 6 ? made.addMethod("early", action) : Function();
    step(made);
    const std::string cause(context.error());
    const auto expectCause = [&](const std::function<bool()> &call) {
      context.name("?");
      EXPECT_FALSE(call()) << name;
      EXPECT_EQ(context.error(), cause) << name;
    };
    expectCause([&] { return made.addField("next", integer).get(); });
    expectCause([&] { return made.complete(); });
    expectCause([&] { return made.layout(); });
    expectCause([&] { return made.tables().has_value(); });
    expectCause([&] { return made.type().size().has_value(); });
    expectCause([&] { return made.memberPointer(integer).size().has_value(); });
    expectCause([&] { return context.open(name + "Heir", {made}).complete(); });
    expectCause([&] { return context.open(name + "Holder").addField("part", made.type()).get(); });
    if (method)
      expectCause([&] { return method.symbol(); });
  }
  context.runner("Unrelated");
}

TEST(ApiErrors, NoSymbolLacksATagThatFailed) {
  Describer context(linuxTarget);
  const Name name = context.name("run");
  const Function run = Function::declare(name, context.builtin(TENON_INT).function());
  EXPECT_FALSE(name.addTag("not a tag"));
  EXPECT_FALSE(run.symbol());
  EXPECT_EQ(context.error(), "'not a tag' is not a valid tag");
}

TEST(ApiErrors, AScopeThatFailedIsNotTheGlobalOne) {
  Describer context(linuxTarget);
  EXPECT_EQ(tenon_name_within(context.name("a").get(), "b"), context.name("a::b").get());
  EXPECT_EQ(tenon_name_within(context.name("1a").get(), "b"), nullptr);
}

TEST(ApiErrors, AnExtraArgumentMustBePromoted) {
  Describer context(linuxTarget);
  const Type print = context.builtin(TENON_INT).function({}, TENON_VARIADIC);
  for (const tenon_builtin narrow : {TENON_BOOL, TENON_UNSIGNED_SHORT, TENON_FLOAT})
    EXPECT_FALSE(print.callPlan({context.builtin(narrow)}));
  EXPECT_TRUE(print.callPlan({context.builtin(TENON_INT), context.builtin(TENON_DOUBLE)}));
}

TEST(ApiErrors, MisuseIsRefused) {
  Describer context(linuxTarget);
  Context other(linuxTarget);
  Class owner = context.runner("Owner");
  EXPECT_FALSE(owner.memberPointer(other.builtin(TENON_INT)));
  EXPECT_EQ(context.error(), "a handle belongs to another context");
  EXPECT_FALSE(context.run.symbol(TENON_DELETING));
  EXPECT_FALSE(context.run.callPlan(TENON_COMPLETE, {owner.type()}));
  EXPECT_FALSE(context.name("a::") || context.name("1a") || context.name("operator+::a"));
  EXPECT_FALSE(owner.type().qualified(TENON_VIRTUAL));
  EXPECT_FALSE(tenon_type_function(owner.type().get(), nullptr, 2, 0));
  EXPECT_FALSE(context.templateParameter(0).function().callPlan());
  EXPECT_FALSE(context.builtin(TENON_INT).function().withRegparm(1));
  EXPECT_FALSE(tenon_class_table(owner.get(), 1));
  EXPECT_FALSE(
      context.open("Derived", {owner}).addMethod("run", context.builtin(TENON_CHAR).function()));
}

TEST(ApiErrors, RunawayDescriptionsStop) {
  Describer context(windowsTarget);
  Type type = context.builtin(TENON_INT);
  for (int count = 0; count < 100; ++count)
    type = type.function({type, type}).pointer();
  EXPECT_EQ(context.error(), "a name or a type is too large, or nested too deeply");

  Describer doubling(linuxTarget);
  Class top = doubling.runner("Top");
  for (int count = 0; count < 40 && doubling.error().empty(); ++count) {
    Class middle = doubling.open("Middle" + std::to_string(count), {top});
    middle.complete();
    top = doubling.open("Both" + std::to_string(count), {top, middle});
    top.complete();
  }
  EXPECT_EQ(doubling.error(), "'Both14' has too many subobjects");
}

struct Top {
  virtual int run() { return 1; }
  int value = 0;
};
struct Left : virtual Top {
  int run() override { return 2; }
  int value = 0;
};

TEST(ApiPlans, AdjustmentsAndMemberPointersMatchThisProgram) {
  Describer context(linuxTarget);
  Class top = context.runner("Top");
  Class left = context.runner("Left", {top}, TENON_VIRTUAL);
  Left object;
  EXPECT_EQ(adjust(&object, *left.baseAdjustment(top)), static_cast<Top *>(&object));
  EXPECT_EQ(left.baseOffset(top), 16U);
  auto method = &Left::run;
  auto field = &Left::value;
  EXPECT_EQ(std::memcmp(context.run.memberPointer()->bytes, &method, sizeof method), 0);
  EXPECT_EQ(std::memcmp(context.value.memberPointer()->bytes, &field, sizeof field), 0);
  EXPECT_EQ(wordsOf<int64_t>(left.memberPointer(top.type()).nullMemberPointer()),
            std::vector<int64_t>{-1});
}

TEST(ApiPlans, ArmMarksAVirtualMethodInTheAdjustment) {
  Describer context("aarch64-linux-gnu");
  context.runner("Top");
  EXPECT_EQ(wordsOf<int64_t>(context.run.memberPointer()), (std::vector<int64_t>{0, 1}));
}

/// The first place of each argument.
std::vector<uint64_t> firstIndices(const tenon_call_plan *plan) {
  std::vector<uint64_t> indices;
  for (size_t index = 0; plan && index < plan->argument_count; ++index)
    indices.push_back(plan->arguments[index].pieces[0].index);
  return indices;
}

TEST(ApiPlans, I686LinuxIsGccs) {
  Context context("i686-linux-gnu");
  const auto wide = context.builtin(TENON_LONG_LONG);
  EXPECT_EQ(wide.alignment(), 4U);
  EXPECT_EQ(context.builtin(TENON_LONG_DOUBLE).size(), 12U);
  EXPECT_EQ(Context("i686-linux-gnu", TENON_ALIGN_DOUBLE).builtin(TENON_DOUBLE).alignment(), 8U);
  const auto function = context.builtin(TENON_FLOAT128).function({wide, wide});
  EXPECT_TRUE(function.callPlan()->callee_pops_result_address);
  EXPECT_EQ(firstIndices(function.callPlan()), (std::vector<uint64_t>{4, 12}));
  // The result's address takes eax, and the first argument edx and ecx.
  EXPECT_FALSE(function.withRegparm(3).callPlan()->callee_pops_result_address);
  EXPECT_EQ(firstIndices(function.withRegparm(3).callPlan()), (std::vector<uint64_t>{2, 0}));
  EXPECT_FALSE(function.withRegparm(4));
  EXPECT_FALSE(function.withConvention(TENON_PRESERVE_MOST));
}

TEST(ApiPlans, ClangsConventionsHaveTheirOwnRegisters) {
  Context context("x86_64-linux-gnu");
  const auto pointer = context.builtin(TENON_VOID).pointer().pointer();
  const auto function = context.builtin(TENON_VOID).function({pointer, pointer, pointer, pointer});
  EXPECT_EQ(firstIndices(function.withConvention(TENON_REGCALL).callPlan()),
            (std::vector<uint64_t>{0, 1, 2, 7}));
  EXPECT_EQ(firstIndices(function.withConvention(TENON_PRESERVE_NONE).callPlan()),
            (std::vector<uint64_t>{12, 13, 14, 15}));
  const auto swift =
      function.withConvention(TENON_SWIFTCALL).withSwiftRole(0, TENON_SWIFT_INDIRECT_RESULT);
  const auto throwing =
      swift.withSwiftRole(2, TENON_SWIFT_CONTEXT).withSwiftRole(3, TENON_SWIFT_ERROR_RESULT);
  EXPECT_EQ(firstIndices(throwing.callPlan()), (std::vector<uint64_t>{0, 7, 13, 12}));
  EXPECT_FALSE(swift.withSwiftRole(3, TENON_SWIFT_ERROR_RESULT));
  EXPECT_FALSE(function.withSwiftRole(0, TENON_SWIFT_CONTEXT));
}

TEST(ApiErrors, AArch64LacksWhatIsParticularToX86) {
  EXPECT_FALSE(Context("aarch64-linux-gnu", TENON_AVX));
  Context context("aarch64-linux-gnu");
  EXPECT_FALSE(context.builtin(TENON_FLOAT128));
  EXPECT_FALSE(context.builtin(TENON_INT).function({}, TENON_SYSV_ABI));
  EXPECT_EQ(context.builtin(TENON_LONG_DOUBLE).size(), 16U);
}

TEST(ApiErrors, AContextHasOneDialect) {
  EXPECT_EQ(
      tenon_context_create("x86_64-pc-windows-msvc", TENON_MSVC_DIALECT | TENON_CLANG_DIALECT),
      nullptr);
}

TEST(ApiPlans, MicrosoftReachesAVirtualBaseThroughTheVbtable) {
  Describer context(windowsTarget);
  Class top = context.runner("Top");
  Class left = context.runner("Left", {top}, TENON_VIRTUAL);
  const tenon_adjustment &toThis = context.run.dispatch()->to_this;
  EXPECT_EQ(toThis.entry, 4);
  EXPECT_EQ(toThis.entry_size, 4U);
  EXPECT_EQ(context.run.thisOffset(), 16U);
  EXPECT_EQ(wordsOf<int32_t>(context.run.memberPointer()), (std::vector{0, 0, 0, 4}));
  EXPECT_EQ(wordsOf<int32_t>(context.value.memberPointer()), (std::vector{8, 0}));
  EXPECT_EQ(wordsOf<int32_t>(left.memberPointer(top.type()).nullMemberPointer()),
            (std::vector{0, -1}));
  EXPECT_EQ(wordsOf<int32_t>(top.memberPointer(top.type()).nullMemberPointer()), std::vector{0});
}

std::vector<tenon_role> rolesOf(const tenon_call_plan *plan) {
  std::vector<tenon_role> roles;
  roles.reserve(plan->argument_count);
  for (size_t index = 0; index < plan->argument_count; ++index)
    roles.push_back(plan->arguments[index].role);
  return roles;
}

TEST(ApiPlans, ConstructorsOfClassesWithVirtualBasesTakeAHiddenArgument) {
  for (const char *target : {linuxTarget, windowsTarget}) {
    Describer context(target);
    Class owner = context.open("Owner", {context.runner("Top")}, TENON_VIRTUAL);
    Function constructor =
        owner.addConstructor(context.builtin(TENON_VOID).function({context.builtin(TENON_INT)}));
    owner.complete();
    EXPECT_EQ(rolesOf(constructor.callPlan(TENON_BASE)),
              target == linuxTarget
                  ? (std::vector{TENON_ROLE_THIS, TENON_ROLE_VTT, TENON_ROLE_DECLARED})
                  : (std::vector{TENON_ROLE_THIS, TENON_ROLE_DECLARED, TENON_ROLE_MOST_DERIVED}));
    EXPECT_EQ(constructor.callPlan(TENON_BASE), constructor.callPlan(TENON_BASE));
  }
}

TEST(ApiPlans, APureSlotHasTheSymbolThatObjectFilesHave) {
  for (const char *target : {windowsTarget, win32Target}) {
    Describer context(target);
    Class owner = context.open("K");
    owner.addMethod("run", context.builtin(TENON_VOID).function(), TENON_VIRTUAL | TENON_PURE);
    ASSERT_TRUE(owner.complete());
    EXPECT_STREQ(tenon_class_table(owner.get(), 0)->entries[1].symbol,
                 target == win32Target ? "__purecall" : "_purecall");
  }
}

TEST(ApiPlans, AMicrosoftConstructorIgnoresItsConvention) {
  Describer context(win32Target);
  Function constructor = context.open("K").addConstructor(
      context.builtin(TENON_VOID).function({context.builtin(TENON_INT)}, TENON_STDCALL));
  EXPECT_STREQ(constructor.symbol(), "??0K@@QAE@H@Z");
}

TEST(ApiPlans, AVectorThatCompilersSpreadHasNoPlan) {
  const auto plansResult = [](const char *target, unsigned flags, tenon_builtin element,
                              uint64_t count) {
    return Context(target, flags).builtin(element).vector(count).function().callPlan() != nullptr;
  };
  EXPECT_TRUE(plansResult("aarch64-linux-gnu", 0, TENON_CHAR, 4));
  EXPECT_FALSE(plansResult("aarch64-linux-gnu", TENON_CLANG_DIALECT, TENON_CHAR, 4));
  EXPECT_TRUE(plansResult("aarch64-linux-gnu", TENON_CLANG_DIALECT, TENON_CHAR, 8));
  EXPECT_TRUE(plansResult(linuxTarget, 0, TENON_DOUBLE, 3));
  EXPECT_FALSE(plansResult(linuxTarget, TENON_CLANG_DIALECT, TENON_DOUBLE, 3));
  EXPECT_FALSE(plansResult(windowsTarget, 0, TENON_FLOAT, 8));
  EXPECT_TRUE(plansResult(windowsTarget, TENON_AVX, TENON_FLOAT, 8));
  EXPECT_FALSE(plansResult(windowsTarget, 0, TENON_INT128, 1));
  for (const char *target : {windowsTarget, win32Target}) {
    EXPECT_TRUE(plansResult(target, 0, TENON_FLOAT, 3));
    EXPECT_FALSE(plansResult(target, 0, TENON_CHAR, 3));
  }
  EXPECT_FALSE(Context(win32Target).builtin(TENON_BOOL).vector(8));
}

TEST(ApiThreads, ContextsAreIndependent) {
  std::vector<std::string> symbols(4);
  std::vector<std::thread> threads;
  threads.reserve(symbols.size());
  for (std::string &symbol : symbols)
    threads.emplace_back([&symbol] {
      Describer context(windowsTarget);
      Class last = context.runner("Class");
      for (int count = 0; count < 20; ++count)
        last = context.runner("Class" + std::to_string(count), {last}, TENON_VIRTUAL);
      symbol = tenon_class_table(last.get(), 0)->entries[1].symbol;
    });
  for (std::thread &thread : threads)
    thread.join();
  EXPECT_EQ(symbols, std::vector<std::string>(4, "?run@Class19@@UEAAHXZ"));
}

} // namespace
} // namespace tenon
