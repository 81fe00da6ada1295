// The findings of comparisons as text and as SARIF.
#include "tool/abi/finding_output.h"

#include "tool/support/encoding.h"
#include "tool/support/sarif.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace tenon::tool {
namespace {

using compare::Finding;

struct FindingGroup {
  const Finding *cause;
  std::vector<const Finding *> effects;
};

std::vector<FindingGroup> groupByCause(llvm::ArrayRef<Finding> findings) {
  std::vector<FindingGroup> groups;
  std::vector<size_t> places(findings.size());
  for (const auto [index, finding] : llvm::enumerate(findings)) {
    if (finding.cause) {
      groups[places[*finding.cause]].effects.push_back(&finding);
    } else {
      places[index] = groups.size();
      groups.push_back({&finding, {}});
    }
  }
  std::ranges::sort(groups, {}, [](const FindingGroup &group) {
    return std::tuple(group.cause->isAccepted, !group.cause->breaks(), group.cause);
  });
  return groups;
}

std::string sentenceOf(const Finding &finding) {
  return finding.subject + ": " + finding.message;
}

llvm::StringRef labelOf(const Finding &finding) {
  if (finding.isAccepted)
    return "accepted";
  return finding.breaks() ? "break" : "note";
}

void printEffects(llvm::raw_ostream &out, llvm::ArrayRef<const Finding *> effects) {
  constexpr size_t mostShown = 6;
  const size_t shown = effects.size() > mostShown + 1 ? mostShown : effects.size();
  for (const Finding *effect : effects.take_front(shown))
    out << "    so " << sentenceOf(*effect) << '\n';
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> names;
  for (const Finding *effect : effects.drop_front(shown))
    names.insert(
        compare::withoutTemplateArguments(llvm::StringRef(effect->subject).split('(').first));
  if (!names.empty())
    out << "    and " << effects.size() - shown << " more, in " << llvm::join(names, ", ") << '\n';
}

std::string targetsOf(const compare::Comparison &comparison) {
  return comparison.oldTarget +
         (comparison.newTarget == comparison.oldTarget ? "" : " against " + comparison.newTarget);
}

llvm::json::Object sarifResultOf(const FindingGroup &group, llvm::StringRef targets) {
  using llvm::json::Object;
  const Finding &cause = *group.cause;
  std::string text = sentenceOf(cause) + " (" + targets.str() + ")";
  llvm::json::Array related;
  for (const Finding *effect : group.effects)
    if (!effect->file.empty()) {
      Object place = sarifLocation(effect->file, effect->line, 0, asUnicode(sentenceOf(*effect)));
      // SARIF wants no two alike.
      place["id"] = related.size();
      related.push_back(std::move(place));
    }
  Object result{{"ruleId", compare::wordFor(cause.rule)},
                {"level", cause.severity == Finding::Severity::Break ? "error" : "note"},
                {"message", Object{{"text", asUnicode(text)}}}};
  if (!cause.file.empty())
    result["locations"] =
        llvm::json::Array{sarifLocation(cause.file, cause.line, 0, asUnicode(cause.name))};
  if (!related.empty())
    result["relatedLocations"] = std::move(related);
  if (cause.isAccepted)
    result["suppressions"] = llvm::json::Array{Object{{"kind", "external"}}};
  return result;
}

} // namespace

void printFindings(llvm::raw_ostream &out, llvm::ArrayRef<Finding> findings) {
  for (const FindingGroup &group : groupByCause(findings)) {
    out << "  " << labelOf(*group.cause) << ": " << sentenceOf(*group.cause) << '\n';
    printEffects(out, group.effects);
  }
}

void printComparison(llvm::raw_ostream &out, const compare::Comparison &comparison) {
  out << targetsOf(comparison) << (comparison.isCompatible() ? ": compatible\n" : ": broken\n");
  printFindings(out, comparison.findings);
}

void writeComparisonsAsSarif(llvm::raw_ostream &out, llvm::ArrayRef<compare::Comparison> all) {
  llvm::json::Array results;
  for (const compare::Comparison &comparison : all)
    for (const FindingGroup &group : groupByCause(comparison.findings))
      results.push_back(sarifResultOf(group, targetsOf(comparison)));
  writeSarifLog(out, "Tenon ABI comparison", std::move(results));
}

} // namespace tenon::tool
