// The C API answers misuse with a message, and never aborts.
#include "base/check.h"
#include "tenon/abi.hpp"
#include "tenon/emit.hpp"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

#include <gtest/gtest.h>
#include <thread>

namespace tenon {
namespace {

/// struct Base { Base(int); virtual int get(); int value; };  struct Derived : virtual Base {};
/// int run(int);
struct Session {
  explicit Session(const char *target)
      : context(tenon_context_create(target, 0), tenon_context_destroy) {
    integer = tenon_type_builtin(context.get(), TENON_INT);
    const tenon_type *nothing = tenon_type_builtin(context.get(), TENON_VOID);
    base = declare("Base");
    makeBase = tenon_class_add_constructor(base, tenon_type_function(nothing, &integer, 1, 0), 0);
    get = tenon_class_add_method(base, "get", tenon_type_function(integer, nullptr, 0, 0),
                                 TENON_VIRTUAL);
    value = tenon_class_add_field(base, "value", integer, 0, 0);
    tenon_class_complete(base);
    derived = declare("Derived");
    tenon_class_add_base(derived, base, TENON_VIRTUAL);
    tenon_class_complete(derived);
    run = tenon_function_declare(tenon_name_get(context.get(), nullptr, "run"),
                                 tenon_type_function(integer, &integer, 1, 0), 0);
  }

  tenon_class *declare(const char *name) const {
    return tenon_class_declare(tenon_name_get(context.get(), nullptr, name), TENON_STRUCT);
  }
  Type builtin(tenon_builtin which) const { return tenon_type_builtin(context.get(), which); }
  /// A complete class, whose members `describe` adds.
  Class make(const char *name, llvm::function_ref<void(Class)> describe) const {
    const Class made = declare(name);
    describe(made);
    EXPECT_TRUE(made.complete()) << tenon_error(context.get());
    return made;
  }
  Class abstract() const {
    return make("Abstract", [&](Class made) {
      made.addMethod("get", Type(integer).function(), TENON_VIRTUAL | TENON_PURE);
    });
  }
  /// Its copy constructor has `flags`.
  Class copiedWith(unsigned flags) const {
    return make("Copied", [&](Class made) {
      made.addConstructor(
          builtin(TENON_VOID).function({made.type().qualified(TENON_CONST).reference()}), flags);
    });
  }
  LLVMValueRef size(uint64_t count) { return llvm::wrap(builder.getInt64(count)); }
  LLVMValueRef null() { return llvm::wrap(llvm::ConstantPointerNull::get(builder.getPtrTy())); }
  bool define(Body::Code code) {
    return emitter.define(run, llvm::wrap(&builder), std::move(code));
  }

  std::unique_ptr<tenon_context, void (*)(tenon_context *)> context;
  llvm::LLVMContext llvm;
  llvm::Module module{"test", llvm};
  llvm::IRBuilder<> builder{llvm};
  Emitter emitter{context.get(), llvm::wrap(&module)};
  const tenon_type *integer;
  tenon_class *base;
  tenon_class *derived;
  const tenon_field *value;
  const tenon_function *makeBase;
  const tenon_function *get;
  const tenon_function *run;
};

constexpr std::array targets = {"x86_64-pc-linux-gnu", "x86_64-pc-windows-msvc"};

void expectFailure(const char *message, void (*misuse)(Session &, Body &)) {
  for (const char *target : targets) {
    Session session(target);
    session.define([&](Body &body) { misuse(session, body); });
    EXPECT_FALSE(session.emitter.finish()) << message;
    const char *error = tenon_error(session.context.get());
    EXPECT_TRUE(error && llvm::StringRef(error).contains(message))
        << message << " / " << (error ? error : "");
  }
}

TEST(EmitApi, RefusesBadCalls) {
  expectFailure("takes 1 arguments, not 0", [](Session &s, Body &body) { body.call(s.run); });
  expectFailure("has the type ptr, not i32",
                [](Session &s, Body &body) { body.call(s.run, {s.null()}); });
  expectFailure("argument 0 of 'run' is null",
                [](Session &s, Body &body) { body.call(s.run, {nullptr}); });
  expectFailure("the address of 'Base' is null", [](Session &s, Body &body) { body.call(s.get); });
  expectFailure("a handle is null", [](Session &, Body &body) { body.call(nullptr); });
  expectFailure("must be a function type",
                [](Session &s, Body &body) { body.callPointer(s.integer, s.null()); });
  expectFailure("another context",
                [](Session &, Body &body) { body.call(Session(targets[0]).run); });
}

TEST(EmitApi, RefusesBadObjects) {
  expectFailure("'Later' is incomplete",
                [](Session &s, Body &body) { body.destroy(s.declare("Later"), s.null()); });
  expectFailure("is not a constructor", [](Session &s, Body &body) { body.newObject(s.get); });
  expectFailure("whose turn it is", [](Session &s, Body &body) {
    body.constructBase(s.makeBase, {body.parameter(0)});
  });
  expectFailure("only a dynamic cast",
                [](Session &s, Body &body) { body.cast(s.null(), s.base, s.derived); });
  expectFailure("'Base' has no default constructor", [](Session &s, Body &body) {
    body.newObject(s.emitter.defaultConstructor(s.derived));
  });
  expectFailure("the initialiser of 'value' is unknown", [](Session &s, Body &body) {
    tenon_class *preset = s.declare("Preset");
    tenon_class_add_field(preset, "value", s.integer, 0, TENON_INITIALIZED);
    tenon_class_complete(preset);
    body.newObject(s.emitter.defaultConstructor(preset));
  });
}

TEST(EmitApi, RefusesBadControlFlow) {
  expectFailure("has no 'this'", [](Session &, Body &body) { body.self(); });
  expectFailure("has no parameter 1", [](Session &, Body &body) { body.parameter(1); });
  expectFailure("the result is null", [](Session &, Body &body) { body.returnWith(); });
  expectFailure("not the handler", [](Session &, Body &body) { body.caught(); });
  expectFailure("needs a global", [](Session &s, Body &body) { body.once(s.null(), {}); });
  expectFailure("already defined", [](Session &s, Body &) { s.define({}); });
  expectFailure("while a function", [](Session &s, Body &) { s.emitter.finish(); });
  expectFailure("not at the end of a block",
                [](Session &s, Body &) { s.builder.ClearInsertionPoint(); });
  expectFailure("caught by reference", [](Session &s, Body &body) {
    body.tryCatch({}, {{tenon_type_array(s.integer, 2), {}}});
  });
  expectFailure("must be the last", [](Session &s, Body &body) {
    body.tryCatch({}, {{nullptr, {}}, {s.integer, {}}});
  });
  expectFailure("a cleanup cannot return", [](Session &, Body &body) {
    body.scope(
        [](Body &inner) { inner.cleanup([](Body &exit) { exit.returnWith(exit.parameter(0)); }); });
  });
}

TEST(EmitApi, RefusesObjectsOfAnAbstractClass) {
  const char *message = "'Abstract' is abstract";
  expectFailure(message, [](Session &s, Body &body) {
    body.construct(s.emitter.defaultConstructor(s.abstract().get()), s.null());
  });
  expectFailure(message, [](Session &s, Body &body) {
    body.newObject(s.emitter.defaultConstructor(s.abstract().get()));
  });
  expectFailure(message, [](Session &s, Body &body) {
    body.throwObject(s.emitter.defaultConstructor(s.abstract().get()));
  });
  expectFailure(
      message, [](Session &s, Body &body) { body.newArray(s.abstract().type().get(), s.size(1)); });
  expectFailure(message, [](Session &s, Body &body) {
    body.deleteArray(s.abstract().type().get(), s.null());
  });
  expectFailure(message, [](Session &s, Body &body) {
    body.tryCatch({}, {{s.abstract().type().get(), {}}});
  });
}

TEST(EmitApi, RefusesBadArrays) {
  expectFailure("a handle is null",
                [](Session &s, Body &body) { body.newArray(nullptr, s.size(1)); });
  expectFailure("another context", [](Session &s, Body &body) {
    body.deleteArray(Session(targets[0]).integer, s.null());
  });
  expectFailure("the length is null",
                [](Session &s, Body &body) { body.newArray(s.integer, nullptr); });
  expectFailure("the length has the type i32, not i64",
                [](Session &s, Body &body) { body.newArray(s.integer, body.parameter(0)); });
  expectFailure("the deleted pointer has the type i64",
                [](Session &s, Body &body) { body.deleteArray(s.integer, s.size(1)); });
  expectFailure("cannot hold references", [](Session &s, Body &body) {
    body.newArray(tenon_type_reference(s.integer), s.size(1));
  });
  expectFailure("no object has that type", [](Session &s, Body &body) {
    body.deleteArray(s.builtin(TENON_VOID).get(), s.null());
  });
  expectFailure("no object has that type", [](Session &s, Body &body) {
    body.newArray(tenon_type_array(s.integer, 0), s.size(1));
  });
  expectFailure("'Later'", [](Session &s, Body &body) {
    body.newArray(tenon_type_class(s.declare("Later")), s.size(1));
  });
  expectFailure("'Base' has no default constructor",
                [](Session &s, Body &body) { body.newArray(tenon_type_class(s.base), s.size(1)); });
}

TEST(EmitApi, RefusesOperatorsThatCannotBeUsed) {
  static const auto withOperator = [](Session &s, const char *name, unsigned flags,
                                      const std::vector<Type> &parameters) {
    return s.make(name, [&](Class made) {
      made.addMethod("operator new[]", s.builtin(TENON_VOID).pointer().function(parameters), flags);
    });
  };
  expectFailure("has no usual operator new[]", [](Session &s, Body &body) {
    const Class placed = withOperator(s, "Placed", 0, {s.builtin(TENON_SIZE_T), s.integer});
    body.newArray(placed.type().get(), s.size(1));
  });
  expectFailure("has no usual operator new[]", [](Session &s, Body &body) {
    body.newArray(withOperator(s, "Odd", 0, {Type(s.integer).pointer()}).type().get(), s.size(1));
  });
  expectFailure("is deleted", [](Session &s, Body &body) {
    const Class local = withOperator(s, "Local", TENON_DELETED, {s.builtin(TENON_SIZE_T)});
    body.newArray(local.type().get(), s.size(1));
  });
  expectFailure("cannot call the destroying", [](Session &s, Body &body) {
    const Class owner = s.make("Owner", [&](Class made) {
      const Type nothing = s.builtin(TENON_VOID), tag = s.make("Tag", [](Class) {}).type();
      made.addMethod("operator delete", nothing.function({nothing.pointer()}));
      made.addMethod("operator delete", nothing.function({made.type().pointer(), tag}));
    });
    body.deleteObject(owner.get(), s.null());
  });
  expectFailure("from both 'Left' and 'Right'", [](Session &s, Body &body) {
    const Class both = s.make("Both", [&](Class made) {
      for (const char *name : {"Left", "Right"})
        made.addBase(withOperator(s, name, 0, {s.builtin(TENON_SIZE_T)}));
    });
    body.newArray(both.type().get(), s.size(1));
  });
}

TEST(EmitApi, RefusesBadCopies) {
  expectFailure("'Copied' cannot be copied", [](Session &s, Body &body) {
    body.tryCatch({}, {{s.copiedWith(TENON_DELETED).type().get(), {}}});
  });
  expectFailure("'Copied' cannot be copied", [](Session &s, Body &) {
    s.emitter.copyConstructor(s.copiedWith(TENON_DELETED).get());
  });
  expectFailure("'Later' is incomplete",
                [](Session &s, Body &) { s.emitter.copyConstructor(s.declare("Later")); });
}

TEST(EmitApi, RefusesBadMemberPointers) {
  static const auto toField = [](Session &s) {
    return tenon_type_member_pointer(s.base, s.integer);
  };
  static const auto toMethod = [](Session &s) {
    return tenon_type_member_pointer(s.base, Type(s.integer).function().get());
  };
  expectFailure("not a member pointer",
                [](Session &s, Body &) { s.emitter.nullMemberPointer(s.integer); });
  expectFailure("not a member pointer",
                [](Session &s, Body &body) { body.isMemberPointerSet(s.integer, s.null()); });
  expectFailure("the member pointer has the type",
                [](Session &s, Body &body) { body.isMemberPointerSet(toField(s), s.null()); });
  expectFailure("a handle is null",
                [](Session &s, Body &) { tenon_emit_field_pointer(s.emitter.get(), nullptr); });
  expectFailure("cannot point to 'run'", [](Session &s, Body &) { s.emitter.pointerTo(s.run); });
  expectFailure("cannot point to 'Base::Base'",
                [](Session &s, Body &) { s.emitter.pointerTo(s.makeBase); });
  expectFailure("'Open' is incomplete", [](Session &s, Body &) {
    s.emitter.pointerTo(Class(s.declare("Open")).addField("value", s.integer).get());
  });
  expectFailure("the bit-field 'bits'", [](Session &s, Body &) {
    Field bits;
    s.make("Bits", [&](Class made) { bits = made.addBitField("bits", s.integer, 3); });
    s.emitter.pointerTo(bits.get());
  });
  expectFailure("does not point to a method", [](Session &s, Body &body) {
    body.callMemberPointer(toField(s), s.null(), s.emitter.pointerTo(s.value));
  });
  expectFailure("does not point to a field", [](Session &s, Body &body) {
    body.memberAddress(toMethod(s), s.null(), s.emitter.pointerTo(s.get));
  });
  expectFailure("the address of 'Base' is null", [](Session &s, Body &body) {
    body.memberAddress(toField(s), nullptr, s.emitter.pointerTo(s.value));
  });
  expectFailure("takes 0 arguments, not 1", [](Session &s, Body &body) {
    body.callMemberPointer(toMethod(s), s.null(), s.emitter.pointerTo(s.get), {s.null()});
  });
}

TEST(EmitApi, RefusesBadVariadicReads) {
  expectFailure("'run' is not variadic", [](Session &, Body &body) { body.vaStart(); });
  expectFailure("the list is null", [](Session &s, Body &body) { body.vaArg(nullptr, s.integer); });
  const char *message = "can come through '...'";
  expectFailure(message,
                [](Session &s, Body &body) { body.vaArg(s.null(), s.builtin(TENON_FLOAT).get()); });
  expectFailure(message,
                [](Session &s, Body &body) { body.vaArg(s.null(), s.builtin(TENON_SHORT).get()); });
  expectFailure(message, [](Session &s, Body &body) {
    body.vaArg(s.null(), tenon_type_reference(s.integer));
  });
  expectFailure(message, [](Session &s, Body &body) {
    body.vaArg(s.null(), tenon_type_array(s.integer, 2));
  });
  expectFailure(message,
                [](Session &s, Body &body) { body.vaArg(s.null(), s.copiedWith(0).type().get()); });
}

TEST(EmitApi, RefusesBadStatics) {
  static const auto local = [](Session &s, Type type, const tenon_local_numbers &numbers) {
    return Function(s.run).declareLocal("local", type, numbers).get();
  };
  expectFailure("a handle is null", [](Session &, Body &body) { body.staticLocal(nullptr); });
  expectFailure("'global' is not in a function", [](Session &s, Body &body) {
    body.staticLocal(
        tenon_variable_declare(tenon_name_get(s.context.get(), nullptr, "global"), s.integer, 0));
  });
  expectFailure("'Later'", [](Session &s, Body &body) {
    body.staticLocal(local(s, tenon_type_class(s.declare("Later")), {0, 0, 2}));
  });
  expectFailure("'run::local' needs a constant of 4 bytes", [](Session &s, Body &) {
    s.emitter.setConstant(local(s, s.integer, {0, 0, 2}), s.size(1));
  });
  expectFailure("needs a constant", [](Session &s, Body &body) {
    s.emitter.setConstant(local(s, s.integer, {0, 0, 2}), body.parameter(0));
  });
  expectFailure("the module already has", [](Session &s, Body &body) {
    body.staticLocal(local(s, s.integer, {0, 0, 2}));
    body.staticLocal(local(s, s.integer, {1, 0, 2}));
  });
  expectFailure("cannot be thread-local", [](Session &s, Body &body) {
    const tenon_variable *variable = local(s, s.integer, {0, 0, 2});
    llvm::unwrap<llvm::GlobalVariable>(s.emitter.addressOf(variable))->setThreadLocal(true);
    body.staticLocal(variable);
  });
}

TEST(EmitApi, BothCopiesOfAConstructorShareItsStaticAndItsGuard) {
  Session s(targets[0]);
  const Variable local = Function(s.makeBase).declareLocal("local", s.integer);
  s.emitter.define(s.makeBase, llvm::wrap(&s.builder),
                   [&](Body &body) { body.staticLocal(local.get(), [](Body &) {}); });
  ASSERT_TRUE(s.emitter.finish()) << tenon_error(s.context.get());
  llvm::SmallPtrSet<const llvm::Function *, 2> users;
  for (const llvm::User *user : s.module.getNamedGlobal("_ZGVZN4BaseC1EiE5local")->users())
    users.insert(llvm::cast<llvm::Instruction>(user)->getFunction());
  EXPECT_EQ(users.size(), 2U);
}

TEST(EmitApi, AThunkThatMustBeACopyNeedsItsMethod) {
  Session s(targets[1]);
  const auto addSelf = [](Class owner) {
    owner.addMethod("self", owner.type().pointer().function({}, TENON_VARIADIC), TENON_VIRTUAL);
  };
  const Class first = s.make("First", addSelf);
  const Class second = s.make("Second", [&](Class made) {
    made.addBase(first, TENON_VIRTUAL);
    addSelf(made);
  });
  s.emitter.addressOf(s.emitter.defaultConstructor(second.get()));
  ASSERT_FALSE(s.emitter.finish());
  EXPECT_TRUE(llvm::StringRef(tenon_error(s.context.get())).contains("without its definition"));
}

/// While the library runs a callback, a check that fails there is as one of its own.
void expectBrokenRule(void (*emit)(Session &, Body &)) {
  expectFailure("internal check failed: the test holds", emit);
  EXPECT_FALSE(isUnwindingFromCheck);
}

TEST(EmitApi, ACheckThatFailsInACleanupIsAnError) {
  static const auto fails = [](Body &) { brokenRule("the test holds"); };
  // The cleanup is emitted as its scope ends, and then only for the exception's way out.
  expectBrokenRule([](Session &, Body &body) { body.scope([](Body &in) { in.cleanup(fails); }); });
  expectBrokenRule([](Session &s, Body &body) {
    body.scope([&](Body &inner) {
      inner.cleanup(fails);
      inner.throwScalar(s.integer, inner.parameter(0));
    });
  });
  // The scope that ends here belongs to a call further out than the one that fails.
  expectBrokenRule([](Session &, Body &body) {
    body.scope([](Body &inner) { inner.cleanup([](Body &exit) { exit.scope(fails); }); });
  });
}

TEST(EmitApi, NoCallbackRunsOnceACheckHasFailed) {
  static const auto mustNotRun = [](Body &) { ADD_FAILURE() << "a callback ran"; };
  expectBrokenRule([](Session &s, Body &body) {
    body.cleanup(mustNotRun);
    body.tryCatch(
        [&](Body &inner) {
          inner.cleanup(mustNotRun);
          inner.call(s.run, {inner.parameter(0)});
          brokenRule("the test holds");
        },
        {{nullptr, mustNotRun}});
    EXPECT_FALSE(body.scope(mustNotRun));
  });
}

TEST(EmitApi, DefaultedMoveConstructorMovesItsFields) {
  Session s(targets[0]);
  auto addMoveConstructor = [&](tenon_class *owner, unsigned flags) {
    const tenon_type *source = tenon_type_rvalue_reference(tenon_type_class(owner));
    const tenon_type *nothing = tenon_type_builtin(s.context.get(), TENON_VOID);
    return tenon_class_add_constructor(owner, tenon_type_function(nothing, &source, 1, 0), flags);
  };
  tenon_class *handle = s.declare("Handle");
  addMoveConstructor(handle, 0);
  tenon_class_complete(handle);
  tenon_class *middle = s.declare("Middle");
  tenon_class_add_base(middle, handle, 0);
  tenon_class_complete(middle);
  tenon_class *outer = s.declare("Outer");
  tenon_class_add_field(outer, "middle", tenon_type_class(middle), 0, 0);
  const tenon_function *move = addMoveConstructor(outer, TENON_DEFAULTED);
  tenon_class_complete(outer);

  s.emitter.addressOf(move);
  ASSERT_TRUE(s.emitter.finish()) << tenon_error(s.context.get());
  EXPECT_NE(s.module.getFunction("_ZN6HandleC2EOS_"), nullptr);
  EXPECT_EQ(s.module.getFunction("_ZN6HandleC2ERKS_"), nullptr);
}

TEST(EmitApi, DefaultArgumentsAreNeverGuessed) {
  const auto errorOf = [](const char *target, llvm::function_ref<void(Session &, Class)> use) {
    Session s(target);
    use(s, s.make("Part", [&](Class made) {
      made.addConstructor(s.builtin(TENON_VOID).function());
      made.addConstructor(
          s.builtin(TENON_VOID)
              .function({made.type().qualified(TENON_CONST).reference(), s.integer}),
          0, 1);
    }));
    return std::string(s.emitter.finish() ? "" : tenon_error(s.context.get()));
  };
  const auto copyHolder = [](Session &s, Class part) {
    const Class holder = s.make("Holder", [&](Class made) { made.addField("part", part.type()); });
    s.emitter.addressOf(s.emitter.copyConstructor(holder.get()));
  };
  const auto throwPart = [](Session &s, Class part) {
    s.define([&](Body &body) { body.throwObject(s.emitter.defaultConstructor(part.get())); });
  };
  const auto copyPart = [](Session &s, Class part) {
    s.define([&](Body &body) {
      body.newObject(s.emitter.copyConstructor(part.get()), {s.null(), body.parameter(0)});
    });
  };
  const char *unknown =
      "a constructor of 'Part' must be given all its arguments: their default values are unknown";
  EXPECT_EQ(errorOf("x86_64-linux-gnu", copyHolder), unknown);
  EXPECT_EQ(errorOf("x86_64-pc-windows-msvc", throwPart), unknown);
  EXPECT_EQ(errorOf("x86_64-linux-gnu", throwPart), "");
  EXPECT_EQ(errorOf("x86_64-pc-windows-msvc", copyPart), "");
}

TEST(EmitApi, AClassThatFailedHasNoTypeInfo) {
  Session s(targets[0]);
  const Class failed = s.declare("Failed");
  failed.addField("self", failed.type());
  tenon_emit_type_info(s.emitter.get(), failed.type().get());
  EXPECT_FALSE(s.emitter.finish());
  EXPECT_STREQ(tenon_error(s.context.get()), "'Failed' cannot hold itself: that is a cycle");
}

TEST(EmitApi, SixteenBytesAreOverAlignedOn32BitWindows) {
  Session s("i686-pc-windows-msvc");
  tenon_class *wide = s.declare("Wide");
  tenon_class_add_field(wide, "value", s.integer, 16, 0);
  tenon_class_complete(wide);
  s.define([&](Body &body) { body.newObject(s.emitter.defaultConstructor(wide)); });
  ASSERT_TRUE(s.emitter.finish()) << tenon_error(s.context.get());
  EXPECT_NE(s.module.getFunction("??2@YAPAXIW4align_val_t@std@@@Z"), nullptr);
}

TEST(EmitApi, DefaultedMoveConstructorCopiesAConstField) {
  Session s(targets[0]);
  auto addConstructor = [&](tenon_class *owner, const tenon_type *source, unsigned flags) {
    const tenon_type *nothing = tenon_type_builtin(s.context.get(), TENON_VOID);
    return tenon_class_add_constructor(owner, tenon_type_function(nothing, &source, 1, 0), flags);
  };
  tenon_class *part = s.declare("A");
  const tenon_type *constant = tenon_type_qualified(tenon_type_class(part), TENON_CONST);
  addConstructor(part, tenon_type_reference(constant), 0);
  addConstructor(part, tenon_type_reference(tenon_type_class(part)), 0);
  addConstructor(part, tenon_type_rvalue_reference(tenon_type_class(part)), 0);
  tenon_class_complete(part);
  tenon_class *outer = s.declare("Outer");
  tenon_class_add_field(outer, "part", constant, 0, 0);
  const tenon_function *move =
      addConstructor(outer, tenon_type_rvalue_reference(tenon_type_class(outer)), TENON_DEFAULTED);
  tenon_class_complete(outer);

  s.emitter.addressOf(move);
  ASSERT_TRUE(s.emitter.finish()) << tenon_error(s.context.get());
  EXPECT_NE(s.module.getFunction("_ZN1AC1ERKS_"), nullptr);
}

TEST(EmitApi, AnAtomicClassGoesByItsAddress) {
  for (const char *target : targets) {
    Session s(target);
    tenon_class *box = s.declare("Box");
    tenon_class_add_field(box, "value", s.integer, 0, 0);
    tenon_class_complete(box);
    const tenon_type *atomic = tenon_type_atomic(tenon_type_class(box));
    const tenon_function *pass =
        tenon_function_declare(tenon_name_get(s.context.get(), nullptr, "pass"),
                               tenon_type_function(atomic, &atomic, 1, 0), 0);
    s.emitter.define(pass, llvm::wrap(&s.builder),
                     [&](Body &body) { body.returnWith(body.call(pass, {body.parameter(0)})); });
    ASSERT_TRUE(s.emitter.finish()) << tenon_error(s.context.get());
    EXPECT_FALSE(llvm::verifyModule(s.module, &llvm::errs()));
  }
}

TEST(EmitApi, OwnCallsJoinTheirFuncletWhoeverSetThePersonality) {
  Session s(targets[1]);
  auto *own = llvm::cast<llvm::Function>(
      s.module.getOrInsertFunction("own", s.builder.getVoidTy()).getCallee());
  llvm::FunctionCallee personality = s.module.getOrInsertFunction(
      "__CxxFrameHandler3", llvm::FunctionType::get(s.builder.getInt32Ty(), true));
  own->setPersonalityFn(llvm::cast<llvm::Constant>(personality.getCallee()));
  s.builder.SetInsertPoint(llvm::BasicBlock::Create(s.llvm, "", own));
  s.emitter.emitInline(llvm::wrap(&s.builder), [&](Body &body) {
    body.tryCatch([&](Body &inner) { inner.call(s.run, {llvm::wrap(s.builder.getInt32(0))}); },
                  {{nullptr, [&](Body &) { s.builder.CreateCall(own); }}});
  });
  s.builder.CreateRetVoid();
  ASSERT_TRUE(s.emitter.finish()) << tenon_error(s.context.get());
  EXPECT_TRUE(llvm::cast<llvm::CallInst>(own->user_back())->hasOperandBundles());
}

TEST(EmitApi, RefusesAModuleForAnotherTarget) {
  Session session(targets[0]);
  llvm::Module other("other", session.llvm);
  other.setTargetTriple(llvm::Triple(targets[1]));
  EXPECT_EQ(tenon_emitter_create(session.context.get(), llvm::wrap(&other)), nullptr);
  EXPECT_FALSE(tenon_emitter_finish(nullptr));
  EXPECT_EQ(tenon_body_this(nullptr), nullptr);
}

TEST(EmitApi, SeparateContextsWorkInSeparateThreads) {
  auto emit = [](const char *target) {
    Session s(target);
    s.define([&](Body &body) {
      body.returnWith(body.callMethod(s.get, body.newObject(s.makeBase, {body.parameter(0)})));
    });
    EXPECT_TRUE(s.emitter.finish());
    EXPECT_FALSE(llvm::verifyModule(s.module, &llvm::errs()));
  };
  std::vector<std::jthread> threads;
  for (const char *target : {targets[0], targets[1], targets[0], targets[1]})
    threads.emplace_back(emit, target);
}

} // namespace
} // namespace tenon
