// Itanium vtables, construction vtables and VTTs.
#include "emit/itanium/topics.h"

#include "abi/layout/itanium_tables.h"
#include "emit/cxx/dispatch.h"
#include "emit/cxx/table_access.h"
#include "emit/cxx/table_types.h"

namespace tenon::emit::itanium {

namespace {

/// A group of tables is one array of pointers.
class Vtables final : public VirtualTables {
public:
  Vtables(ModuleBuilder &module, Symbols &symbols, RuntimeTypes &types)
      : module_(module), symbols_(symbols), types_(types) {}

  Pointers pointersOf(const abi::Record &record) override {
    Pointers pointers;
    const abi::VtableGroup &group = abi::vtableGroupOf(module_.model, record);
    for (const abi::Vptr &vptr : group.vptrs)
      pointers.emplace_back(vptr.subobject.offset,
                            addressIn(vtableOf(record), group, vptr.addressPoint));
    return pointers;
  }

  Pointers pointersSetFirst(const abi::Record &) override { return {}; }
  llvm::SmallVector<uint64_t, 2> placesSetFirst(const abi::Record &) override { return {}; }

  void setDynamicType(FunctionBuilder &function, const StructorFrame &frame) override {
    const abi::Record &record = *frame.record;
    const Address object = frame.object;
    const Vtt *vtt = frame.hidden.as<Vtt>();
    if (!vtt) {
      for (auto [offset, table] : pointersOf(record))
        storeTablePointer(function, table,
                          object.offsetBy(function.builder, static_cast<int64_t>(offset)));
      return;
    }
    // The first vptr is the class's own, through which the virtual bases are then found.
    for (const abi::VttVptr &vptr : abi::vttOf(module_.model, record).vptrs) {
      llvm::Value *table = vptr.index ? loadTableEntry(function, module_.pointerType(),
                                                       vtt->pointer, bytesOf(*vptr.index))
                                      : ownAddressPoint(record, vptr.subobject.offset);
      storeTablePointer(
          function, table,
          locateInObject(function, object, record, vptr.virtualBase, vptr.nonVirtualOffset));
    }
  }

  HiddenArgument hiddenArgumentForBase(FunctionBuilder &function, const StructorFrame &frame,
                                       abi::Subobject base) override {
    const Vtt *received = frame.hidden.as<Vtt>();
    const Vtt whole = received ? *received : Vtt{&vttOf(*frame.record)};
    if (base.record == frame.record)
      return whole;
    const uint32_t index = abi::vttOf(module_.model, *frame.record).subVttIndex(base);
    return Vtt{function.builder.CreateInBoundsPtrAdd(whole.pointer, bytesOf(index))};
  }

private:
  void define(const abi::Record &record) override {
    SymbolTraits traits = symbols_.tableTraits(record);
    bool hasVtt = !record.layout.virtualBases.empty();
    if (traits.isDefinedHere) {
      defineGroup(vtableOf(record), abi::vtableGroupOf(module_.model, record), record, traits);
      if (hasVtt)
        defineVtt(record, traits);
      return;
    }
    vtableOf(record).setVisibility(traits.visibility);
    if (hasVtt)
      vttOf(record).setVisibility(traits.visibility);
  }

  llvm::GlobalVariable &vtableOf(const abi::Record &record) {
    llvm::GlobalVariable *&vtable = vtables_[&record];
    if (!vtable) {
      vtable = &declareClassData(module_, symbols_.vtableName(record));
      require(record);
    }
    return *vtable;
  }

  llvm::GlobalVariable &vttOf(const abi::Record &record) {
    require(record);
    return declareClassData(module_, symbols_.vttName(record));
  }

  llvm::Constant *bytesOf(uint64_t entries) const {
    return llvm::ConstantInt::get(module_.sizeType(), entries * module_.model.target().pointerSize);
  }

  llvm::Constant *addressIn(llvm::GlobalVariable &global, const abi::VtableGroup &group,
                            abi::AddressPoint point) const {
    uint64_t index = point.entry;
    for (uint32_t table = 0; table < point.table; ++table)
      index += group.tables[table].size();
    return llvm::ConstantExpr::getInBoundsGetElementPtr(llvm::Type::getInt8Ty(module_.context),
                                                        &global, bytesOf(index));
  }

  llvm::Constant *ownAddressPoint(const abi::Record &record, uint64_t vptrOffset) {
    const abi::VtableGroup &group = abi::vtableGroupOf(module_.model, record);
    return addressIn(vtableOf(record), group, group.addressPointAt(vptrOffset));
  }

  llvm::Constant *valueOf(const abi::VtableEntry &entry, const abi::Record &record) {
    using Kind = abi::VtableEntry::Kind;
    switch (entry.kind) {
    case Kind::VcallOffset:
    case Kind::VbaseOffset:
    case Kind::OffsetToTop:
      return llvm::ConstantExpr::getIntToPtr(
          llvm::ConstantInt::getSigned(module_.sizeType(), entry.offset), module_.pointerType());
    case Kind::TypeInfo:
      if (symbols_.tablesHaveTypeInfo())
        return types_.typeInfo(symbols_.typeOf(record));
      break;
    case Kind::Method:
    case Kind::CompleteDestructor:
    case Kind::DeletingDestructor:
      return slotValue(module_, functionIn(entry));
    case Kind::Unused:
      break;
    }
    return llvm::ConstantPointerNull::get(module_.pointerType());
  }

  void defineTable(llvm::GlobalVariable &global, llvm::ArrayRef<llvm::Constant *> entries,
                   const SymbolTraits &traits) const {
    auto *type = llvm::ArrayType::get(module_.pointerType(), entries.size());
    defineClassData(global, llvm::ConstantArray::get(type, entries), traits);
    global.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  }

  void defineGroup(llvm::GlobalVariable &global, const abi::VtableGroup &group,
                   const abi::Record &complete, const SymbolTraits &traits) {
    llvm::SmallVector<llvm::Constant *, 32> entries;
    for (const std::vector<abi::VtableEntry> &table : group.tables)
      for (const abi::VtableEntry &entry : table)
        entries.push_back(valueOf(entry, *group.record));
    defineTable(global, entries, traits);
    describeVtableGroup(module_, global, group, complete);
  }

  void defineVtt(const abi::Record &record, const SymbolTraits &traits) {
    const abi::Vtt &vtt = abi::vttOf(module_.model, record);
    llvm::SmallVector<llvm::Constant *, 16> entries(vtt.size);
    const auto pointInto = [&](llvm::GlobalVariable &global, const abi::VtableGroup &group) {
      for (const auto [index, point] : abi::vttEntriesInto(module_.model, record, group))
        entries[index] = addressIn(global, group, point);
    };
    pointInto(vtableOf(record), abi::vtableGroupOf(module_.model, record));
    for (const abi::SubVtt &subVtt : vtt.subVtts) {
      const abi::VtableGroup group = abi::planConstructionGroup(module_.model, record, subVtt);
      llvm::GlobalVariable &global =
          declareClassData(module_, symbols_.constructionVtableName(record, subVtt.base));
      defineGroup(global, group, record, traits);
      pointInto(global, group);
    }
    check(!llvm::is_contained(entries, nullptr), "every entry of a VTT points into some group");
    defineTable(vttOf(record), entries, traits);
    // GCC puts its VTT in the vtable's group, which the linker drops if it keeps our vtable.
    if (vttOf(record).hasLinkOnceODRLinkage())
      vttOf(record).setLinkage(llvm::GlobalValue::WeakODRLinkage);
  }

  ModuleBuilder &module_;
  Symbols &symbols_;
  RuntimeTypes &types_;
  llvm::DenseMap<const abi::Record *, llvm::GlobalVariable *> vtables_;
};

} // namespace

std::unique_ptr<VirtualTables> createVirtualTables(ModuleBuilder &module, Symbols &symbols,
                                                   RuntimeTypes &types) {
  return std::make_unique<Vtables>(module, symbols, types);
}

} // namespace tenon::emit::itanium
