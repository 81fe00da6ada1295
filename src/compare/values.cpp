// Comparing enumerations, constants and macros.
#include "compare/comparer.h"
#include "compare/release_stamps.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {
namespace {

/// The scope in which the enumerators of an unscoped enumeration are names, with its colons.
llvm::StringRef scopeOf(const described::Enum &enumeration) {
  return llvm::StringRef(enumeration.name).drop_back(lastPartOf(enumeration.name).size());
}

/// Such as `{1, 0}` or `((struct colour){255})`, which are values though they are no expressions.
bool isInitializer(const described::Constant &constant) {
  const llvm::StringRef tokens = constant.definition;
  return constant.isMacro && !tokens.contains(';') && !tokens.contains(") ") &&
         (tokens.starts_with("{") || (tokens.starts_with("(") && tokens.contains("){")));
}

class ValueComparer {
public:
  explicit ValueComparer(Comparer &comparer)
      : comparer_(comparer), old_(comparer.old), current_(comparer.current) {
    for (const described::Constant &constant : old_.constants)
      stamps_.add(constant.name);
    llvm::StringSet<> oldNames;
    for (const described::Enum &enumeration : old_.enums)
      for (const described::Enumerator &each : enumeration.enumerators)
        stamps_.add(oldNames.insert((scopeOf(enumeration) + each.name).str()).first->getKey());
    // A value may move between being a macro, a variable and an enumerator.
    for (const described::Constant &constant : current_.constants)
      if (!constant.value.empty())
        newValues_.try_emplace(constant.name, constant.value);
    for (const described::Enum &enumeration : current_.enums) {
      const llvm::StringRef scope = scopeOf(enumeration);
      const bool isLoose = !isNamed(enumeration);
      for (const described::Enumerator &each : enumeration.enumerators) {
        const std::string name = (scope + each.name).str();
        newValues_.try_emplace(name, each.value);
        if (isLoose && !oldNames.contains(name))
          looseNames_[(scope + each.value).str()] = each.name;
      }
    }
  }

  void compareEnums() {
    pairEnums();
    std::vector<bool> isPaired(old_.enums.size());
    for (const auto &[was, is] : comparer_.enumPairs) {
      isPaired[was] = true;
      compareEnum(old_.enums[was], &current_.enums[is]);
    }
    for (const auto [id, was] : llvm::enumerate(old_.enums))
      if (!isPaired[id] && was.isUsed && !hasTemplateArguments(was.name))
        compareEnum(was, nullptr);
  }

  void compareConstants() {
    const auto after = indexByName(current_.constants);
    for (const described::Constant &was : old_.constants)
      if (was.isUsed)
        compareConstant(was, after.lookup(was.name));
  }

private:
  /// An unnamed enumeration is no type to programs, so its enumerators are mere constants.
  void pairEnums() {
    llvm::StringMap<described::Id> byName;
    for (described::Id id = 0; id < current_.enums.size(); ++id)
      byName.try_emplace(current_.enums[id].name, id);
    for (described::Id id = 0; id < old_.enums.size(); ++id)
      if (const auto found = byName.find(old_.enums[id].name);
          found != byName.end() && old_.enums[id].isUsed && isNamed(old_.enums[id]))
        comparer_.enumPairs.insert({id, found->second});
  }

  void compareEnum(const described::Enum &was, const described::Enum *is) {
    const Subject about = Subject(comparer_.report, was, is).onlyIf(was.isUsed);
    const auto before = indexByName(was.enumerators);
    llvm::StringMap<const described::Enumerator *> after;
    llvm::StringMap<llvm::StringRef> newNames;
    if (is) {
      about.expectSame(Rule::Layout, "the size", old_.types[was.type].size,
                       current_.types[is->type].size);
      after = indexByName(is->enumerators);
      for (const described::Enumerator &each : is->enumerators)
        if (!before.contains(each.name) || before.lookup(each.name)->value == each.value)
          newNames[each.value] = each.name;
    }
    const auto newNameOf = [&](const std::string &value) {
      return is || isNamed(was) ? newNames.lookup(value)
                                : looseNames_.lookup((scopeOf(was) + value).str());
    };
    // One enumerator that is put in or taken out shifts all that follow it.
    Cause shift;
    for (const described::Enumerator &each : was.enumerators) {
      const std::string name = (scopeOf(was) + each.name).str();
      const described::Enumerator *now = after.lookup(each.name);
      const llvm::StringRef value = now ? llvm::StringRef(now->value) : newValues_.lookup(name);
      const Subject subject = about.member(each.name, now ? now->line : 0).because(shift);
      if (value == each.value)
        shift.reset();
      else if (!now && (is || value.empty()) && !newNameOf(each.value).empty())
        subject.notes(Rule::Value,
                      each.name + " is gone, and its value now means " + newNameOf(each.value));
      else if (!value.empty())
        keepFirst(shift, subject.reports(!stamps_.has(name, each.value, /*isEnumerator=*/true),
                                         Rule::Value,
                                         "the value of " + each.name + " changed from " +
                                             each.value + " to " + value));
      else
        keepFirst(shift,
                  subject.onlyIf(is || was.isSelected)
                      .reports(is || !isNamed(was), Rule::Value, each.name + " was removed"));
    }
  }

  void compareConstant(const described::Constant &was, const described::Constant *is) {
    const Subject subject(comparer_.report, was, is);
    if (const llvm::StringRef now = newValues_.lookup(was.name);
        !was.value.empty() && !now.empty()) {
      // A string of several words is for people to read, and no key that the library compares.
      const bool isProse = was.value.starts_with('"') && llvm::StringRef(was.value).contains(' ');
      if (now != was.value)
        subject.reports(!isProse && !stamps_.has(was.name, was.value, /*isEnumerator=*/false),
                        Rule::Value, "the value changed from " + was.value + " to " + now);
    } else if (old_.target != current_.target) {
      return;
    } else if (is && isInitializer(was) && isInitializer(*is)) {
      subject.expectSame(Rule::Value, "the value", was.definition, is->definition);
    } else if (is && was.definition != is->definition) {
      subject.notes(Rule::InlineCode, "its definition changed, and old programs keep theirs");
    } else if (!is && was.isSelected && !hasTemplateArguments(was.name)) {
      subject.notes(Rule::Value, "it was removed, and old programs keep what it stood for");
    }
  }

  Comparer &comparer_;
  const described::Description &old_;
  const described::Description &current_;
  llvm::StringMap<llvm::StringRef> newValues_;
  /// The new enumerators of unnamed enumerations, by their scope and value.
  llvm::StringMap<llvm::StringRef> looseNames_;
  ReleaseStamps stamps_;
};

} // namespace

void compareValues(Comparer &comparer) {
  ValueComparer values(comparer);
  values.compareEnums();
  if (comparer.comparesUses())
    values.compareConstants();
}

} // namespace tenon::compare
