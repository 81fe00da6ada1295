// Structs, unions and classes: what a front end says of them, and where their parts lie.
#pragma once

#include "abi/model/type.h"
#include "base/check.h"

#include <optional>
#include <string>
#include <vector>

namespace tenon::abi {

/// The bytes that are read and written to reach a bit-field. They never include another memory
/// location in the sense of the C++ memory model.
struct BitFieldAccess {
  /// In bytes, from the start of the record.
  uint64_t offset = 0;
  uint32_t size = 0;
  /// Where the value starts in those bytes, read as one little-endian integer.
  uint32_t shift = 0;
  /// The bits of the value: the declared width, less any padding beyond the type's width.
  uint32_t width = 0;
};

struct Field {
  const Type *type = nullptr;
  /// Set for a bit-field.
  std::optional<uint64_t> bitWidth = {};
  /// From `alignas` or an attribute on the field itself, or zero.
  uint64_t explicitAlignment = 0;
  bool isPacked = false;
  /// A bit-field that only pads.
  bool isUnnamed = false;
  bool noUniqueAddress = false;
  /// The front end's own object.
  const void *handle = nullptr;

  // Set by layout.
  uint64_t bitOffset = 0;
  BitFieldAccess access = {};
  /// For a volatile lvalue. It differs only on AArch64.
  BitFieldAccess volatileAccess = {};

  bool isBitField() const { return bitWidth.has_value(); }
  uint64_t offset() const { return bitOffset / 8; }
};

enum class BaseKind : uint8_t { NonVirtual, Virtual };

struct Base {
  const Record *record = nullptr;
  bool isVirtual = false;
  /// Set by layout, in bytes. That of a virtual base holds in a complete object only.
  uint64_t offset = 0;
  /// Only RTTI depends on it.
  bool isPublic = true;
};

/// A virtual method. Other methods have no bearing on layout.
struct Method {
  /// The methods of bases that this one overrides with none in between.
  std::vector<const Method *> overrides = {};
  /// The class that the result points or refers to, if any. It must be laid out before tables
  /// are planned, where an override changes it.
  const Record *returnClass = nullptr;
  /// Equal for methods of any classes with the same name, parameters and qualifiers, which share
  /// an Itanium vcall offset. Ignored for destructors.
  uint64_t signature = 0;
  /// Shared by the methods of one name, and rising with the place where the class first declares
  /// that name, virtual or not. Microsoft's slots follow this order.
  uint32_t overloadSet = 0;
  bool isDestructor = false;
  bool isPure = false;
  bool isDeleted = false;
  /// The front end's own object.
  const void *handle = nullptr;

  // Set by layout.
  const Record *parent = nullptr;
  /// The methods that it overrides, directly or not, and that override nothing. Or else itself.
  std::vector<const Method *> introducers = {};
};

/// The argument of `#pragma vtordisp`.
enum class VtordispMode : uint8_t { Never, ForOverrides, ForAllVfptrs };

/// What only a front end can know. The defaults describe a C struct.
struct ClassFacts {
  /// C++ rules apply: an empty record has size 1, and tail padding may be reused.
  bool isCxx = false;
  /// POD in the sense of C++03, which keeps its tail padding to itself.
  bool isPod = true;
  /// A POD `struct` or `union` that declares nothing that C could not, and is no template's.
  bool isLikeC = true;
  bool isTriviallyCopyable = true;
  bool hasTrivialDestructor = true;
  /// Copying and destruction allow the object to travel in registers, under the target's C++ ABI.
  bool canPassInRegisters = true;
  /// An argument of this type is destroyed by the callee: always under the Microsoft ABI, and for
  /// `[[clang::trivial_abi]]`.
  bool isDestroyedByCallee = false;
  /// Microsoft's further condition for a result in registers: no user-provided constructor, base,
  /// virtual method, non-public field, or non-trivial copy assignment or destructor.
  bool isPlainForMicrosoftReturn = true;
  /// It declares a constructor or a destructor, which may call virtual methods (see vtordisp).
  bool declaresStructor = false;
  /// It is polymorphic through `consteval` methods, which take no slot and are not listed.
  bool hasSlotlessMethods = false;
  bool isFinal = false;
  bool isNoVtable = false;
  /// A union that is passed as its first member is.
  bool isTransparentUnion = false;
  /// It ends in an array of unknown bound, or holds a record that does.
  bool hasFlexibleArray = false;
  /// A class within `extern "C"`. Where GCC passes a struct differently in C and C++, C decides.
  bool isSharedWithC = false;
  Inheritance inheritance = Inheritance::Unspecified;
};

struct LayoutOptions {
  /// From `alignas` or an attribute on the record, or zero.
  uint64_t explicitAlignment = 0;
  /// The argument of `#pragma pack`, or zero.
  uint32_t packing = 0;
  /// `__attribute__((packed))`.
  bool isPacked = false;
  /// Microsoft's bit-fields in a System V record.
  bool isMsStruct = false;
  /// `__declspec(empty_bases)`.
  bool hasEmptyBases = false;
  VtordispMode vtordisp = VtordispMode::ForOverrides;
};

struct VirtualBase {
  const Record *record = nullptr;
  /// In a complete object.
  uint64_t offset = 0;
  /// Microsoft: the four bytes before the base hold a displacement.
  bool hasVtordisp = false;
};

/// In bytes. The offsets of fields and direct bases are kept in Field and Base.
struct RecordLayout {
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// The size without tail padding that others may reuse.
  uint64_t dataSize = 0;
  /// The size and alignment as a base class.
  uint64_t nonVirtualSize = 0;
  uint64_t nonVirtualAlignment = 1;
  /// System V: the alignment that the members and non-virtual bases call for, without the record's
  /// own attribute. AArch64 places an argument by it.
  uint64_t naturalAlignment = 1;

  /// Direct and indirect, in the order of their construction.
  std::vector<VirtualBase> virtualBases;
  /// The base whose table of virtual methods this class extends.
  const Record *primaryBase = nullptr;
  bool primaryBaseIsVirtual = false;
  /// The class starts with a vptr or vfptr that no base brought.
  bool hasOwnVfptr = false;

  /// Empty in the sense of `std::is_empty`, unions included.
  bool isEmpty = false;
  /// It declares or inherits a virtual method.
  bool isPolymorphic = false;
  /// The size of the largest empty class among its bases and members at any depth, or zero.
  uint64_t largestEmptyPart = 0;

  // System V only.
  /// It keeps its tail padding to itself. GCC denies that to some that are POD by their facts.
  bool isPod = true;
  /// The attribute `packed` holds for the record as a whole.
  bool isPacked = false;
  /// As a virtual base it may share the vptr of the class that derives from it.
  bool isNearlyEmpty = false;

  // Microsoft only.
  /// The vbptr that this class uses, whether its own or that of `vbptrBase`.
  std::optional<uint64_t> vbptrOffset;
  const Record *vbptrBase = nullptr;
  /// The alignment that packing cannot lower, or zero.
  uint64_t requiredAlignment = 0;
  bool startsWithEmptyBase = false;
  bool endsWithEmptyObject = false;

  /// Itanium: it has a vptr. Microsoft: it has a vfptr or a vbptr.
  bool isDynamic() const { return isPolymorphic || !virtualBases.empty(); }
  /// It has a vptr or vfptr at offset 0 that a derived class may extend.
  bool hasExtendableVfptr() const { return hasOwnVfptr || primaryBase != nullptr; }

  /// Null if `base` is no virtual base.
  const VirtualBase *findVirtualBase(const Record &base) const {
    for (const VirtualBase &candidate : virtualBases)
      if (candidate.record == &base)
        return &candidate;
    return nullptr;
  }
};

/// Made by Model::declareRecord, filled in by the front end, and completed by `layOut`
/// (abi/layout/record_layout.h). It must not change after that.
struct Record {
  std::string name;
  bool isUnion = false;
  /// Each in the order of declaration.
  std::vector<Base> bases;
  std::vector<Field> fields;
  std::vector<Method> methods;
  /// Itanium: the method whose definition brings the tables with it, if there is one.
  const Method *keyFunction = nullptr;
  ClassFacts facts;
  LayoutOptions options;
  /// The front end's own object.
  const void *handle = nullptr;

  /// Set by the model.
  const Type *type = nullptr;
  bool isComplete = false;
  RecordLayout layout;

  /// The offset of a direct non-virtual base.
  uint64_t offsetOfBase(const Record &base) const {
    for (const Base &candidate : bases)
      if (candidate.record == &base && !candidate.isVirtual)
        return candidate.offset;
    brokenRule("a class is asked only for the offsets of its own bases");
  }
  /// A virtual base, direct or not.
  const VirtualBase &virtualBaseOf(const Record &base) const {
    return checked(layout.findVirtualBase(base), "a class is asked only for its own virtual bases");
  }
  /// In a complete object.
  uint64_t offsetOfVirtualBase(const Record &base) const { return virtualBaseOf(base).offset; }
  /// Microsoft.
  uint64_t vbptrOffset() const {
    return checked(layout.vbptrOffset, "a class with a virtual base has a vbptr");
  }
};

} // namespace tenon::abi
