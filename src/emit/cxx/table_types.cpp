// Tells the link-time optimiser which classes each virtual table serves.
#include "emit/cxx/table_types.h"

#include "emit/cxx/table_access.h"

#include "llvm/ADT/SetVector.h"

namespace tenon::emit {
namespace {

using Reach = TableTypes::Reach;
using TypeAtOffset = std::pair<uint64_t, llvm::Metadata *>;

/// A table can be reached through any of the classes in `graph`.
void attachTypes(TableTypes &types, llvm::GlobalVariable &global, const abi::SubobjectGraph &graph,
                 llvm::ArrayRef<TypeAtOffset> served) {
  for (const auto &[offset, name] : served)
    global.addTypeMetadata(offset, name);
  if (types.calls == TableTypes::Calls::Plain)
    return;
  Reach widest = Reach::Unit;
  for (const abi::SubobjectNode &node : graph.nodes())
    if (node.record->layout.isDynamic())
      widest = std::min(widest, types.reachOf(*node.record));
  if (widest >= Reach::LinkedFile)
    global.setVCallVisibilityMetadata(widest == Reach::Unit
                                          ? llvm::GlobalObject::VCallVisibilityTranslationUnit
                                          : llvm::GlobalObject::VCallVisibilityLinkageUnit);
}

/// Only the load counts. Nothing here acts on the answer about the table's type.
llvm::Value *loadNamedSlot(FunctionBuilder &function, llvm::Value *table, uint64_t offset,
                           llvm::Metadata *name) {
  llvm::IRBuilder<> &builder = function.builder;
  llvm::Value *both = builder.CreateIntrinsic(
      llvm::Intrinsic::type_checked_load,
      {table, builder.getInt32(offset), llvm::MetadataAsValue::get(function.module.context, name)});
  return builder.CreateExtractValue(both, 0);
}

} // namespace

void describeVtableGroup(ModuleBuilder &module, llvm::GlobalVariable &global,
                         const abi::VtableGroup &group, const abi::Record &complete) {
  TableTypes *types = module.get<TableTyping>().types.get();
  if (!types)
    return;
  const uint64_t entrySize = module.model.target().pointerSize;
  llvm::SmallDenseMap<uint64_t, uint64_t> addressPoints;
  llvm::SmallVector<std::pair<uint64_t, const abi::Method *>> methods;
  uint64_t start = 0;
  for (const auto &[table, vptr] : llvm::zip_equal(group.tables, group.vptrs)) {
    addressPoints[vptr.subobject.offset] = (start + vptr.addressPoint.entry) * entrySize;
    for (const abi::VtableEntry &entry : table) {
      if (entry.kind == abi::VtableEntry::Kind::Method)
        methods.emplace_back(start * entrySize, entry.method);
      ++start;
    }
  }

  const abi::SubobjectGraph graph({group.record, group.offset}, complete);
  llvm::SetVector<TypeAtOffset> served;
  for (const abi::SubobjectNode &node : graph.nodes()) {
    const auto point = addressPoints.find(node.offset);
    if (!node.record->layout.isDynamic() || point == addressPoints.end())
      continue;
    served.insert({point->second, types->nameOf(*node.record)});
    // A pointer to a member of any base can be converted to reach any slot.
    if (types->calls == TableTypes::Calls::NameSlot)
      for (const auto &[offset, method] : methods)
        for (llvm::Metadata *name : types->namesOfPointersTo(*node.record, *method))
          served.insert({offset, name});
  }
  attachTypes(*types, global, graph, served.getArrayRef());
}

void describeVftable(ModuleBuilder &module, llvm::GlobalVariable &global, uint64_t start,
                     const abi::Record &record, const abi::TablePointer &vfptr) {
  TableTypes *types = module.get<TableTyping>().types.get();
  if (!types)
    return;
  const abi::SubobjectGraph graph(record);
  llvm::SetVector<TypeAtOffset> served;
  for (const abi::SubobjectNode &node : graph.nodes())
    if (node.offset == vfptr.offset && node.record->layout.hasExtendableVfptr())
      served.insert({start, types->nameOf(*node.record)});
  attachTypes(*types, global, graph, served.getArrayRef());
}

llvm::Value *loadMethodOf(FunctionBuilder &function, llvm::Value *object, const abi::Record &record,
                          uint64_t index) {
  TableTypes *types = function.module.get<TableTyping>().types.get();
  const Reach reach =
      types && types->calls != TableTypes::Calls::Plain ? types->reachOf(record) : Reach::Anywhere;
  if (reach == Reach::Anywhere)
    return loadVirtualFunction(function, object, index);
  llvm::Value *table = loadTablePointer(function, object);
  const uint64_t offset = index * function.module.model.target().pointerSize;
  const bool isOpen = reach == Reach::AnywhereUnlessLinkerDenies;
  if (!isOpen && types->calls == TableTypes::Calls::NameSlot)
    return loadNamedSlot(function, table, offset, types->nameOf(record));
  llvm::IRBuilder<> &builder = function.builder;
  builder.CreateAssumption(builder.CreateIntrinsic(
      isOpen ? llvm::Intrinsic::public_type_test : llvm::Intrinsic::type_test,
      {table, llvm::MetadataAsValue::get(function.module.context, types->nameOf(record))}));
  return loadTableEntry(function, builder.getPtrTy(), table, function.module.sizeConstant(offset));
}

llvm::Value *loadMethodThrough(FunctionBuilder &function, llvm::Value *table, llvm::Value *offset,
                               llvm::Metadata *name) {
  if (!name)
    return loadTableEntry(function, function.builder.getPtrTy(), table, offset);
  return loadNamedSlot(function, function.builder.CreateInBoundsPtrAdd(table, offset), 0, name);
}

} // namespace tenon::emit
