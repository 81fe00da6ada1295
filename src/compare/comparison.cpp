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
    const bool isMissed = (record.isSelected && !llvm::StringRef(record.name).contains('<')) ||
                          !record.symbols.empty() ||
                          (comparer.opaqueRecords.contains(id) && !record.isForeign);
    if (record.isUsed && !isPaired[id] && isMissed)
      Subject(comparer.report, record, nullptr).breaks(Rule::Layout, "its definition was removed");
  }
}

/// The headers may be right and the library not.
void compareWithLibrary(Comparer &comparer) {
  if (!comparer.current.exports)
    return;
  llvm::StringSet<> known;
  llvm::StringSet<> brokenNames;
  for (const Finding &finding : comparer.report.findings)
    if (finding.breaks() && finding.rule == Rule::Symbol)
      brokenNames.insert(finding.subject);
  comparer.oldLinkage.forEachNeeded([&](const described::Declaration &was,
                                        const described::Function *function,
                                        const std::string &symbol) {
    known.insert(symbol);
    if (comparer.oldLinkage.lacks(symbol))
      return;
    llvm::StringRef missing = comparer.newLinkage.lacks(symbol) ? llvm::StringRef(symbol) : "";
    for (const std::string &version : comparer.oldLinkage.versionsOf(symbol))
      if (missing.empty() && comparer.newLinkage.lacks(version))
        missing = version;
    if (!missing.empty() &&
        brokenNames.insert(function ? qualifiedText(*function) : was.name).second)
      (function ? Subject(comparer.report, *function, nullptr)
                : Subject(comparer.report, was, nullptr))
          .withSymbol(symbol)
          .breaks(Rule::Symbol,
                  "old programs need " + missing + ", which the library does not export");
  });
  for (Finding &finding : findUnexported(comparer.current))
    if (!known.contains(finding.symbol)) {
      finding.severity = Finding::Severity::Note;
      finding.cause.reset();
      comparer.report.add(std::move(finding));
    }
}

void reportGap(Comparer &comparer, llvm::StringRef subject, const llvm::Twine &message) {
  described::Declaration about;
  about.name = subject;
  Subject(comparer.report, about, nullptr).notes(Rule::NotCompared, message);
}

/// Programs can use what the selection includes, so a symbol that is gone from there is named.
void reportUnselectedLosses(Comparer &comparer) {
  llvm::StringSet<> kept;
  for (const described::Function &is : comparer.current.functions)
    kept.insert(is.entryPoints.front().symbol);
  std::vector<std::string> lost;
  for (const described::Function &was : comparer.old.functions)
    if (!was.isUsed && !was.isSelected && was.access == "public" && !was.record &&
        !was.isImplicitInstance && comparer.oldLinkage.isProvided(was) &&
        !kept.contains(was.entryPoints.front().symbol))
      lost.push_back(qualifiedText(was));
  if (!lost.empty() && !comparer.crossesAbis())
    reportGap(comparer, lost.front(),
              "it is gone or changed" +
                  (lost.size() > 1 ? ", like " + std::to_string(lost.size() - 1) + " more functions"
                                   : "") +
                  ", but is not selected: add --from, or compare the directories");
}

void reportGaps(Comparer &comparer) {
  if (comparer.comparesUses())
    reportUnselectedLosses(comparer);
  else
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
                               const described::Description &current) {
  Comparer comparer(old, current);
  // Causes are compared before what they cause.
  compareAliases(comparer);
  pairRecordsByName(comparer);
  for (size_t index = 0; index < comparer.recordPairs.size(); ++index)
    comparer.compareRecords(comparer.recordPairs[index]);
  pairFunctions(comparer);
  compareVariables(comparer);
  comparePairs(comparer);
  compareEnums(comparer);
  reportLostRecords(comparer);
  if (comparer.comparesUses()) {
    compareConstants(comparer);
    compareTemplates(comparer);
  }
  compareWithLibrary(comparer);
  reportGaps(comparer);
  settleCauses(comparer.report.findings);
  return {old.target, current.target, std::move(comparer.report.findings), comparer.standInType};
}

} // namespace tenon::compare
