// A list of the changes that a library's maintainer accepts.
#include "compare/suppressions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::compare {
namespace {

/// Only `*` and `?` are special: a name may be `operator[]`.
std::string escapeForGlob(llvm::StringRef pattern) {
  std::string escaped;
  for (const char letter : pattern) {
    if (llvm::StringRef("[]{}\\").contains(letter))
      escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

/// Namespaces and classes may be left out of a pattern.
bool matchesName(const llvm::GlobPattern &glob, llvm::StringRef name) {
  for (; !name.empty(); name = name.split("::").second)
    if (glob.match(name))
      return true;
  return false;
}

} // namespace

llvm::Error Suppressions::read(llvm::StringRef path, llvm::StringRef text) {
  size_t number = 0;
  while (!text.empty()) {
    const llvm::StringRef whole = text.substr(0, text.find_first_of("\r\n"));
    text = text.drop_front(whole.size());
    text.consume_front("\r");
    text.consume_front("\n");
    llvm::StringRef line = whole.split('#').first.trim();
    const std::string place = (path + ":" + llvm::Twine(++number)).str();
    if (line.empty())
      continue;
    if (line.contains('\0'))
      return llvm::createStringError(place + ": it is not UTF-8 text");
    std::optional<Rule> rule;
    if (const auto [head, rest] = line.split(':');
        head != line && !rest.starts_with(':') && llvm::all_of(head, [](char letter) {
          return llvm::isAlpha(letter) || letter == '-' || letter == ' ';
        })) {
      const std::string word = head.trim().lower();
      line = rest.trim();
      if (word == "version" && line == "1")
        continue;
      if (word == "version")
        return llvm::createStringError(place + ": this is version " + line +
                                       ", and Tenon reads version 1");
      const Words rules = wordsOf(Rule());
      const auto *found = llvm::find(rules, word);
      if (found == rules.end() || line.empty())
        return llvm::createStringError(place + ": expected a name, or one of " +
                                       llvm::join(rules.drop_back(), ", ") +
                                       " with a colon and a name");
      rule = static_cast<Rule>(found - rules.begin());
    }
    auto pattern = std::make_unique<std::string>(escapeForGlob(line));
    llvm::Expected<llvm::GlobPattern> glob = llvm::GlobPattern::create(*pattern);
    if (!glob)
      return llvm::createFileError(place, glob.takeError());
    lines_.push_back({rule, std::move(pattern), std::move(*glob), place + ": " + line.str()});
  }
  return llvm::Error::success();
}

void Suppressions::apply(std::vector<Finding> &findings) {
  for (Finding &finding : findings)
    for (Line &line : lines_)
      if (line.rule.value_or(finding.rule) == finding.rule &&
          (matchesName(line.glob, finding.name) || matchesName(line.glob, finding.subject) ||
           (!finding.symbol.empty() && line.glob.match(finding.symbol))))
        finding.isAccepted = line.hasMatched = true;
}

std::vector<std::string> Suppressions::unused() const {
  std::vector<std::string> places;
  for (const Line &line : lines_)
    if (!line.hasMatched)
      places.push_back(line.place);
  return places;
}

} // namespace tenon::compare
