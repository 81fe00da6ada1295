// The order of a comparison, and what it says of the things that it could not compare.
#include "compare/comparison.h"

#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::compare {
namespace {

void pairRecordsByName(Comparer &comparer) {
  llvm::StringMap<described::Id> byName;
  for (described::Id id = 0; id < comparer.current.records.size(); ++id)
    byName.try_emplace(comparer.current.records[id].name, id);
  // A class may keep its old name as a typedef.
  for (const described::Alias &alias : comparer.current.aliases)
    if (const described::Type &type = comparer.current.types[alias.type.id];
        type.kind == described::Type::Kind::Record && type.definition)
      byName.try_emplace(alias.name, *type.definition);
  for (described::Id id = 0; id < comparer.old.records.size(); ++id)
    if (const described::Record &was = comparer.old.records[id];
        was.isUsed && !was.isForeign && isNamed(was) &&
        (was.isSelected || comparer.old.revision >= described::Revision::Uses))
      if (const auto found = byName.find(was.name); found != byName.end())
        comparer.recordPairs.insert({id, found->second});
}

/// Comparing one pair may find more of either kind.
void comparePairs(Comparer &comparer) {
  size_t records = 0;
  size_t functions = 0;
  while (records < comparer.recordPairs.size() || functions < comparer.functionPairs.size()) {
    if (records < comparer.recordPairs.size()) {
      comparer.compareRecords(comparer.recordPairs[records++]);
    } else {
      const auto [was, is] = comparer.functionPairs[functions++];
      compareFunctions(comparer, comparer.old.functions[was], comparer.current.functions[is]);
    }
  }
}

void reportLostRecords(Comparer &comparer) {
  std::vector<bool> isPaired(comparer.old.records.size());
  for (const auto &[was, is] : comparer.recordPairs)
    isPaired[was] = true;
  for (const auto [id, record] : llvm::enumerate(comparer.old.records)) {
    // A template may just not be instantiated any more.
    const bool isMissed = (record.isSelected && !hasTemplateArguments(record.name)) ||
                          !record.symbols.empty() ||
                          (comparer.opaqueRecords.contains(id) && !record.isForeign);
    if (record.isUsed && !isPaired[id] && isMissed)
      comparer.aboutMissing(record).breaks(Rule::Layout, "its definition was removed");
  }
}

void reportGap(Comparer &comparer, llvm::StringRef subject, const llvm::Twine &message) {
  described::Declaration about;
  about.name = subject;
  Subject(comparer.report, about, nullptr).notes(Rule::NotCompared, message);
}

void reportGaps(Comparer &comparer) {
  for (const llvm::StringRef header : comparer.droppedHeaders)
    reportGap(comparer, header,
              "it is no longer included, so what it declared was not compared. "
              "Compare the directories to see whether that is still there");
  if (!comparer.comparesUses())
    reportGap(comparer, "the baseline",
              "it has only layouts, tables, symbols and calls. Constants, macros, default "
              "arguments, templates and their arguments, inline code, special members, attributes, "
              "export marks and Objective-C classes were not compared, and private members count "
              "as used. Save it again to compare them");
  for (const std::string &header : comparer.old.unreadHeaders)
    reportGap(comparer, header,
              "it was not compared: it is included only under a condition, and "
              "does not compile with the others");
  if (comparer.crossesAbis() && comparer.old.isCxx)
    reportGap(comparer, "all classes",
              "exceptions, dynamic_cast and typeid do not cross between "
              "the Microsoft and Itanium ABIs");
}

} // namespace

Comparison compareDescriptions(const described::Description &old,
                               const described::Description &current, Suppressions &suppressions) {
  Comparer comparer(old, current);
  // Causes are compared before what they cause.
  compareAliases(comparer);
  pairRecordsByName(comparer);
  for (size_t index = 0; index < comparer.recordPairs.size(); ++index)
    comparer.compareRecords(comparer.recordPairs[index]);
  pairFunctions(comparer);
  compareVariables(comparer);
  comparePairs(comparer);
  compareValues(comparer);
  reportLostRecords(comparer);
  if (comparer.comparesUses())
    compareTemplates(comparer);
  compareWithLibrary(comparer);
  reportGaps(comparer);
  suppressions.apply(comparer.report.findings);
  settleCauses(comparer.report.findings);
  return {old.target, current.target, std::move(comparer.report.findings), comparer.standInType};
}

} // namespace tenon::compare
