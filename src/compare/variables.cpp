// Comparing variables and typedefs.
#include "compare/comparer.h"

namespace tenon::compare {
namespace {

bool isReadOnly(const described::Description &all, described::Id id) {
  const described::Type &type = all.types[id];
  return type.isConst || (type.kind == described::Type::Kind::Array && type.element &&
                          isReadOnly(all, *type.element));
}

/// Zero is the type's own alignment.
void compareAlignments(const Subject &subject, uint64_t before, uint64_t after,
                       const described::Type &type) {
  subject.expectSame(Rule::Layout, "the alignment", before ? before : type.alignment,
                     after ? after : type.alignment);
}

bool isNeededFromLibrary(const Comparer &comparer, const described::Variable &was) {
  return comparer.oldLinkage.isProvided(was) && !comparer.oldLinkage.lacks(was.symbol);
}

/// `functions` are the names of the new side's.
void reportRemoved(Comparer &comparer, const described::Variable &was,
                   const llvm::StringSet<> &functions) {
  if (was.isImplicitInstance)
    return;
  if (isNeededFromLibrary(comparer, was) && !comparer.newLinkage.keepsUndeclared(was.symbol))
    comparer.aboutMissing(was)
        .withSymbol(was.symbol)
        .breaks(Rule::Symbol, "it was removed, and old programs need " + was.symbol);
  // An inline function's static variable goes with the function, which no one misses.
  const auto [function, local] = llvm::StringRef(was.name).split("()::");
  if (was.isInline && !isReadOnly(comparer.old, was.type.id) && !comparer.crossesAbis() &&
      (local.empty() || functions.contains(function)))
    comparer.aboutMissing(was)
        .withSymbol(was.symbol)
        .breaks(Rule::Symbol,
                "it is gone, so old programs no longer share its state with the library");
}

void compareVariable(Comparer &comparer, const described::Variable &was,
                     const described::Variable &is) {
  const bool isNeeded = isNeededFromLibrary(comparer, was);
  const bool isKept = comparer.newLinkage.exports(was.symbol);
  const Subject subject =
      Subject(comparer.report, was, &is).withSymbol(isNeeded ? llvm::StringRef(was.symbol) : "");
  // A constant that each program has is compared by its value.
  if (!isNeeded && (!was.isInline || isReadOnly(comparer.old, was.type.id)))
    return;
  Cause cause = comparer.compareUses(subject, Rule::Layout, "the variable", was.type, is.type);
  if (!isReadOnly(comparer.old, was.type.id) && isReadOnly(comparer.current, is.type.id))
    keepFirst(cause,
              subject.breaks(Rule::Promise, "it became const, and old programs may write to it"));
  if (isReadOnly(comparer.old, was.type.id) && !isReadOnly(comparer.current, is.type.id))
    keepFirst(cause,
              subject.breaks(Rule::Promise, "it is no longer const, and old programs may keep "
                                            "it in memory that cannot be written"));
  if (!cause)
    cause = comparer.compareWriting(subject, "it", was.type.id, is.type.id, Flow::BothWays);
  if (comparer.comparesUses())
    compareAlignments(subject, was.alignment, is.alignment, comparer.old.types[was.type.id]);
  if (was.isConstinit && !is.isConstinit && comparer.comparesUses())
    subject.breaks(Rule::Promise,
                   "it is no longer constinit, and old programs do not initialise it");
  if (was.isThreadLocal != is.isThreadLocal)
    subject.breaks(Rule::Symbol,
                   is.isThreadLocal ? "it became thread-local" : "it is no longer thread-local");
  if (!isNeeded)
    return;
  if (!isKept)
    subject.because(cause).expectSame(Rule::Symbol, "the symbol", was.symbol, is.symbol);
  // A program may have a copy of the variable, of the size that the old library's had.
  if (const llvm::StringRef before = comparer.oldLinkage.detailOf(was.symbol, ":"),
      after = comparer.newLinkage.detailOf(was.symbol, ":");
      !before.empty() && !after.empty())
    subject.because(cause).expectSame(Rule::Layout, "its size in the library", before, after);
  compareExports(comparer, subject, was, is, was.symbol);
  if (!was.isImplicitInstance && is.isImplicitInstance && !is.isInline && !isKept &&
      comparer.comparesUses())
    subject.breaks(
        Rule::Symbol,
        "it is no longer instantiated explicitly, so the library need not have its symbol");
  if (is.isInline && !isKept)
    subject.breaks(Rule::Symbol, "it became inline, so the library need not have its symbol");
}

} // namespace

void compareAliases(Comparer &comparer) {
  const auto after = indexByName(comparer.current.aliases);
  for (const described::Alias &was : comparer.old.aliases) {
    const described::Alias *is = after.lookup(was.name);
    if (!is || !was.isUsed)
      continue;
    const Subject subject(comparer.report, was, is);
    if (const Cause cause =
            comparer.compareUses(subject, Rule::Layout, "the alias", was.type, is->type))
      comparer.changedAliases.try_emplace(lastPartOf(was.name), *cause);
    else if (comparer.comparesUses())
      compareAlignments(subject, was.alignment, is->alignment, comparer.old.types[was.type.id]);
  }
}

void compareVariables(Comparer &comparer) {
  const auto byName = indexByName(comparer.current.variables);
  llvm::StringMap<const described::Variable *> bySymbol;
  for (const described::Variable &is : comparer.current.variables)
    bySymbol.try_emplace(is.symbol, &is);
  llvm::StringSet<> functions;
  for (const described::Function &is : comparer.current.functions)
    functions.insert(is.name);
  for (const described::Variable &was : comparer.old.variables) {
    if (!was.isUsed)
      continue;
    const described::Variable *is = bySymbol.lookup(was.symbol);
    is = is ? is : byName.lookup(was.name);
    if (is)
      compareVariable(comparer, was, *is);
    else
      reportRemoved(comparer, was, functions);
  }
}

} // namespace tenon::compare
