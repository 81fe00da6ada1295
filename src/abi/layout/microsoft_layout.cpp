// Lays out a record as MSVC does.
//
// Bases and fields are placed first, as if the class had no table pointers of its own. The vbptr
// and the vfptr are then pushed in, moving what follows by a multiple of the alignment. Tail
// padding is never reused. Besides its alignment a record has a required one, from
// `__declspec(align)`, which no packing lowers.
#include "abi/layout/empty_objects.h"
#include "abi/layout/layout_rules.h"
#include "abi/layout/overriders.h"

#include <algorithm>
#include <unordered_set>

namespace tenon::abi {
namespace {

using RecordSet = std::unordered_set<const Record *>;

constexpr uint64_t vtordispSize = 4;

bool holdsAnyOf(const Record &record, const RecordSet &wanted) {
  return wanted.contains(&record) || std::ranges::any_of(record.bases, [&](const Base &base) {
           return !base.isVirtual && holdsAnyOf(*base.record, wanted);
         });
}

/// The classes that first declare a method which a structor of `record` could call in it.
RecordSet introducersOfOverrides(const Record &record) {
  RecordSet introducers;
  for (const Method &method : record.methods)
    if (!method.isDestructor && !method.isPure)
      for (const Method *overridden : allOverriddenBy(method))
        if (overridden->overrides.empty())
          introducers.insert(overridden->parent);
  return introducers;
}

/// While a base is being constructed its virtual bases are not where its own methods expect them.
/// A vtordisp holds the difference, for each virtual base through which they could be called.
void markVtordisps(Record &record) {
  VtordispMode mode = record.options.vtordisp;
  RecordSet introducers;
  if (mode == VtordispMode::ForOverrides && record.facts.declaresStructor)
    introducers = introducersOfOverrides(record);
  for (VirtualBase &shared : record.layout.virtualBases) {
    auto hasItThere = [&](const Base &base) {
      const VirtualBase *there = base.record->layout.findVirtualBase(*shared.record);
      return there && there->hasVtordisp;
    };
    shared.hasVtordisp = mode == VtordispMode::ForAllVfptrs
                             ? shared.record->layout.hasExtendableVfptr()
                             : std::ranges::any_of(record.bases, hasItThere) ||
                                   holdsAnyOf(*shared.record, introducers);
  }
}

uint64_t microsoftPackingOf(const Target &target, const LayoutOptions &options) {
  if (options.isPacked)
    return 1;
  // A pragma that asks for more than the size of a pointer is ignored.
  bool hasPragma = options.packing != 0 && options.packing <= target.pointerSize;
  return hasPragma ? options.packing : target.defaultPacking;
}

class MicrosoftLayout {
public:
  MicrosoftLayout(const Target &target, Record &record)
      : record_(record), layout_(record.layout), empties_(record), pointerSize_(target.pointerSize),
        packing_(microsoftPackingOf(target, record.options)), dialect_(target.dialect) {
    // Only 64-bit targets round the size up again after the virtual bases.
    layout_.requiredAlignment = pointerSize_ == 8 ? 1 : 0;
  }

  bool run() {
    if (!placeNonVirtualBases() || !placeFields())
      return false;
    insertTablePointers();
    uint64_t rounding = record_.facts.isCxx ? packed(layout_.alignment) : layout_.alignment;
    layout_.nonVirtualSize = layout_.size = alignUp(layout_.size, rounding);
    raiseTo(layout_.requiredAlignment, record_.options.explicitAlignment);
    if (!placeVirtualBases())
      return false;
    finish();
    return true;
  }

private:
  uint64_t packed(uint64_t alignment) const { return packedTo(packing_, alignment); }
  bool fits() const { return layout_.size <= maxObjectSize; }

  /// Whether an empty object would otherwise share its address with the empty start of `next`.
  bool needsGap(const RecordLayout *previous, const RecordLayout &next) const {
    return previous && previous->endsWithEmptyObject && next.startsWithEmptyBase &&
           !record_.options.hasEmptyBases;
  }

  /// Takes on the properties of a base, and returns the alignment of its place.
  uint64_t absorb(const RecordLayout &base) {
    layout_.endsWithEmptyObject = base.endsWithEmptyObject;
    raiseTo(layout_.alignment, packed(base.alignment));
    raiseTo(layout_.requiredAlignment, base.requiredAlignment);
    return std::max(packed(base.alignment), base.requiredAlignment);
  }

  uint64_t append(uint64_t size, uint64_t alignment) {
    uint64_t offset = alignUp(layout_.size, alignment);
    layout_.dataSize = layout_.size = offset + size;
    return offset;
  }

  /// Bases with a vfptr go first, and the first of them lends its table.
  bool placeNonVirtualBases() {
    const RecordLayout *previous = nullptr;
    for (bool withVfptr : {true, false}) {
      for (Base &base : record_.bases) {
        const RecordLayout &part = base.record->layout;
        if (base.isVirtual || part.hasExtendableVfptr() != withVfptr)
          continue;
        if (!previous) {
          layout_.primaryBase = withVfptr ? base.record : nullptr;
          layout_.startsWithEmptyBase = part.startsWithEmptyBase;
        }
        if (needsGap(previous, part))
          ++layout_.size;
        uint64_t alignment = absorb(part);
        bool vanishes = record_.options.hasEmptyBases && part.isEmpty && part.nonVirtualSize == 0;
        base.offset = vanishes ? 0 : append(part.nonVirtualSize, alignment);
        previous = &part;
        if (!fits())
          return false;
      }
    }
    return true;
  }

  bool placeFields() {
    for (Field &field : record_.fields) {
      if (!field.bitWidth)
        placeMember(field);
      else if (layout_.size > maxBitFieldOffset)
        return false;
      else
        placeBitField(field, std::min(*field.bitWidth, field.type->size * 8));
      if (!fits())
        return false;
    }
    return true;
  }

  /// Takes on the properties of a field, and returns the alignment of its place.
  uint64_t absorb(const Field &field) {
    const Type &type = *field.type;
    uint64_t required =
        std::max(field.explicitAlignment, type.alignmentIsRequired ? type.alignment : 0);
    if (const Type &element = type.innermostElement(); element.is(TypeKind::Record)) {
      layout_.endsWithEmptyObject = element.record->layout.endsWithEmptyObject;
      raiseTo(required, element.record->layout.requiredAlignment);
    }
    if (!field.isBitField())
      raiseTo(layout_.requiredAlignment, required);
    // A typedef cannot lower a field's alignment.
    uint64_t natural = type.natural ? type.natural->alignment : type.alignment;
    return std::max(field.isPacked ? 1 : packed(natural), required);
  }

  void placeMember(Field &field) {
    openUnit_ = 0;
    uint64_t alignment = absorb(field);
    const Record *overlappable = overlappableClassOf(field);
    bool isEmpty = overlappable && overlappable->layout.isEmpty && overlappable->fields.empty();
    uint64_t afterData = alignUp(layout_.dataSize, alignment);

    uint64_t offset = record_.isUnion || isEmpty ? 0 : afterData;
    if (!record_.isUnion) {
      // Only members are kept apart. A base may share its address with a member of its class.
      EmptyObjects::Part part{.type = field.type, .mayOverlap = overlappable != nullptr};
      while (empties_.conflicts(part, offset))
        offset = offset < afterData && !record_.bases.empty() ? afterData : offset + alignment;
      empties_.add(part, offset);
    }
    field.bitOffset = offset * 8;
    raiseTo(layout_.alignment, alignment);
    // For MSVC an empty member takes no room in a base either. Clang counts its byte.
    if (!isEmpty || offset != 0 || dialect_ != Dialect::Msvc)
      raiseTo(layout_.size, offset + field.type->size);
    if (!isEmpty)
      raiseTo(layout_.dataSize, offset + field.type->size);
  }

  /// A bit-field takes a whole unit of its type, which it shares only with types of the same size.
  /// A zero width closes the open unit, and does nothing if there is none.
  void placeBitField(Field &field, uint64_t width) {
    uint64_t unit = field.type->size;
    if (width == 0 && openUnit_ == 0) {
      field.bitOffset = record_.isUnion ? 0 : layout_.size * 8;
      return;
    }
    if (width != 0 && !record_.isUnion && openUnit_ == unit && width <= freeBits_) {
      field.bitOffset = layout_.size * 8 - freeBits_;
      freeBits_ -= width;
      return;
    }
    openUnit_ = width == 0 ? 0 : unit;
    freeBits_ = unit * 8 - width;
    if (record_.isUnion) {
      // It does not align a union.
      field.bitOffset = 0;
      raiseTo(layout_.size, unit);
      return;
    }
    uint64_t alignment = absorb(field);
    field.bitOffset = append(openUnit_, alignment) * 8;
    raiseTo(layout_.alignment, alignment);
  }

  /// Moves the fields, and the bases from `site` on, to make room for `bytes` more.
  uint64_t openGap(uint64_t site, uint64_t bytes) {
    uint64_t shift = alignUp(bytes, std::max(layout_.alignment, layout_.requiredAlignment));
    layout_.size += shift;
    for (Field &field : record_.fields)
      field.bitOffset += shift * 8;
    for (Base &base : record_.bases)
      if (!base.isVirtual && base.offset >= site)
        base.offset += shift;
    return shift;
  }

  /// The first base with a vbptr lends it. Otherwise it follows the base that was declared last.
  void insertVbptr() {
    uint64_t site = 0;
    for (const Base &base : record_.bases) {
      const RecordLayout &part = base.record->layout;
      if (base.isVirtual)
        continue;
      if (part.vbptrOffset) {
        layout_.vbptrBase = base.record;
        layout_.vbptrOffset = base.offset + *part.vbptrOffset;
        return;
      }
      site = base.offset + part.nonVirtualSize;
    }
    uint64_t offset = alignUp(site, packed(pointerSize_));
    layout_.vbptrOffset = offset;
    openGap(site, offset + pointerSize_ - site);
  }

  /// Methods that only override those of virtual bases stay in those bases' tables.
  bool needsOwnVfptr() const {
    auto isPolymorphic = [](const Base &base) { return base.record->layout.isPolymorphic; };
    auto isNew = [](const Method &method) { return method.overrides.empty(); };
    return layout_.isPolymorphic && !layout_.primaryBase &&
           (std::ranges::none_of(record_.bases, isPolymorphic) ||
            std::ranges::any_of(record_.methods, isNew));
  }

  void insertTablePointers() {
    if (!layout_.virtualBases.empty())
      insertVbptr();
    layout_.hasOwnVfptr = needsOwnVfptr();
    if (layout_.hasOwnVfptr) {
      uint64_t shift = openGap(0, pointerSize_);
      if (layout_.vbptrOffset)
        *layout_.vbptrOffset += shift;
    }
    if (layout_.hasOwnVfptr || (layout_.vbptrOffset && !layout_.vbptrBase))
      raiseTo(layout_.alignment, packed(pointerSize_));
  }

  bool placeVirtualBases() {
    if (layout_.virtualBases.empty())
      return true;
    markVtordisps(record_);
    for (const VirtualBase &base : layout_.virtualBases)
      raiseTo(layout_.requiredAlignment, base.record->layout.requiredAlignment);
    uint64_t gapAlignment = std::max(packed(vtordispSize), layout_.requiredAlignment);

    const RecordLayout *previous = nullptr;
    for (VirtualBase &base : layout_.virtualBases) {
      const RecordLayout &part = base.record->layout;
      // The gap between empty virtual bases is as large as a vtordisp.
      if (base.hasVtordisp || needsGap(previous, part)) {
        append(vtordispSize, gapAlignment);
        raiseTo(layout_.alignment, gapAlignment);
      }
      base.offset = append(part.nonVirtualSize, absorb(part));
      previous = &part;
      if (!fits())
        return false;
    }
    return true;
  }

  void finish() {
    layout_.dataSize = layout_.size;
    if (uint64_t required = layout_.requiredAlignment) {
      raiseTo(layout_.alignment, required);
      layout_.size = alignUp(layout_.size, std::max(packed(layout_.alignment), required));
    }
    layout_.nonVirtualAlignment = layout_.alignment;
    if (layout_.size != 0)
      return;
    if (record_.facts.isCxx && (!record_.options.hasEmptyBases || !layout_.isEmpty))
      layout_.startsWithEmptyBase = layout_.endsWithEmptyObject = true;
    uint64_t least = record_.facts.isCxx ? 1 : 4;
    layout_.size = layout_.requiredAlignment >= least ? layout_.alignment : least;
  }

  Record &record_;
  RecordLayout &layout_;
  EmptyObjects empties_;
  uint64_t pointerSize_;
  uint64_t packing_;
  Dialect dialect_;
  /// The size of the last bit-field's unit, or zero if anything else came after it.
  uint64_t openUnit_ = 0;
  uint64_t freeBits_ = 0;
};

} // namespace

bool applyMicrosoftRules(const Target &target, Record &record) {
  return MicrosoftLayout(target, record).run();
}

} // namespace tenon::abi
