// Comparing the virtual tables of two versions of a class.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {
namespace {

using Slots = llvm::ArrayRef<described::TableEntry>;

/// What a slot is for, whichever class fills it.
described::Signature purposeOf(const described::Description &all,
                               const described::TableEntry &entry) {
  if (entry.kind == described::TableEntry::Kind::Method && entry.function)
    return all.functions[*entry.function].signature;
  const std::string text = "the " + wordFor(entry.kind).str();
  return {text, text};
}

Slots slotsOf(const described::Table &table) {
  check(table.addressPoint <= table.entries.size(), "a table's address point lies in the table");
  return Slots(table.entries).drop_front(table.addressPoint);
}

class TableComparer {
public:
  TableComparer(Comparer &comparer, const Subject &subject, Comparer::Pair pair, Cause ofLayout)
      : comparer_(comparer), old_(comparer.old), current_(comparer.current), subject_(subject),
        before_(old_.records[pair.first]), after_(current_.records[pair.second]),
        ofLayout_(ofLayout) {}

  /// Tables are paired in order: one that has moved has a base that has moved.
  Cause compare() {
    if (before_.tables.empty() && after_.tables.empty())
      return std::nullopt;
    // A base's change shows again in each class that derives from it.
    for (const described::Base &was : before_.bases)
      for (const described::Base &is : after_.bases)
        keepFirst(inherited_, comparer_.tableCauses.lookup({was.record, is.record}));
    for (const bool holdsMethods : {true, false})
      if (holdsMethods || !comparer_.crossesAbis())
        compareAll(tablesOf(before_, holdsMethods), tablesOf(after_, holdsMethods));
    if (comparer_.crossesAbis() && llvm::any_of(before_.methods, [&](described::Id id) {
          const described::Function &method = old_.functions[id];
          return method.slot && method.kind == described::Function::Kind::Destructor;
        }))
      subject_.breaks(Rule::Table, "it has a virtual destructor, which takes one slot under the "
                                   "Microsoft ABI and two under the Itanium ABI");
    return inherited_ ? inherited_ : origin_;
  }

private:
  using Tables = llvm::SmallVector<const described::Table *, 2>;

  static Tables tablesOf(const described::Record &record, bool holdsMethods) {
    Tables tables;
    for (const described::Table &table : record.tables)
      if ((table.kind != described::Table::Kind::Vbtable) == holdsMethods)
        tables.push_back(&table);
    return tables;
  }

  void compareAll(const Tables &was, const Tables &is) {
    if (was.size() != is.size())
      subject_.because(ofLayout_)
          .onlyIf(before_.uses.size || is.size() < was.size())
          .expectSame(Rule::Table,
                      "the number of " + pointerWordFor((was.empty() ? is : was).front()->kind) +
                          "s",
                      was.size(), is.size());
    for (const auto [before, after] : llvm::zip(was, is)) {
      if (before->pointerOffset != after->pointerOffset)
        subject_.because(ofLayout_)
            .onlyIf(before_.uses.size || before->kind == described::Table::Kind::Vbtable ||
                    before == was.front())
            .expectSame(Rule::Table,
                        "the offset of the " + pointerWordFor(before->kind) + " of " +
                            old_.records[before->record].name,
                        before->pointerOffset, after->pointerOffset);
      if (before->kind != described::Table::Kind::Vbtable)
        compareSlots(*before, *after);
    }
  }

  void compareSlots(const described::Table &before, const described::Table &after) {
    const Slots oldSlots = slotsOf(before);
    const Slots newSlots = slotsOf(after);
    where_ =
        before.pointerOffset == 0 ? "" : " in the table for " + old_.records[before.record].name;
    const std::vector<std::optional<size_t>> places = findPlaces(oldSlots, newSlots);
    std::vector<bool> isKept(newSlots.size());
    for (const std::optional<size_t> place : places)
      if (place)
        isKept[*place] = true;

    Cause first;
    for (const auto [slot, entry] : llvm::enumerate(oldSlots))
      if (entry.function && !places[slot] && !isSkipped(entry))
        keepFirst(first, reportLost(entry, slot, newSlots, isKept));
    for (const auto [slot, entry] : llvm::enumerate(newSlots))
      if (entry.function && !isKept[slot] && !comparer_.crossesAbis())
        keepFirst(first, reportNew(entry, slot));
    for (const auto [slot, entry] : llvm::enumerate(oldSlots)) {
      if (!entry.function || !places[slot] || isSkipped(entry))
        continue;
      if (*places[slot] != slot)
        keepFirst(first,
                  about(old_.functions[*entry.function])
                      .because(inherited_)
                      .because(first)
                      .breaks(Rule::Table, purposeOf(old_, entry).written + " moved from slot " +
                                               llvm::Twine(slot) + " to " +
                                               llvm::Twine(*places[slot]) + where_));
      if (const std::optional<described::Id> is = newSlots[*places[slot]].function)
        compareOverriders(*entry.function, *is);
    }
    keepFirst(origin_, first);
  }

  /// For each old slot, the new one with its purpose.
  std::vector<std::optional<size_t>> findPlaces(Slots oldSlots, Slots newSlots) const {
    llvm::StringMap<size_t> byPurpose;
    for (const auto [slot, entry] : llvm::enumerate(newSlots))
      for (const described::Signature purpose = purposeOf(current_, entry);
           const std::string &text : {purpose.written, purpose.canonical})
        byPurpose.try_emplace(text, slot);
    std::vector<std::optional<size_t>> places(oldSlots.size());
    for (const auto [slot, entry] : llvm::enumerate(oldSlots)) {
      const described::Signature purpose = purposeOf(old_, entry);
      // A covariant override may give one purpose several slots, so the old slot is tried first.
      if (slot < newSlots.size())
        if (const described::Signature there = purposeOf(current_, newSlots[slot]);
            there.canonical == purpose.canonical || there.written == purpose.written)
          places[slot] = slot;
      for (const std::string &text : {purpose.canonical, purpose.written})
        if (const auto found = byPurpose.find(text); !places[slot] && found != byPurpose.end())
          places[slot] = found->second;
    }
    return places;
  }

  bool isSkipped(const described::TableEntry &entry) const {
    return comparer_.crossesAbis() && entry.kind != described::TableEntry::Kind::Method;
  }

  /// A slot matters if programs call it, or fill it.
  Subject about(const described::Function &method) const {
    return subject_.member(lastPartOf(method.name), 0).onlyIf(method.isUsed || before_.uses.tables);
  }

  /// Whether it is declared by a base, whose own comparison has spoken of it.
  Cause causeInBase(const described::Function &method, const described::Record &record) const {
    return method.overrides.empty() && method.scope == record.name + "::" ? Cause() : inherited_;
  }

  Cause reportLost(const described::TableEntry &entry, size_t slot, Slots newSlots,
                   std::vector<bool> &isKept) {
    const described::Function &was = old_.functions[*entry.function];
    const Subject subject = about(was).because(causeInBase(was, before_));
    const std::string purpose = purposeOf(old_, entry).written;
    if (slot < newSlots.size() && !isKept[slot] && newSlots[slot].function)
      if (const described::Function &is = current_.functions[*newSlots[slot].function];
          lastPartOf(is.name) == lastPartOf(was.name)) {
        isKept[slot] = true;
        return subject.breaks(Rule::Table, purpose + " became " + is.signature.written +
                                               " in slot " + llvm::Twine(slot) + where_);
      }
    return subject.breaks(Rule::Table,
                          purpose + " was removed from slot " + llvm::Twine(slot) + where_);
  }

  Cause reportNew(const described::TableEntry &entry, size_t slot) {
    const described::Function &is = current_.functions[*entry.function];
    const Subject subject =
        subject_.member(lastPartOf(is.name), is.file == after_.file ? is.line : 0)
            .because(causeInBase(is, after_));
    const std::string message =
        purposeOf(current_, entry).written + " is new in slot " + std::to_string(slot) + where_;
    if (!before_.uses.tables)
      return subject.onlyIf(is.access != "private").notes(Rule::Table, message);
    return subject.breaks(Rule::Table, message + ", which the tables of old programs lack");
  }

  void compareOverriders(described::Id before, described::Id after) {
    const described::Function &was = old_.functions[before];
    const described::Function &is = current_.functions[after];
    if (withoutTemplateArguments(was.scope) == withoutTemplateArguments(is.scope) ||
        (was.scope == before_.name + "::" && is.scope == after_.name + "::")) {
      comparer_.functionPairs.insert({before, after});
      return;
    }
    // An override that is new, or gone, is no version of the method that was there.
    if (was.entryPoints.front().call && is.entryPoints.front().call &&
        was.kind != described::Function::Kind::Destructor)
      comparer_.compareUses(about(was), Rule::Call, "the result of " + was.signature.written,
                            was.entryPoints.front().call->result.type,
                            is.entryPoints.front().call->result.type);
    // Where the compiler knows an object's class, it calls the overrider directly.
    if (was.isPure || !(before_.uses.tables || before_.isFinal) ||
        was.kind == described::Function::Kind::Destructor || !reported_.insert(after).second)
      return;
    Cause &first = comparer_.changedOverriders[{before, after}];
    keepFirst(first, about(was).because(first).breaks(Rule::Table,
                                                      "its overrider is now " + qualifiedText(is) +
                                                          ", but old programs may go on calling " +
                                                          qualifiedText(was)));
  }

  Comparer &comparer_;
  const described::Description &old_;
  const described::Description &current_;
  const Subject &subject_;
  const described::Record &before_;
  const described::Record &after_;
  Cause ofLayout_;
  std::string where_;
  llvm::DenseSet<described::Id> reported_;
  Cause inherited_;
  Cause origin_;
};

} // namespace

Cause compareTables(Comparer &comparer, const Subject &subject, Comparer::Pair pair,
                    Cause ofLayout) {
  return TableComparer(comparer, subject, pair, ofLayout).compare();
}

} // namespace tenon::compare
