// Comparing how programs make, copy, destroy and identify the objects of a class.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {
namespace {

using Way = described::Lifetime::Way;
using Step = described::Lifetime::Step;

/// Whether what old programs do by themselves is no longer all that the step needs. A member that
/// the library wrote is judged as the function that it is.
bool outgrows(Way was, Way is, Step step) {
  if (was != Way::Trivial && was != Way::Memberwise)
    return false;
  // Default member initialisers only fill in what a program had to set itself.
  if (is == Way::Memberwise)
    return was == Way::Trivial && step != Step::Construct;
  return is != Way::Trivial;
}

Cause compareSteps(const Subject &subject, const described::Lifetime &before,
                   const described::Lifetime &after) {
  const auto outgrown = [&](Step step) {
    return outgrows(before.ways[step], after.ways[step], step);
  };
  // A move that is done as a copy is right if the copy is.
  const auto copyOutgrown = [&](Step copy, Step move) {
    return outgrown(copy) ||
           (outgrown(move) && outgrows(before.ways[move], after.ways[copy], copy));
  };
  const auto complain = [&](Step step, llvm::StringRef member, llvm::StringRef deed) -> size_t {
    if (after.ways[step] == Way::Unavailable)
      return subject.breaks(Rule::Lifetime,
                            "old programs " + deed + ", which is no longer allowed");
    return subject.breaks(Rule::Lifetime,
                          "it needs " + member + ", which old programs do not call");
  };
  if (outgrown(Step::Destroy))
    return complain(Step::Destroy, "a destructor", "destroy it");
  if (copyOutgrown(Step::Copy, Step::Move))
    return complain(outgrown(Step::Copy) ? Step::Copy : Step::Move, "a copy or move constructor",
                    "copy it");
  if (copyOutgrown(Step::CopyAssign, Step::MoveAssign))
    return complain(outgrown(Step::CopyAssign) ? Step::CopyAssign : Step::MoveAssign,
                    "an assignment operator", "assign it");
  if (outgrown(Step::Construct))
    return complain(Step::Construct, "a constructor", "make it without a constructor");
  return std::nullopt;
}

void compareAllocators(const Subject &subject, const described::Lifetime &before,
                       const described::Lifetime &after) {
  Cause first;
  for (const std::string &name : after.allocators)
    if (!llvm::is_contained(before.allocators, name))
      keepFirst(first,
                subject.because(first).breaks(
                    Rule::Lifetime, "it has its own " + name + ", which old programs do not use"));
  for (const std::string &name : before.allocators)
    if (!llvm::is_contained(after.allocators, name))
      keepFirst(first, subject.because(first).breaks(
                           Rule::Lifetime, "it lost its " + name + ", which old programs use"));
}

void compareProtocols(Comparer &comparer, const Subject &subject, const described::Record &before,
                      const described::Record &after) {
  for (const std::string &name : before.protocols)
    if (!before.isForeign && !llvm::is_contained(after.protocols, name))
      subject.breaks(Rule::Promise, "it no longer conforms to " + name);
  if (!before.isProtocol() || before.isForeign)
    return;
  for (const std::string &name : after.protocols)
    if (!llvm::is_contained(before.protocols, name))
      subject.breaks(Rule::Table, "it requires " + name + ", which old programs' classes lack");
  llvm::StringSet<> required;
  for (const described::Id method : before.methods)
    if (comparer.old.functions[method].isPure)
      required.insert(comparer.old.functions[method].signature.written);
  for (const described::Id id : after.methods)
    if (const described::Function &method = comparer.current.functions[id];
        method.isPure && !required.contains(method.signature.written))
      subject.breaks(Rule::Table, "it requires " + method.signature.written +
                                      ", which old programs' classes lack");
}

/// The tables and the type information, where only the library has them.
void compareClassSymbols(Comparer &comparer, const Subject &subject,
                         const described::Record &before, const described::Record &after) {
  const auto isNeeded = [&](const std::string &symbol) {
    return comparer.oldLinkage.isVisible(before) && !comparer.oldLinkage.lacks(symbol);
  };
  const auto needed = llvm::find_if(before.symbols, isNeeded);
  // Programs import a DLL's tables, and the members that the compiler writes.
  const bool hasCode =
      !before.tables.empty() ||
      (before.lifetime && llvm::is_contained(before.lifetime->ways, Way::Memberwise));
  Cause first = compareExports(comparer, subject.onlyIf(!before.isInDll || hasCode), before, after,
                               needed == before.symbols.end() ? "" : llvm::StringRef(*needed));
  if (first)
    comparer.unexportedClasses[before.name] = *first;
  for (const std::string &symbol : before.symbols)
    if (!first && isNeeded(symbol) && !llvm::is_contained(after.symbols, symbol) &&
        !comparer.newLinkage.exports(symbol) && !comparer.crossesAbis())
      first = subject.withSymbol(symbol).breaks(
          Rule::Symbol, "the library need not have its tables and type information any more, and "
                        "old programs need " +
                            symbol);
  // A plain struct may be renamed: few are thrown, and a maintainer knows of those.
  const bool isKnownByName =
      !before.tables.empty() || (before.name == after.name && !hasTemplateArguments(before.name));
  if (!first && isKnownByName && !before.typeInfo.empty() && !after.typeInfo.empty() &&
      !comparer.crossesAbis())
    subject.expectSame(Rule::Symbol, "the type information, by which handlers know it,",
                       before.typeInfo, after.typeInfo);
}

} // namespace

Cause compareLifetimes(Comparer &comparer, const Subject &about, const described::Record &before,
                       const described::Record &after) {
  const Subject subject = about.onlyIf(before.uses.size);
  Cause cause;
  if (before.lifetime && after.lifetime) {
    cause = compareSteps(about, *before.lifetime, *after.lifetime);
    compareAllocators(
        about.onlyIf(before.uses.size || before.lifetime->ways[Step::Destroy] != Way::Unavailable),
        *before.lifetime, *after.lifetime);
  } else if (before.hasTrivialDestructor && !after.hasTrivialDestructor) {
    cause = subject.breaks(Rule::Lifetime, "it needs a destructor, which old programs do not call");
  } else if (before.isTriviallyCopyable && !after.isTriviallyCopyable) {
    cause = subject.breaks(Rule::Lifetime, "it is no longer trivially copyable");
  }
  if (!cause && !before.hasTrivialDestructor && after.hasTrivialDestructor &&
      !comparer.crossesAbis())
    cause = subject.breaks(Rule::Lifetime, "it no longer needs a destructor, so new[] no longer "
                                           "stores the count that old programs' delete[] reads");
  return cause;
}

void compareInterfaces(Comparer &comparer, const Subject &subject, const described::Record &before,
                       const described::Record &after) {
  if (!before.isAbstract && after.isAbstract)
    subject.onlyIf(before.uses.tables)
        .breaks(Rule::Table, "it became abstract, and old programs make its objects");
  if (!before.isFinal && after.isFinal && before.uses.derivation)
    subject.reports(!before.tables.empty(), Rule::Promise,
                    "it became final, and old programs may derive from it");
  if (before.isFinal && !after.isFinal && !before.tables.empty())
    subject.breaks(Rule::Promise,
                   "it is no longer final, and old programs call its virtual methods directly");
  if (!comparer.comparesUses())
    return;
  compareProtocols(comparer, subject, before, after);
  if (!before.isForeign)
    compareClassSymbols(comparer, subject, before, after);
}

} // namespace tenon::compare
