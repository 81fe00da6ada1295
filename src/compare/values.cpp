// Comparing typedefs, variables, enumerations and constants.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::compare {
namespace {

bool isReadOnly(const described::Description &all, described::Id id) {
  const described::Type &type = all.types[id];
  return type.isConst || (type.kind == described::Type::Kind::Array && type.element &&
                          isReadOnly(all, *type.element));
}

void compareVariable(Comparer &comparer, const described::Variable &was,
                     const described::Variable *is) {
  const bool isNeeded =
      comparer.oldLinkage.isProvided(was) && !comparer.oldLinkage.lacks(was.symbol);
  const bool isKept = comparer.newLinkage.exports(was.symbol);
  const Subject subject =
      Subject(comparer.report, was, is).withSymbol(isNeeded ? llvm::StringRef(was.symbol) : "");
  if (!is) {
    if (isNeeded && !was.isImplicitInstance && !isKept)
      subject.breaks(Rule::Symbol, "it was removed, and old programs need " + was.symbol);
    return;
  }
  // A constant that each program has is compared by its value.
  if (!isNeeded && (!was.isInline || isReadOnly(comparer.old, was.type.id)))
    return;
  Cause cause = comparer.compareUses(subject, Rule::Layout, "the variable", was.type, is->type);
  if (!isReadOnly(comparer.old, was.type.id) && isReadOnly(comparer.current, is->type.id))
    keepFirst(cause,
              subject.breaks(Rule::Promise, "it became const, and old programs may write to it"));
  if (isReadOnly(comparer.old, was.type.id) && !isReadOnly(comparer.current, is->type.id))
    keepFirst(cause,
              subject.breaks(Rule::Promise, "it is no longer const, and old programs may keep "
                                            "it in memory that cannot be written"));
  if (was.isThreadLocal != is->isThreadLocal)
    subject.breaks(Rule::Symbol,
                   is->isThreadLocal ? "it became thread-local" : "it is no longer thread-local");
  if (!isNeeded)
    return;
  if (!isKept)
    subject.because(cause).expectSame(Rule::Symbol, "the symbol", was.symbol, is->symbol);
  compareExports(comparer, subject, was, *is, was.symbol);
  if (is->isInline && !isKept)
    subject.breaks(Rule::Symbol, "it became inline, so the library need not have its symbol");
}

/// The words of "LIB_VERSION_MINOR" or "kLibVersionMinor", in lower case.
llvm::SmallVector<std::string> wordsOfName(llvm::StringRef name) {
  llvm::SmallVector<std::string> words(1);
  char previous = '_';
  for (const char letter : lastPartOf(name)) {
    if (!words.back().empty() &&
        (letter == '_' || (llvm::isLower(previous) && llvm::isUpper(letter))))
      words.emplace_back();
    if (letter != '_')
      words.back() += llvm::toLower(letter);
    previous = letter;
  }
  return words;
}

/// Each release changes the constants that say which release it is. One that numbers the ABI is
/// not among them.
bool namesTheRelease(llvm::StringRef name) {
  const llvm::SmallVector<std::string> words = wordsOfName(name);
  const auto isStamp = [](llvm::StringRef word) {
    return word.ends_with("version") || llvm::is_contained({"ver", "vernum", "timestamp"}, word);
  };
  return !llvm::is_contained(words, "abi") && !llvm::is_contained(words, "soversion") &&
         (llvm::any_of(words, isStamp) ||
          llvm::is_contained({"major", "minor", "micro", "patch", "patchlevel"}, words.back()));
}

Cause compareValues(const Subject &subject, llvm::StringRef name, const llvm::Twine &what,
                    llvm::StringRef before, llvm::StringRef after) {
  if (before == after)
    return std::nullopt;
  // A string of several words is for people to read, and no key that the library compares.
  const bool isProse = before.starts_with('"') && before.contains(' ');
  return subject.reports(!isProse && !namesTheRelease(name), Rule::Value,
                         what + " changed from " + before + " to " + after);
}

/// The scope in which the enumerators of an unscoped enumeration are names, with its colons.
llvm::StringRef scopeOf(const described::Enum &enumeration) {
  return llvm::StringRef(enumeration.name).drop_back(lastPartOf(enumeration.name).size());
}

/// A constant may move between being a macro, a variable and an enumerator.
class NamedValues {
public:
  explicit NamedValues(const described::Description &all) {
    for (const described::Constant &constant : all.constants)
      if (!constant.value.empty())
        values_.try_emplace(constant.name, constant.value);
    for (const described::Enum &enumeration : all.enums)
      for (const described::Enumerator &each : enumeration.enumerators)
        values_.try_emplace((scopeOf(enumeration) + each.name).str(), each.value);
  }

  llvm::StringRef find(const llvm::Twine &name) const { return values_.lookup(name.str()); }

private:
  llvm::StringMap<llvm::StringRef> values_;
};

void compareEnum(Comparer &comparer, const described::Enum &was, const described::Enum &is) {
  const Subject about = Subject(comparer.report, was, &is).onlyIf(was.isUsed);
  about.expectSame(Rule::Layout, "the size", comparer.old.types[was.type].size,
                   comparer.current.types[is.type].size);
  const auto before = indexByName(was.enumerators);
  const auto after = indexByName(is.enumerators);
  llvm::StringMap<llvm::StringRef> newNames;
  for (const described::Enumerator &each : is.enumerators)
    if (!before.contains(each.name) || before.lookup(each.name)->value == each.value)
      newNames[each.value] = each.name;
  // One enumerator that is put in or taken out shifts all that follow it.
  Cause shift;
  for (const described::Enumerator &each : was.enumerators) {
    const described::Enumerator *now = after.lookup(each.name);
    const Subject subject = about.member(each.name, now ? now->line : 0);
    if (now && now->value == each.value)
      shift.reset();
    else if (now && isNamed(was))
      keepFirst(shift, subject.because(shift).expectSame(Rule::Value, "the value of " + each.name,
                                                         each.value, now->value));
    else if (now)
      keepFirst(shift, compareValues(subject.because(shift), each.name, "the value of " + each.name,
                                     each.value, now->value));
    else if (newNames.contains(each.value))
      subject.notes(Rule::Value,
                    each.name + " is gone, and its value now means " + newNames[each.value]);
    else
      keepFirst(shift, subject.breaks(Rule::Value, each.name + " was removed"));
  }
}

/// An unnamed enumeration is known by its enumerators.
void pairEnums(Comparer &comparer) {
  llvm::StringMap<std::optional<described::Id>> byKey;
  for (described::Id id = 0; id < comparer.current.enums.size(); ++id) {
    const described::Enum &is = comparer.current.enums[id];
    byKey.try_emplace(is.name, id);
    for (const described::Enumerator &each : is.enumerators)
      byKey.try_emplace((scopeOf(is) + " " + each.name).str(), id);
  }
  for (described::Id id = 0; id < comparer.old.enums.size(); ++id) {
    const described::Enum &was = comparer.old.enums[id];
    std::optional<described::Id> is = isNamed(was) ? byKey.lookup(was.name) : std::nullopt;
    for (const described::Enumerator &each : was.enumerators)
      if (!is && !isNamed(was))
        is = byKey.lookup((scopeOf(was) + " " + each.name).str());
    if (is && was.isUsed)
      comparer.enumPairs.insert({id, *is});
  }
}

} // namespace

void compareAliases(Comparer &comparer) {
  const auto after = indexByName(comparer.current.aliases);
  for (const described::Alias &was : comparer.old.aliases)
    if (const described::Alias *is = after.lookup(was.name); is && was.isUsed)
      if (const Cause cause = comparer.compareUses(Subject(comparer.report, was, is), Rule::Layout,
                                                   "the alias", was.type, is->type))
        comparer.changedAliases.try_emplace(lastPartOf(was.name), *cause);
}

void compareVariables(Comparer &comparer) {
  const auto after = indexByName(comparer.current.variables);
  llvm::StringMap<const described::Variable *> bySymbol;
  for (const described::Variable &is : comparer.current.variables)
    bySymbol.try_emplace(is.symbol, &is);
  for (const described::Variable &was : comparer.old.variables)
    if (const described::Variable *is = bySymbol.lookup(was.symbol); was.isUsed)
      compareVariable(comparer, was, is ? is : after.lookup(was.name));
}

void compareEnums(Comparer &comparer) {
  pairEnums(comparer);
  std::vector<bool> isPaired(comparer.old.enums.size());
  for (const auto &[was, is] : comparer.enumPairs) {
    isPaired[was] = true;
    compareEnum(comparer, comparer.old.enums[was], comparer.current.enums[is]);
  }
  const NamedValues values(comparer.current);
  for (const auto [id, was] : llvm::enumerate(comparer.old.enums)) {
    if (isPaired[id] || !was.isUsed || !was.isSelected || llvm::StringRef(was.name).contains('<'))
      continue;
    const Subject subject(comparer.report, was, nullptr);
    bool isGone = false;
    for (const described::Enumerator &each : was.enumerators) {
      const llvm::StringRef now = values.find(scopeOf(was) + each.name);
      isGone |= now.empty();
      if (!now.empty())
        compareValues(subject.member(each.name, 0), each.name, "the value of " + each.name,
                      each.value, now);
    }
    if (isGone)
      subject.notes(Rule::Value, "it was removed, and old programs keep its values");
  }
}

void compareConstants(Comparer &comparer) {
  const auto after = indexByName(comparer.current.constants);
  const NamedValues values(comparer.current);
  for (const described::Constant &was : comparer.old.constants) {
    if (!was.isUsed)
      continue;
    const described::Constant *is = after.lookup(was.name);
    const Subject subject(comparer.report, was, is);
    if (const llvm::StringRef now = values.find(was.name); !was.value.empty() && !now.empty())
      compareValues(subject, was.name, "the value", was.value, now);
    else if (is && was.definition != is->definition &&
             comparer.old.target == comparer.current.target)
      subject.notes(Rule::InlineCode, "its definition changed, and old programs keep theirs");
    else if (!is && was.isSelected && !llvm::StringRef(was.name).contains('<') &&
             comparer.old.target == comparer.current.target)
      subject.notes(Rule::Value, "it was removed, and old programs keep what it stood for");
  }
}

} // namespace tenon::compare
