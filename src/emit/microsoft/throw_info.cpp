// ThrowInfo: the table that tells Microsoft's runtime which handlers take a thrown object.
#include "emit/microsoft/throw_info.h"

#include "abi/layout/microsoft_tables.h"
#include "emit/core/table_access.h"
#include "emit/microsoft/image_relative.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace tenon::emit::microsoft {
namespace {

constexpr uint32_t catchableIsScalar = 0x01;
constexpr uint32_t catchableHasVirtualBases = 0x04;
constexpr uint32_t catchableIsBadAlloc = 0x10;

/// Finds the classes that an object may be caught as: its own, and its unambiguous public bases.
class CatchableClasses {
public:
  struct Place {
    const abi::Record *virtualBase = nullptr;
    uint64_t offset = 0;
  };

  explicit CatchableClasses(const abi::Record &record) {
    count(record);
    visitPublic(record, {});
  }

  llvm::MapVector<const abi::Record *, Place> places;

private:
  bool isNewSubobject(const abi::Base &base) {
    return !base.isVirtual || seenVirtualBases_.insert(base.record).second;
  }

  void count(const abi::Record &record) {
    // By a second visit, all that a third could find is ambiguous already.
    if (++subobjects_[&record] > 2)
      return;
    for (const abi::Base &base : record.bases)
      if (isNewSubobject(base))
        count(*base.record);
  }

  void visitPublic(const abi::Record &record, Place place) {
    if (!visited_.insert(&record).second)
      return;
    if (subobjects_[&record] == 1)
      places.insert({&record, place});
    for (const abi::Base &base : record.bases)
      if (base.isPublic)
        visitPublic(*base.record, base.isVirtual
                                      ? Place{base.record, 0}
                                      : Place{place.virtualBase, place.offset + base.offset});
  }

  llvm::DenseMap<const abi::Record *, unsigned> subobjects_;
  llvm::SmallPtrSet<const abi::Record *, 8> seenVirtualBases_;
  llvm::SmallPtrSet<const abi::Record *, 8> visited_;
};

llvm::SmallVector<CatchableType, 4> catchableTypesOf(abi::Model &model, const ThrownType &thrown) {
  llvm::SmallVector<CatchableType, 4> types;
  const bool isClass = thrown.type.is(abi::TypeKind::Record);
  if (!thrown.record) {
    types.push_back({.size = uint32_t(thrown.type.size)});
  } else {
    const CatchableClasses classes(*thrown.record);
    for (auto [record, place] : classes.places) {
      CatchableType type{.record = record,
                         .size = uint32_t(isClass ? record->layout.size : thrown.type.size),
                         .offset = uint32_t(place.offset)};
      if (place.virtualBase) {
        type.vbptrOffset = int32_t(thrown.record->layout.vbptrOffset.value_or(0));
        type.vbtableOffset =
            vbtableEntrySize * abi::vbtableIndexOf(model, *thrown.record, *place.virtualBase);
      }
      types.push_back(type);
    }
  }
  if (thrown.convertsToVoidPointer)
    types.push_back({.isVoidPointer = true, .size = model.target().pointerSize});
  return types;
}

llvm::Constant *word(ModuleBuilder &module, uint32_t value) {
  return llvm::ConstantInt::get(llvm::Type::getInt32Ty(module.context), value);
}

llvm::Constant *defineExceptionData(ModuleBuilder &module, const ThrowInfoSource::Symbol &symbol,
                                    llvm::ArrayRef<llvm::Constant *> fields) {
  if (llvm::GlobalValue *existing = module.ir.getNamedValue(symbol.name))
    return existing;
  llvm::Constant *image = llvm::ConstantStruct::getAnon(fields);
  auto *global = new llvm::GlobalVariable(module.ir, image->getType(), true,
                                          symbol.isLocal ? llvm::GlobalValue::InternalLinkage
                                                         : llvm::GlobalValue::LinkOnceODRLinkage,
                                          image, symbol.name);
  global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  global->setSection(".xdata");
  if (!symbol.isLocal)
    global->setComdat(module.ir.getOrInsertComdat(symbol.name));
  return global;
}

llvm::Constant *defineCatchableType(ModuleBuilder &module, const ThrownType &thrown,
                                    const CatchableType &type, ThrowInfoSource &source) {
  const ThrowInfoSource::Catchable described = source.describe(type);
  uint32_t flags = described.isBadAlloc ? catchableIsBadAlloc : 0;
  if (!thrown.type.is(abi::TypeKind::Record))
    flags |= catchableIsScalar;
  if (type.record && !type.record->layout.virtualBases.empty())
    flags |= catchableHasVirtualBases;
  return defineExceptionData(module, described.symbol,
                             {word(module, flags), imageRelative(module, described.descriptor),
                              word(module, type.offset), word(module, type.vbptrOffset),
                              word(module, type.vbtableOffset), word(module, type.size),
                              imageRelative(module, described.copyFunction)});
}

} // namespace

llvm::Constant *addressOfThrowInfo(ModuleBuilder &module, const ThrownType &thrown,
                                   ThrowInfoSource &source) {
  const auto types = catchableTypesOf(module.model, thrown);
  const ThrowInfoSource::Symbol symbol = source.throwInfoSymbol(types.size());
  if (llvm::GlobalValue *existing = module.ir.getNamedValue(symbol.name))
    return existing;

  llvm::SmallVector<llvm::Constant *, 8> entries{word(module, types.size())};
  for (const CatchableType &type : types)
    entries.push_back(imageRelative(module, defineCatchableType(module, thrown, type, source)));
  llvm::Constant *array = defineExceptionData(module, source.arraySymbol(types.size()), entries);
  llvm::Constant *noCompatibilityHandler = imageRelative(module, nullptr);
  return defineExceptionData(module, symbol,
                             {word(module, thrown.qualifiers.flags()),
                              imageRelative(module, source.destructor()), noCompatibilityHandler,
                              imageRelative(module, array)});
}

} // namespace tenon::emit::microsoft
