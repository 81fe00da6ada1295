// Itanium `std::type_info` objects.
#include "emit/itanium/rtti.h"

#include "abi/layout/itanium_tables.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Constants.h"

namespace tenon::emit::itanium {

namespace {

// The flags of <cxxabi.h>.
enum PointeeFlag : uint8_t {
  PointeeIsConst = 0x1,
  PointeeIsVolatile = 0x2,
  PointeeIsRestrict = 0x4,
  PointeeIsIncomplete = 0x8,
  OwnerIsIncomplete = 0x10,
  PointeeIsNoexcept = 0x40,
};
enum HierarchyFlag : uint8_t { HasRepeatedBase = 0x1, HasDiamond = 0x2 };
enum BaseFlag : uint8_t { BaseIsVirtual = 0x1, BaseIsPublic = 0x2 };
constexpr int64_t baseOffsetScale = 0x100;

/// Finds whether some class is a base twice over, as distinct subobjects or as a shared one.
class RepeatedBases {
public:
  uint32_t flagsOf(const abi::Record &record) {
    for (const abi::Base &base : record.bases)
      visit(base);
    return flags_;
  }

private:
  void visit(const abi::Base &base) {
    if (base.isVirtual && !virtual_.insert(base.record).second) {
      flags_ |= HasDiamond;
      return;
    }
    if (!subobjects_.insert(base.record).second)
      flags_ |= HasRepeatedBase;
    // Two walks of a class show all that further ones would.
    if (++walks_[base.record] <= 2)
      flagsOf(*base.record);
  }

  llvm::SmallPtrSet<const abi::Record *, 8> virtual_;
  llvm::SmallPtrSet<const abi::Record *, 8> subobjects_;
  llvm::SmallDenseMap<const abi::Record *, unsigned> walks_;
  uint32_t flags_ = 0;
};

/// Whether `record` has one base, which is public, not virtual, and shares its address and vptr.
bool hasSimpleBase(const abi::Record &record) {
  if (record.bases.size() != 1)
    return false;
  const abi::Base &base = record.bases.front();
  return base.isPublic && !base.isVirtual && base.offset == 0;
}

/// The address point of the vtable of a class in namespace __cxxabiv1.
llvm::Constant *runtimeClassVptr(ModuleBuilder &module, llvm::StringRef name) {
  std::string symbol = ("_ZTVN10__cxxabiv1" + llvm::Twine(name.size()) + name + "E").str();
  return llvm::ConstantExpr::getInBoundsGetElementPtr(module.pointerType(),
                                                      &declareClassData(module, symbol),
                                                      llvm::ConstantInt::get(module.sizeType(), 2));
}

llvm::Constant *unsignedField(ModuleBuilder &module, uint64_t value) {
  return llvm::ConstantInt::get(llvm::Type::getInt32Ty(module.context), value);
}

} // namespace

llvm::GlobalVariable *TypeInfos::get(TypeHandle type) {
  llvm::GlobalVariable *&global = globals_[type];
  if (!global)
    global = &declareClassData(module_, symbols_.typeInfoName(type));
  return global;
}

bool TypeInfos::definePending() {
  bool hasWork = defined_ < globals_.size();
  while (defined_ < globals_.size()) {
    auto [type, global] = globals_.begin()[static_cast<ptrdiff_t>(defined_++)];
    if (global->isDeclaration())
      define(type, *global);
  }
  return hasWork;
}

void TypeInfos::define(TypeHandle type, llvm::GlobalVariable &global) {
  SymbolTraits traits = symbols_.typeInfoTraits(type);
  if (!traits.isDefinedHere) {
    global.setVisibility(traits.visibility);
    return;
  }
  Fields fields = {nullptr, defineName(type, traits)};
  llvm::StringRef runtimeClass = addFields(fields, symbols_.shapeOf(type));
  fields.front() = runtimeClassVptr(module_, runtimeClass);
  defineClassData(global, llvm::ConstantStruct::getAnon(fields), traits);
}

llvm::Constant *TypeInfos::defineName(TypeHandle type, const SymbolTraits &traits) {
  std::string name = symbols_.decoratedName(type);
  llvm::GlobalVariable &global = declareClassData(module_, "_ZTS" + name);
  defineClassData(global, llvm::ConstantDataArray::getString(module_.context, name), traits);
  return &global;
}

llvm::StringRef TypeInfos::addFields(Fields &fields, const TypeShape &shape) {
  switch (shape.kind) {
  case TypeShape::Kind::Fundamental:
    break;
  case TypeShape::Kind::Enum:
    return "__enum_type_info";
  case TypeShape::Kind::Array:
    return "__array_type_info";
  case TypeShape::Kind::Function:
    return "__function_type_info";
  case TypeShape::Kind::Class:
    return addBases(fields, shape.record);
  case TypeShape::Kind::Pointer:
    addPointee(fields, shape);
    return "__pointer_type_info";
  case TypeShape::Kind::MemberPointer:
    addPointee(fields, shape);
    fields.push_back(get(shape.owner));
    return "__pointer_to_member_type_info";
  }
  return "__fundamental_type_info";
}

llvm::StringRef TypeInfos::addBases(Fields &fields, const abi::Record *record) {
  if (!record || record->bases.empty())
    return "__class_type_info";
  if (hasSimpleBase(*record)) {
    fields.push_back(get(*record->bases.front().record));
    return "__si_class_type_info";
  }

  fields.push_back(unsignedField(module_, RepeatedBases().flagsOf(*record)));
  fields.push_back(unsignedField(module_, record->bases.size()));
  for (const abi::Base &base : record->bases) {
    // For a virtual base the offset says where in the vtable its real offset is.
    int64_t offset = base.isVirtual ? abi::vbaseOffsetOffset(module_.model, *record, *base.record)
                                    : static_cast<int64_t>(base.offset);
    int64_t flags = (base.isVirtual ? BaseIsVirtual : 0) | (base.isPublic ? BaseIsPublic : 0);
    fields.push_back(get(*base.record));
    fields.push_back(
        llvm::ConstantInt::getSigned(module_.sizeType(), offset * baseOffsetScale + flags));
  }
  return "__vmi_class_type_info";
}

void TypeInfos::addPointee(Fields &fields, const TypeShape &shape) {
  uint32_t flags = (shape.isConst ? PointeeIsConst : 0) |
                   (shape.isVolatile ? PointeeIsVolatile : 0) |
                   (shape.isRestrict ? PointeeIsRestrict : 0) |
                   (shape.reachesIncompleteClass ? PointeeIsIncomplete : 0) |
                   (shape.ownerIsIncomplete ? OwnerIsIncomplete : 0) |
                   (shape.isNoexcept ? PointeeIsNoexcept : 0);
  fields.push_back(unsignedField(module_, flags));
  fields.push_back(get(shape.pointee));
}

} // namespace tenon::emit::itanium
