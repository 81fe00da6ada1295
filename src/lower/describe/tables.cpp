// Describing the virtual tables that an object points to.
#include "abi/layout/itanium_tables.h"
#include "abi/layout/microsoft_tables.h"
#include "emit/cxx/abi.h"
#include "lower/describe/describer.h"
#include "lower/symbols/class_symbols.h"
#include "lower/types/records.h"
#include "lower/types/types.h"
#include "llvm/IR/Mangler.h"

namespace tenon::lower {
namespace {

using EntryKind = described::TableEntry::Kind;

described::TableEntry describeSlot(Describer &describer, const emit::SlotFunction &slot) {
  described::TableEntry entry{EntryKind::Method};
  if (slot.method->isDestructor)
    entry.kind = slot.variant >= abi::Variant::Deleting ? EntryKind::DeletingDestructor
                                                        : EntryKind::CompleteDestructor;
  entry.function = describer.idOf(declOf(*slot.method));
  const emit::ModuleBuilder &module = describer.unit.module;
  if (const llvm::StringRef handler = emit::handlerInSlotOf(module, *slot.method);
      !handler.empty()) {
    llvm::raw_string_ostream out(entry.symbol);
    llvm::Mangler::getNameWithPrefix(out, handler, module.ir.getDataLayout());
    return entry;
  }
  entry.symbol =
      llvm::GlobalValue::dropLLVMManglingEscape(emit::cxxAbiOf(module).symbols->functionName(slot));
  entry.thisAdjustment = slot.thunk.thisAdjustment;
  entry.returnAdjustment = slot.thunk.returnAdjustment;
  return entry;
}

described::TableEntry describeItaniumEntry(Describer &describer, const abi::VtableEntry &entry,
                                           const std::string &typeInfo) {
  using Kind = abi::VtableEntry::Kind;
  switch (entry.kind) {
  case Kind::VcallOffset:
    return {EntryKind::VcallOffset, entry.offset};
  case Kind::VbaseOffset:
    return {EntryKind::VbaseOffset, entry.offset};
  case Kind::OffsetToTop:
    return {EntryKind::OffsetToTop, entry.offset};
  case Kind::TypeInfo:
    return {.kind = EntryKind::TypeInfo, .symbol = typeInfo};
  case Kind::Unused:
    return {};
  default:
    return describeSlot(describer, emit::functionIn(entry));
  }
}

/// Under the Itanium ABI, whoever has the key function or the explicit instantiation has the
/// tables.
bool hasTablesInLibrary(const clang::CXXRecordDecl *decl) {
  if (decl->getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration)
    return true;
  const clang::CXXMethodDecl *key = decl->getASTContext().getCurrentKeyFunction(decl);
  return key && decl->isExternallyVisible() && !isCompiledByPrograms(key);
}

void describeItaniumTables(Describer &describer, described::Record &record,
                           const abi::Record &model) {
  auto &symbols =
      static_cast<emit::itanium::Symbols &>(*emit::cxxAbiOf(describer.unit.module).symbols);
  const abi::VtableGroup &group = abi::vtableGroupOf(describer.unit.module.model, model);
  const std::string symbol = symbols.vtableName(model);
  const std::string typeInfo =
      symbols.tablesHaveTypeInfo() ? symbols.typeInfoName(symbols.typeOf(model)) : "";
  for (const auto [entries, vptr] : llvm::zip_equal(group.tables, group.vptrs)) {
    described::Table table{described::Table::Kind::Vtable, symbol, vptr.subobject.offset,
                           describer.idOf(declOf(*vptr.subobject.record)), vptr.addressPoint.entry};
    for (const abi::VtableEntry &entry : entries)
      table.entries.push_back(describeItaniumEntry(describer, entry, typeInfo));
    record.tables.push_back(std::move(table));
  }
  if (record.isForeign || !hasTablesInLibrary(classOf(model)))
    return;
  record.symbols.push_back(symbol);
  if (!typeInfo.empty())
    record.symbols.push_back(typeInfo);
  if (!model.layout.virtualBases.empty())
    record.symbols.push_back(symbols.vttName(model));
}

void describeMicrosoftTables(Describer &describer, described::Record &record,
                             const abi::Record &model) {
  auto &symbols =
      static_cast<emit::microsoft::Symbols &>(*emit::cxxAbiOf(describer.unit.module).symbols);
  abi::Model &plans = describer.unit.module.model;
  for (const abi::Vftable &plan : abi::vftablesOf(plans, model)) {
    described::Table table{described::Table::Kind::Vftable,
                           symbols.vftableName(model, plan.pointer), plan.pointer.offset,
                           describer.idOf(declOf(*plan.pointer.introducer))};
    if (symbols.tablesHaveTypeInfo()) {
      table.entries.push_back(
          {.kind = EntryKind::TypeInfo, .symbol = symbols.locatorName(model, plan.pointer)});
      table.addressPoint = 1;
    }
    for (const abi::VftableSlot &slot : plan.slots)
      table.entries.push_back(
          describeSlot(describer, emit::functionIn(describer.unit.module, slot)));
    record.tables.push_back(std::move(table));
  }
  for (const abi::Vbtable &plan : abi::vbtablesOf(plans, model)) {
    described::Table table{described::Table::Kind::Vbtable,
                           symbols.vbtableName(model, plan.pointer), plan.pointer.offset,
                           describer.idOf(declOf(*plan.pointer.introducer))};
    for (const int32_t offset : plan.entries)
      table.entries.push_back(
          {table.entries.empty() ? EntryKind::OffsetToTop : EntryKind::VbaseOffset, offset});
    record.tables.push_back(std::move(table));
  }
  llvm::sort(record.tables, [](const described::Table &left, const described::Table &right) {
    return left.pointerOffset < right.pointerOffset;
  });
}

} // namespace

void describeTables(Describer &describer, described::Record &record,
                    const clang::CXXRecordDecl *decl) {
  const abi::Record &model = importRecord(describer.unit, decl);
  if (describer.unit.isMicrosoft())
    describeMicrosoftTables(describer, record, model);
  else
    describeItaniumTables(describer, record, model);
}

} // namespace tenon::lower
