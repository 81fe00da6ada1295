// A comparison that is under way.
#pragma once

#include "compare/comparison.h"
#include "compare/symbols.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace tenon::compare {

/// Who implements a function. The rules about `const` go the other way for a program's.
enum class Callee : uint8_t { Library, Program, Either };

enum class Flow : uint8_t { ToLibrary, ToProgram, BothWays };

/// Records and enumerations are paired by name, and also by standing in the same place, such as a
/// parameter: a renamed type is the same type to a program that is already built.
class Comparer {
public:
  using Pair = std::pair<described::Id, described::Id>;

  Comparer(const described::Description &old, const described::Description &current);

  /// Whether the two have the same representation. Differences within records and enumerations are
  /// reported on those, once.
  bool areAlike(described::Id before, described::Id after);
  /// Returns the finding, if the types differ.
  Cause compareUses(const Subject &subject, Rule rule, const llvm::Twine &what,
                    const described::TypeUse &before, const described::TypeUse &after);
  /// Returns the first finding.
  Cause compareCalls(const Subject &subject, const described::Call &before,
                     const described::Call &after, Callee callee);

  /// Reports what a pointer's target gains or loses of `const`, at any depth. `flow` says who gets
  /// the pointer.
  Cause compareWriting(const Subject &subject, const llvm::Twine &what, described::Id before,
                       described::Id after, Flow flow) const;
  /// The subject for an old declaration that the new side lacks. That says nothing if it only came
  /// with a header which is no longer included.
  template <typename Item> Subject aboutMissing(const Item &was) {
    return Subject(report, was, nullptr).onlyIf(!isOutOfSight(was));
  }

  /// Compares the pair unless that is done. Returns why its layout or its way of being passed
  /// changed, if it did.
  Cause compareRecords(Pair pair);
  /// The same for the records that two types hold by value.
  Cause compareHeld(described::Id before, described::Id after);

  bool crossesAbis() const { return old.isMicrosoft != current.isMicrosoft; }
  /// Whether both sides have the facts that a description of layouts alone lacks.
  bool comparesUses() const {
    return std::min(old.revision, current.revision) >= described::Revision::Uses;
  }

  const described::Description &old;
  const described::Description &current;
  const Linkage oldLinkage;
  const Linkage newLinkage;
  Report report;
  llvm::SetVector<Pair> recordPairs;
  llvm::SetVector<Pair> enumPairs;
  llvm::SetVector<Pair> functionPairs;
  /// The old records that the new side only declares.
  llvm::SetVector<described::Id> opaqueRecords;
  /// By the last part of a typedef's name, and by a class's name.
  llvm::StringMap<size_t> changedAliases;
  llvm::StringMap<size_t> unexportedClasses;
  llvm::DenseMap<Pair, Cause> tableCauses;
  /// By the old and the new overrider.
  llvm::DenseMap<Pair, Cause> changedOverriders;
  llvm::SetVector<llvm::StringRef> droppedHeaders;
  std::string standInType;

private:
  bool isOutOfSight(const described::Declaration &was);
  bool findAlike(const described::Type &was, const described::Type &is);
  bool areTagsAlike(const described::Type &was, const described::Type &is);
  bool areCallbacksAlike(const described::Type &was, const described::Type &is);
  Cause aliasBehind(llvm::StringRef spelling) const;

  llvm::DenseMap<Pair, bool> alike_;
  llvm::DenseMap<Pair, Cause> recordCauses_;
  /// The names of the records and enumerations that the new side has or mentions.
  llvm::StringSet<> newTags_;
  /// The old declarations that the selection does not lead to.
  llvm::DenseSet<const described::Declaration *> merelyIncluded_;
};

// The parts of comparing two records. Each returns the first cause that it finds.
Cause compareLayouts(Comparer &comparer, const Subject &subject, const described::Record &before,
                     const described::Record &after);
Cause compareLifetimes(Comparer &comparer, const Subject &subject, const described::Record &before,
                       const described::Record &after);
Cause compareTables(Comparer &comparer, const Subject &subject, Comparer::Pair pair,
                    Cause ofLayout);
void compareInterfaces(Comparer &comparer, const Subject &subject, const described::Record &before,
                       const described::Record &after);

void pairFunctions(Comparer &comparer);
void compareFunctions(Comparer &comparer, const described::Function &was,
                      const described::Function &is);
/// Whether the declaration is still exported as it was. `needed` is a symbol of it that old
/// programs link to, or nothing. Returns the finding, if it lost its export.
Cause compareExports(Comparer &comparer, const Subject &subject, const described::Declaration &was,
                     const described::Declaration &is, llvm::StringRef needed);

/// The headers may be right and the library not.
void compareWithLibrary(Comparer &comparer);

void compareAliases(Comparer &comparer);
void compareVariables(Comparer &comparer);
void compareValues(Comparer &comparer);
void compareTemplates(Comparer &comparer);

/// The items of a list by name. Of several with one name it has the first.
template <typename List> auto indexByName(const List &list) {
  llvm::StringMap<const typename List::value_type *> byName;
  for (const auto &item : list)
    byName.try_emplace(item.name, &item);
  return byName;
}

/// Whether its name is one that the source gave it, and so tells it from others.
bool isNamed(const described::Declaration &declaration);

} // namespace tenon::compare
