// Comparing where two versions of a record have their bases and fields.
#include "compare/comparer.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

#include <map>

namespace tenon::compare {
namespace {

using described::Lifetime;

/// A base at any depth that is reached through no virtual one.
struct PlacedBase {
  described::Id record;
  uint64_t offset;
  bool isPublic;
};

void addBases(const described::Description &all, const described::Record &record, uint64_t offset,
              bool isPublic, llvm::StringMap<llvm::SmallVector<PlacedBase, 1>> &byName) {
  for (const described::Base &base : record.bases)
    if (!base.isVirtual) {
      const PlacedBase placed{base.record, offset + base.offset,
                              isPublic && base.access == "public"};
      byName[all.records[base.record].name].push_back(placed);
      addBases(all, all.records[base.record], placed.offset, placed.isPublic, byName);
    }
}

uint64_t bitSizeOf(const described::Description &all, const described::Field &field) {
  return field.bitWidth.value_or(all.types[field.type.id].size * 8);
}

/// A run of bits, from `first` up to `second`.
using Bits = std::pair<uint64_t, uint64_t>;

Bits bitsOf(const described::Description &all, const described::Field &field) {
  return {field.bitOffset, field.bitOffset + bitSizeOf(all, field)};
}

bool overlap(Bits left, Bits right) {
  return left.first < right.second && right.first < left.second;
}

/// First come the changes that stand by themselves. What has moved is put down to the nearest of
/// them that lies before it, and another size to the first.
class LayoutComparer {
public:
  LayoutComparer(Comparer &comparer, const Subject &subject, const described::Record &before,
                 const described::Record &after)
      : comparer_(comparer), old_(comparer.old), current_(comparer.current), subject_(subject),
        before_(before), after_(after) {
    addBases(current_, after, 0, /*isPublic=*/true, newBases_);
    addBases(old_, before, 0, /*isPublic=*/true, oldBases_);
  }

  Cause compare() {
    const bool wasDynamic = !before_.tables.empty();
    if (wasDynamic == after_.tables.empty())
      note(subject_.mentions(Rule::Layout, wasDynamic ? "it lost its table pointer"
                                                      : "it gained a table pointer"));
    pairBases();
    pairFields();
    reportNewBases();
    reportLostFields();
    reportNewFields();
    reportMoves();
    compareSizes();
    return origin_ ? origin_ : retyping_;
  }

private:
  struct Move {
    Subject subject;
    std::string what;
    uint64_t before;
    uint64_t after;
  };

  /// Takes note of a change that may move what lies beyond `bitOffset`.
  void note(Cause cause, uint64_t bitOffset = 0) {
    keepFirst(origin_, cause);
    if (cause)
      shifts_.try_emplace(bitOffset, *cause);
  }

  Cause causeOf(const Move &move) const {
    const auto beyond = shifts_.lower_bound(std::max(move.before, move.after));
    return beyond == shifts_.begin() ? origin_ : std::prev(beyond)->second;
  }

  const described::VirtualBase *newVirtualBase(llvm::StringRef name) const {
    const auto found = llvm::find_if(after_.virtualBases, [&](const described::VirtualBase &base) {
      return current_.records[base.record].name == name;
    });
    return found == after_.virtualBases.end() ? nullptr : &*found;
  }

  void pairBases() {
    for (const described::Base &was : before_.bases)
      if (!was.isVirtual)
        pairBase(was);
    for (const described::VirtualBase &was : before_.virtualBases) {
      const std::string &name = old_.records[was.record].name;
      const described::VirtualBase *is = newVirtualBase(name);
      if (!is) {
        note(subject_.breaks(Rule::Layout, "base " + name +
                                               (newBases_.contains(name) ? " is no longer virtual"
                                                                         : " was removed")));
        continue;
      }
      note(comparer_.compareRecords({was.record, is->record}));
      moves_.push_back({subject_.onlyIf(before_.uses.size || before_.isFinal), "base " + name,
                        was.offset * 8, is->offset * 8});
      if (is->tableOffset != was.tableOffset)
        subject_.because(origin_).breaks(Rule::Layout, "the offset of virtual base " + name +
                                                           " is in another entry of the table");
    }
    for (const described::Base &was : before_.bases)
      for (const described::Base &is : after_.bases)
        if (was.isVirtual && is.isVirtual &&
            old_.records[was.record].name == current_.records[is.record].name)
          compareAccess(was, is.access == "public");
  }

  void pairBase(const described::Base &was) {
    const std::string &name = old_.records[was.record].name;
    const Subject subject = subject_.onlyIf(was.isUsed);
    const llvm::SmallVector<PlacedBase, 1> places = newBases_.lookup(name);
    if (places.empty())
      return note(subject.breaks(Rule::Layout,
                                 "base " + name +
                                     (newVirtualBase(name) ? " became virtual" : " was removed")));
    const auto unmoved = std::ranges::find(places, was.offset, &PlacedBase::offset);
    const PlacedBase &is = unmoved != places.end() ? *unmoved : places.front();
    pairedBases_.insert(is.record);
    note(comparer_.compareRecords({was.record, is.record}));
    moves_.push_back({subject, "base " + name, was.offset * 8, is.offset * 8});
    compareAccess(was, is.isPublic);
    if (was.access == "public" && places.size() > 1 && oldBases_.lookup(name).size() == 1)
      subject_.breaks(Rule::Promise,
                      "base " + name +
                          " became ambiguous, so a handler for it does not catch this");
  }

  void compareAccess(const described::Base &was, bool isPublic) {
    if (was.access == "public" && !isPublic)
      subject_.breaks(Rule::Promise, "base " + old_.records[was.record].name +
                                         " is no longer public, so old programs' handlers and "
                                         "dynamic_casts do not find it");
  }

  void reportNewBases() {
    if (after_.virtualBases.size() > before_.virtualBases.size())
      note(subject_.onlyIf(before_.uses.size)
               .breaks(Rule::Layout, "it has a new virtual base, which old programs do not build"));
    for (const described::Base &base : after_.bases) {
      const described::Record &is = current_.records[base.record];
      if (base.isVirtual || pairedBases_.contains(base.record) || oldBases_.contains(is.name))
        continue;
      const bool needsCode =
          !is.tables.empty() ||
          (is.lifetime ? is.lifetime->ways[Lifetime::Construct] != Lifetime::Way::Trivial
                       : !is.isTriviallyCopyable);
      const bool hasNewFields = llvm::any_of(is.spans, [&](const described::Span &span) {
        return span.kind == described::Span::Kind::Field &&
               !isOldField(current_.records[span.record], span.index);
      });
      const Cause cause =
          subject_
              .onlyIf((before_.uses.allFields && (needsCode || hasNewFields)) ||
                      (before_.uses.tables && !is.tables.empty()))
              .breaks(Rule::Layout,
                      "base " + is.name + " is new, and old programs do not build it");
      if (is.sizeAsBase != 0)
        note(cause);
    }
  }

  /// Whether a field of a new base was here before, in this record or in one of its bases.
  bool isOldField(const described::Record &owner, described::Id index) const {
    return oldBases_.contains(owner.name) ||
           std::ranges::find(before_.fields, owner.fields[index].name, &described::Field::name) !=
               before_.fields.end();
  }

  void pairFields() {
    llvm::StringMap<size_t> byName;
    for (const auto [index, field] : llvm::enumerate(after_.fields))
      byName[field.name] = index;
    isKept_.resize(after_.fields.size());
    for (const described::Field &was : before_.fields) {
      if (const auto found = byName.find(was.name); found != byName.end()) {
        isKept_.set(found->second);
        compareField(was, after_.fields[found->second]);
      } else if (const std::optional<described::Field> moved = findInherited(was.name)) {
        compareField(was, *moved);
      } else {
        lost_.push_back(&was);
      }
    }
  }

  /// The field that a base gives the new record under this name, with its offset in that record.
  std::optional<described::Field> findInherited(llvm::StringRef name) const {
    if (after_.bases.empty())
      return std::nullopt;
    for (const described::Span &span : after_.spans)
      if (span.kind == described::Span::Kind::Field &&
          current_.records[span.record].fields[span.index].name == name) {
        described::Field field = current_.records[span.record].fields[span.index];
        field.bitOffset = span.bitOffset;
        field.line = 0;
        return field;
      }
    return std::nullopt;
  }

  void compareField(const described::Field &was, const described::Field &is) {
    const Subject subject = subject_.member(was.name, is.line).onlyIf(was.isUsed);
    const std::string what = "field " + was.name;
    const Cause retyped = comparer_.compareUses(subject, Rule::Layout, what, was.type, is.type);
    if (bitSizeOf(old_, was) == bitSizeOf(current_, is))
      keepFirst(retyping_, retyped);
    else
      note(retyped, is.bitOffset);
    note(comparer_.compareHeld(was.type.id, is.type.id), is.bitOffset);
    if (was.bitWidth || is.bitWidth)
      note(subject.because(retyped).expectSame(Rule::Layout, "the width of " + what,
                                               bitSizeOf(old_, was), bitSizeOf(current_, is)),
           is.bitOffset);
    if (!old_.types[was.type.id].isConst && current_.types[is.type.id].isConst &&
        was.access != "private")
      subject.breaks(Rule::Promise, what + " became const, and old programs may write to it");
    if (!retyped && was.access != "private")
      comparer_.compareWriting(subject, what, was.type.id, is.type.id, Flow::BothWays);
    const Subject always = subject_.member(was.name, is.line);
    if (!was.isMutable && is.isMutable && comparer_.comparesUses() && before_.uses.allFields)
      always.breaks(Rule::Promise, what + " became mutable, and old programs may keep a const "
                                          "object in memory that cannot be written");
    if (was.isLeftUnset && !is.initializer.empty())
      always.breaks(Rule::Lifetime,
                    what + " now has an initialiser, and old programs leave it unset");
    if (comparer_.comparesUses() && before_.uses.allFields && !was.initializer.empty() &&
        was.initializer != is.initializer)
      subject.notes(Rule::InlineCode,
                    "old programs still initialise " + what + " to " + was.initializer);
    moves_.push_back({subject, what, was.bitOffset, is.bitOffset});
    if (!was.isUsed && (retyped || bitsOf(old_, was) != bitsOf(current_, is)))
      if (const char *harm = harmOfUnknown(is))
        always.because(origin_).breaks(Rule::Layout, what + " changed" + harm);
  }

  void reportLostFields() {
    if (lost_.empty())
      return;
    llvm::DenseMap<uint64_t, size_t> addedAt;
    for (const auto [index, field] : llvm::enumerate(after_.fields))
      if (!isKept_[index])
        addedAt.try_emplace(field.bitOffset, index);
    for (const described::Field *was : lost_) {
      const Subject subject = subject_.member(was->name, 0).onlyIf(was->isUsed);
      const auto found = addedAt.find(was->bitOffset);
      const described::Field *is = found == addedAt.end() || isKept_[found->second]
                                       ? nullptr
                                       : &after_.fields[found->second];
      if (is && is->bitWidth == was->bitWidth && comparer_.areAlike(was->type.id, is->type.id)) {
        isKept_.set(found->second);
        note(comparer_.compareHeld(was->type.id, is->type.id));
        subject.notes(Rule::Layout, "field " + was->name + " is now called " + is->name);
      } else {
        note(subject.breaks(Rule::Layout, "field " + was->name + " was removed"), was->bitOffset);
      }
    }
  }

  void reportNewFields() {
    llvm::DenseSet<uint64_t> keptOffsets;
    for (const unsigned index : isKept_.set_bits())
      if (bitSizeOf(current_, after_.fields[index]) != 0)
        keptOffsets.insert(after_.fields[index].bitOffset);
    for (const auto [index, is] : llvm::enumerate(after_.fields)) {
      if (isKept_[index])
        continue;
      const Bits bits = bitsOf(current_, is);
      const std::string message =
          "field " + is.name + " was added at offset " + offsetText(is.bitOffset);
      // Another member of a union is set by whoever means to use it.
      const bool isAlternative = keptOffsets.contains(is.bitOffset);
      const char *harm = isAlternative || bits.first == bits.second ? nullptr : harmOfUnknown(is);
      // A field that takes up reserved room goes by that room's name, for a suppression to match.
      const described::Field *room = roomTakenBy(bits);
      const Subject subject = subject_.member(room ? room->name : is.name, is.line);
      note(harm ? subject.because(room ? origin_ : Cause()).breaks(Rule::Layout, message + harm)
                : subject.onlyIf(is.access != "private").notes(Rule::Layout, message),
           is.bitOffset);
    }
  }

  /// The old field that had these bits, and has given them up by shrinking or going, or shares
  /// them.
  const described::Field *roomTakenBy(Bits bits) const {
    for (const described::Field &was : before_.fields) {
      const Bits room = bitsOf(old_, was);
      if (bits.first < room.first || bits.second > room.second)
        continue;
      const auto is = std::ranges::find(after_.fields, was.name, &described::Field::name);
      if (is == after_.fields.end() || bitSizeOf(current_, *is) < bitSizeOf(old_, was) ||
          overlap(bits, bitsOf(current_, *is)))
        return &was;
    }
    return nullptr;
  }

  /// What old programs do wrong to a field that they do not know, or null.
  const char *harmOfUnknown(const described::Field &is) const {
    if (before_.uses.allFields)
      return ", and old programs do not set it";
    if (!before_.lifetime)
      return nullptr;
    const auto &ways = before_.lifetime->ways;
    const described::Type *held = &current_.types[is.type.id];
    while (held->kind == described::Type::Kind::Array && held->element)
      held = &current_.types[*held->element];
    const Lifetime::Way ending = ways[Lifetime::Destroy];
    if (held->kind == described::Type::Kind::Record && held->definition &&
        !current_.records[*held->definition].hasTrivialDestructor && before_.uses.size &&
        (ending == Lifetime::Way::Memberwise || ending == Lifetime::Way::Inline))
      return ", and old programs do not destroy it";
    const Bits bits = bitsOf(current_, is);
    const bool takesPadding = llvm::any_of(before_.spans, [&](const described::Span &span) {
      return span.kind == described::Span::Kind::Padding &&
             overlap(bits, {span.bitOffset, span.bitOffset + span.bitSize});
    });
    if (takesPadding &&
        llvm::is_contained(llvm::ArrayRef(ways).drop_back(), Lifetime::Way::Trivial))
      return ", in padding that old programs need not copy";
    return nullptr;
  }

  void reportMoves() {
    for (const Move &move : moves_)
      if (move.before != move.after)
        keepFirst(origin_, move.subject.because(causeOf(move))
                               .breaks(Rule::Layout, move.what + " moved from offset " +
                                                         offsetText(move.before) + " to " +
                                                         offsetText(move.after)));
  }

  void compareSizes() {
    const auto subject = [&] { return subject_.because(origin_); };
    if (before_.size != after_.size && !before_.uses.size)
      note(subject().notes(Rule::Layout, "the size changed from " + llvm::Twine(before_.size) +
                                             " to " + llvm::Twine(after_.size) +
                                             ", but old programs cannot allocate or copy one"));
    else if (before_.size != after_.size)
      note(subject().expectSame(Rule::Layout, "the size", before_.size, after_.size));
    else if (!comparer_.crossesAbis() && after_.sizeAsBase > before_.sizeAsBase &&
             !before_.isFinal && (old_.isCxx || !before_.uses.allFields))
      note(subject()
               .onlyIf(before_.uses.derivation)
               .expectSame(Rule::Layout, "the size as a base class", before_.sizeAsBase,
                           after_.sizeAsBase));
    // Old programs' code counts on the alignment of the library's objects, and the reverse.
    note(subject()
             .onlyIf(before_.uses.size || (after_.alignment < before_.alignment &&
                                           before_.alignment > alignof(uint64_t)))
             .expectSame(Rule::Layout, "the alignment", before_.alignment, after_.alignment));
  }

  Comparer &comparer_;
  const described::Description &old_;
  const described::Description &current_;
  const Subject &subject_;
  const described::Record &before_;
  const described::Record &after_;
  llvm::StringMap<llvm::SmallVector<PlacedBase, 1>> oldBases_;
  llvm::StringMap<llvm::SmallVector<PlacedBase, 1>> newBases_;
  llvm::DenseSet<described::Id> pairedBases_;
  /// For each new field, whether it is an old one.
  llvm::BitVector isKept_;
  std::vector<const described::Field *> lost_;
  std::vector<Move> moves_;
  std::map<uint64_t, size_t> shifts_;
  Cause origin_;
  /// A field of another type and the same size moves nothing, but may be passed elsewhere.
  Cause retyping_;
};

} // namespace

Cause compareLayouts(Comparer &comparer, const Subject &subject, const described::Record &before,
                     const described::Record &after) {
  return LayoutComparer(comparer, subject, before, after).compare();
}

} // namespace tenon::compare
