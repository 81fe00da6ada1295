// A front end without Clang gets tables and RTTI from the model and a handful of names.
#include "abi/layout/microsoft_tables.h"
#include "abi/layout/record_layout.h"
#include "emit/itanium/casts.h"
#include "emit/itanium/vtables.h"
#include "emit/microsoft/vftables.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Verifier.h"

#include <gtest/gtest.h>

namespace tenon::emit {
namespace {

const abi::Record &recordOf(TypeHandle type) {
  return *static_cast<const abi::Record *>(type);
}

template <typename Interface> class PlainNames : public Interface {
public:
  std::string functionName(const SlotFunction &function) override {
    return function.method->parent->name + (function.thunk.isEmpty() ? ".run" : ".thunk");
  }
  SymbolTraits tableTraits(const abi::Record &) override { return {}; }
  bool tablesHaveTypeInfo() override { return true; }
  TypeHandle typeOf(const abi::Record &record) override { return &record; }
  std::string typeInfoName(TypeHandle type) override { return recordOf(type).name + ".type"; }
  std::string decoratedName(TypeHandle type) override { return recordOf(type).name; }
  SymbolTraits typeInfoTraits(TypeHandle) override { return {}; }
};

class ItaniumNames : public PlainNames<itanium::Symbols> {
  std::string vtableName(const abi::Record &record) override { return record.name + ".vtable"; }
  std::string vttName(const abi::Record &record) override { return record.name + ".vtt"; }
  std::string constructionVtableName(const abi::Record &record, abi::Subobject base) override {
    return base.record->name + ".in." + record.name;
  }
  itanium::TypeShape shapeOf(TypeHandle type) override {
    return {.kind = itanium::TypeShape::Kind::Class, .record = &recordOf(type)};
  }
};

class MicrosoftNames : public PlainNames<microsoft::Symbols> {
  std::string vftableName(const abi::Record &record, const abi::TablePointer &) override {
    return record.name + ".vftable";
  }
  std::string vbtableName(const abi::Record &record, const abi::TablePointer &) override {
    return record.name + ".vbtable";
  }
  std::string locatorName(const abi::Record &record, const abi::TablePointer &) override {
    return record.name + ".locator";
  }
  std::string hierarchyName(const abi::Record &record) override {
    return record.name + ".hierarchy";
  }
  std::string baseArrayName(const abi::Record &record) override { return record.name + ".bases"; }
  std::string baseDescriptorName(const microsoft::BasePlacement &base) override {
    return base.record->name + ".at." + std::to_string(base.vbtableOffset);
  }
};

/// struct Base { virtual void run(); int n; };
/// struct Derived : virtual Base { Derived(); void run() override; };
struct Hierarchy {
  explicit Hierarchy(const abi::Target &target) : model(target) {
    base.facts = derived.facts = {.isCxx = true, .isPod = false, .declaresStructor = true};
    base.fields = {{.type = &model.integerType(32, true)}};
    base.methods.resize(1);
    EXPECT_FALSE(abi::layOut(model, base));
    derived.bases = {{.record = &base, .isVirtual = true}};
    derived.methods = {{.overrides = {&base.methods.front()}}};
    EXPECT_FALSE(abi::layOut(model, derived));
  }

  bool defines(llvm::StringRef name) const {
    const llvm::GlobalValue *global = ir.getNamedValue(name);
    return global && !global->isDeclaration();
  }

  abi::Model model;
  abi::Record &base = model.declareRecord("Base");
  abi::Record &derived = model.declareRecord("Derived");
  llvm::LLVMContext context;
  llvm::Module ir{"test", context};
  ModuleBuilder module{ir, model};
};

TEST(ClassTables, ItaniumReportsTheMethodAndItsThunk) {
  Hierarchy classes(abi::Target::x86_64Linux());
  ItaniumNames names;
  auto types = itanium::createRuntimeTypes(classes.module, names);
  auto tables = itanium::createVirtualTables(classes.module, names, *types);

  VirtualTables::Pointers pointers = tables->pointersOf(classes.derived);
  ASSERT_EQ(pointers.size(), 2U);
  EXPECT_EQ(pointers[1].first, 8U);
  EXPECT_TRUE(tables->definePending());
  EXPECT_TRUE(types->definePending());
  EXPECT_FALSE(tables->definePending());

  for (const char *name : {"Derived.vtable", "Derived.vtt", "Derived.type", "Base.type"})
    EXPECT_TRUE(classes.defines(name)) << name;
  const std::vector<SlotFunction> &needed = classes.module.get<NeededFunctions>().queue;
  ASSERT_EQ(needed.size(), 2U);
  EXPECT_TRUE(needed[0].thunk.isEmpty());
  EXPECT_EQ(needed[1].thunk.thisAdjustment.vcallOffsetOffset, -24);
  EXPECT_FALSE(llvm::verifyModule(classes.ir, &llvm::errs()));
}

TEST(ClassTables, MicrosoftReportsTheVtordispThunk) {
  Hierarchy classes(abi::Target::x86_64Windows());
  MicrosoftNames names;
  auto tables = microsoft::createVirtualTables(classes.module, names);

  VirtualTables::Pointers pointers = tables->pointersOf(classes.derived);
  ASSERT_EQ(pointers.size(), 2U);
  EXPECT_EQ(pointers[0].second->getName(), "Derived.vbtable");
  EXPECT_EQ(pointers[1].first, 16U);
  EXPECT_TRUE(tables->definePending());

  for (const char *name : {"Derived.vftable", "Derived.locator", "Base.at.4", "Base.hierarchy"})
    EXPECT_TRUE(classes.defines(name)) << name;
  const std::vector<SlotFunction> &needed = classes.module.get<NeededFunctions>().queue;
  ASSERT_EQ(needed.size(), 1U);
  EXPECT_EQ(needed[0].thunk.thisAdjustment.vtordispOffset, -4);
  EXPECT_FALSE(llvm::verifyModule(classes.ir, &llvm::errs()));
}

} // namespace
} // namespace tenon::emit
