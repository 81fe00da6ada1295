// Microsoft vftables and vbtables, and the hidden fields that constructors set.
#include "emit/microsoft/topics.h"

#include "abi/layout/microsoft_tables.h"
#include "emit/cxx/dispatch.h"
#include "emit/cxx/table_access.h"
#include "emit/cxx/table_types.h"
#include "emit/microsoft/rtti.h"

namespace tenon::emit::microsoft {

namespace {

/// While a base is built or destroyed, its vftables are in use, and their thunks assume the layout
/// of a complete object of that base. The vtordisp says how far the virtual base really is from
/// that place.
void storeVtordisps(FunctionBuilder &function, Address object, const abi::Record &record) {
  llvm::IRBuilder<> &builder = function.builder;
  for (const abi::VirtualBase &base : record.layout.virtualBases) {
    if (!base.hasVtordisp)
      continue;
    llvm::Value *offset =
        cxxAbiOf(function.module)
            .dispatch->virtualBaseOffset(function, object.pointer, record, *base.record);
    llvm::Value *displacement =
        builder.CreateSub(offset, llvm::ConstantInt::get(offset->getType(), base.offset));
    Address start = {builder.CreateInBoundsPtrAdd(object.pointer, offset), object.alignment};
    Address vtordisp = start.offsetBy(builder, -abi::vtordispSize);
    vtordisp.store(builder, builder.CreateTrunc(displacement, builder.getInt32Ty()));
  }
}

class Vftables final : public VirtualTables {
public:
  Vftables(ModuleBuilder &module, Symbols &symbols) : module_(module), symbols_(symbols) {}

  Pointers pointersOf(const abi::Record &record) override {
    Pointers pointers;
    for (const abi::Vftable &table : abi::vftablesOf(module_.model, record))
      pointers.emplace_back(table.pointer.offset, vftableOf(record, table).symbol);
    pointers.append(pointersSetFirst(record));
    llvm::sort(pointers, llvm::less_first());
    return pointers;
  }

  Pointers pointersSetFirst(const abi::Record &record) override {
    Pointers pointers;
    for (const abi::Vbtable &table : abi::vbtablesOf(module_.model, record))
      pointers.emplace_back(table.pointer.offset, vbtableOf(record, table));
    return pointers;
  }

  llvm::SmallVector<uint64_t, 2> placesSetFirst(const abi::Record &record) override {
    llvm::SmallVector<uint64_t, 2> places;
    for (const abi::Vbtable &table : abi::vbtablesOf(module_.model, record))
      if (!table.pointer.virtualBase)
        places.push_back(table.pointer.offset);
    llvm::sort(places);
    return places;
  }

  void setDynamicType(FunctionBuilder &function, const StructorFrame &frame) override {
    const abi::Record &record = *frame.record;
    const Address object = frame.object;
    if (!record.facts.isNoVtable) {
      for (const abi::Vftable &table : abi::vftablesOf(module_.model, record)) {
        Address vfptr = locateInObject(function, object, record, table.pointer.virtualBase,
                                       table.pointer.nonVirtualOffset);
        storeTablePointer(function, vftableOf(record, table).symbol, vfptr);
      }
    }
    storeVtordisps(function, object, record);
  }

  /// A base is never the most derived class.
  HiddenArgument hiddenArgumentForBase(FunctionBuilder &function, const StructorFrame &,
                                       abi::Subobject) override {
    return MostDerivedFlag{function.builder.getInt32(0)};
  }

private:
  /// With RTTI, the symbol names the second entry of the storage, after the locator.
  struct Table {
    llvm::GlobalVariable *storage = nullptr;
    llvm::GlobalValue *symbol = nullptr;
  };

  void define(const abi::Record &record) override {
    for (const abi::Vftable &table : abi::vftablesOf(module_.model, record))
      defineVftable(record, table);
    if (!llvm::GlobalValue::isDiscardableIfUnused(symbols_.tableTraits(record).linkage))
      for (const abi::Vbtable &table : abi::vbtablesOf(module_.model, record))
        vbtableOf(record, table);
  }

  Table vftableOf(const abi::Record &record, const abi::Vftable &plan) {
    Table &table = vftables_[&plan];
    if (table.symbol)
      return table;
    require(record);
    std::string name = symbols_.vftableName(record, plan.pointer);
    if (!symbols_.tablesHaveTypeInfo()) {
      table.symbol = table.storage = &declareClassData(module_, name);
      return table;
    }
    auto *type = llvm::ArrayType::get(module_.pointerType(), plan.slots.size() + 1);
    table.storage = new llvm::GlobalVariable(module_.ir, type, true,
                                             llvm::GlobalValue::ExternalLinkage, nullptr);
    llvm::Constant *firstSlot = llvm::ConstantExpr::getInBoundsGetElementPtr(
        module_.pointerType(), table.storage, llvm::ConstantInt::get(module_.sizeType(), 1));
    table.symbol = llvm::GlobalAlias::create(
        module_.pointerType(), 0, llvm::GlobalValue::ExternalLinkage, name, firstSlot, &module_.ir);
    return table;
  }

  void defineVftable(const abi::Record &record, const abi::Vftable &plan) {
    llvm::SmallVector<llvm::Constant *, 16> entries;
    if (symbols_.tablesHaveTypeInfo())
      entries.push_back(completeObjectLocator(module_, symbols_, record, plan.pointer));
    for (const abi::VftableSlot &slot : plan.slots)
      entries.push_back(slotValue(module_, functionIn(module_, slot)));
    llvm::Constant *value = llvm::ConstantArray::get(
        llvm::ArrayType::get(module_.pointerType(), entries.size()), entries);

    auto [storage, symbol] = vftableOf(record, plan);
    SymbolTraits traits = symbols_.tableTraits(record);
    storage->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    symbol->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    describeVftable(module_, *storage, symbol == storage ? 0 : module_.model.target().pointerSize,
                    record, plan.pointer);
    if (symbol == storage) {
      defineClassData(*storage, value, traits);
      return;
    }

    defineClassData(*storage, value, {.linkage = llvm::GlobalValue::PrivateLinkage});
    if (llvm::GlobalValue::isLocalLinkage(traits.linkage)) {
      symbol->setLinkage(traits.linkage);
      return;
    }
    // The largest copy wins, so that a unit built without RTTI does not take the locator away.
    llvm::Comdat *comdat = module_.ir.getOrInsertComdat(symbol->getName());
    comdat->setSelectionKind(llvm::Comdat::Largest);
    storage->setComdat(comdat);
    if (traits.isExported)
      symbol->setDLLStorageClass(llvm::GlobalValue::DLLExportStorageClass);
  }

  llvm::Constant *vbtableOf(const abi::Record &record, const abi::Vbtable &plan) {
    llvm::GlobalVariable &global =
        declareClassData(module_, symbols_.vbtableName(record, plan.pointer));
    if (global.isDeclaration()) {
      defineClassData(global, llvm::ConstantDataArray::get(module_.context, plan.entries),
                      symbols_.tableTraits(record));
      global.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    }
    return &global;
  }

  ModuleBuilder &module_;
  Symbols &symbols_;
  llvm::DenseMap<const abi::Vftable *, Table> vftables_;
};

} // namespace

std::unique_ptr<VirtualTables> createVirtualTables(ModuleBuilder &module, Symbols &symbols) {
  return std::make_unique<Vftables>(module, symbols);
}

} // namespace tenon::emit::microsoft
