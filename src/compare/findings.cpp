// What a comparison finds, and how findings are grouped by their causes.
#include "compare/findings.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {

Words wordsOf(Rule) {
  static constexpr llvm::StringLiteral words[] = {"layout",  "virtual-table", "lifetime",
                                                  "call",    "symbol",        "value",
                                                  "promise", "inline-code",   "not-compared"};
  return words;
}

size_t Report::add(Finding finding) {
  if (!finding.cause && hasTemplateArguments(finding.name)) {
    const std::string key = withoutTemplateArguments(finding.name) + wordFor(finding.rule).str();
    const size_t first = firstOfTemplate_.try_emplace(key, findings.size()).first->second;
    if (first < findings.size() && findings[first].name != finding.name)
      finding.cause = first;
  }
  if (finding.cause && findings[*finding.cause].cause)
    finding.cause = findings[*finding.cause].cause;
  findings.push_back(std::move(finding));
  return findings.size() - 1;
}

Subject Subject::member(llvm::StringRef name, unsigned line) const {
  Subject copy = *this;
  copy.member_ = name;
  copy.line_ = line;
  return copy;
}

Subject Subject::withSymbol(llvm::StringRef symbol) const {
  Subject copy = *this;
  copy.symbol_ = symbol;
  return copy;
}

Subject Subject::onlyIf(bool matters) const {
  Subject copy = *this;
  copy.matters_ &= matters;
  return copy;
}

Subject Subject::because(Cause cause) const {
  Subject copy = *this;
  keepFirst(copy.cause_, cause);
  return copy;
}

size_t Subject::reports(bool isBreak, Rule rule, const llvm::Twine &message) const {
  using enum Finding::Severity;
  const Finding::Severity severity = isBreak ? Break : Note;
  return report_->add({.severity = matters_ ? severity : Detail,
                       .rule = rule,
                       .subject = function_ ? qualifiedText(*function_) : was_->name,
                       .message = message.str(),
                       .name = member_.empty() ? was_->name : (was_->name + "::" + member_).str(),
                       .symbol = symbol_.str(),
                       .file = place_->file,
                       .line = line_ != 0 ? line_ : place_->line,
                       .cause = cause_});
}

size_t Subject::breaks(Rule rule, const llvm::Twine &message) const {
  return reports(/*isBreak=*/true, rule, message);
}

size_t Subject::notes(Rule rule, const llvm::Twine &message) const {
  return reports(/*isBreak=*/false, rule, message);
}

Cause Subject::expectSame(Rule rule, const llvm::Twine &what, llvm::StringRef before,
                          llvm::StringRef after) const {
  if (before == after)
    return std::nullopt;
  return breaks(rule, what + " changed from " + before + " to " + after);
}

Cause Subject::expectSame(Rule rule, const llvm::Twine &what, uint64_t before,
                          uint64_t after) const {
  if (before == after)
    return std::nullopt;
  return expectSame(rule, what, std::to_string(before), std::to_string(after));
}

void settleCauses(std::vector<Finding> &findings) {
  for (Finding &finding : findings) {
    if (finding.cause && findings[*finding.cause].isAccepted && !finding.isAccepted)
      finding.cause.reset();
    if (finding.cause && finding.breaks())
      findings[*finding.cause].severity = Finding::Severity::Break;
  }
  std::vector<Finding> kept;
  std::vector<Cause> places(findings.size());
  for (auto [index, finding] : llvm::enumerate(findings)) {
    if (finding.severity == Finding::Severity::Detail)
      continue;
    places[index] = kept.size();
    if (finding.cause)
      finding.cause = places[*finding.cause];
    kept.push_back(std::move(finding));
  }
  findings = std::move(kept);
}

} // namespace tenon::compare
