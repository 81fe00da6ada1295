// `--help`, from the tables of subcommands.h.
#include "tool/command/help.h"

#include "base/check.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace tenon::tool {
namespace {

constexpr size_t helpWidth = 100;

struct HelpEntry {
  std::string term;
  std::string meaning;
};

/// Two columns, of which the second is broken between words.
void printEntries(llvm::raw_ostream &out, llvm::StringRef heading,
                  llvm::ArrayRef<HelpEntry> entries) {
  if (entries.empty())
    return;
  size_t margin = 0;
  for (const HelpEntry &entry : entries)
    margin = std::max(margin, entry.term.size() + 4);
  out << '\n' << heading << ":\n";
  for (const HelpEntry &entry : entries) {
    out << llvm::left_justify("  " + entry.term, margin);
    llvm::StringRef rest = entry.meaning;
    while (margin + rest.size() > helpWidth) {
      const size_t space = rest.rfind(' ', helpWidth - margin + 1);
      if (space == llvm::StringRef::npos)
        break;
      (out << rest.take_front(space) << '\n').indent(margin);
      rest = rest.drop_front(space + 1);
    }
    out << rest << '\n';
  }
}

/// Such as "--db DB" or "-fxref[=DB]".
std::string termFor(const OptionRow &row) {
  if (row.form == Form::Flag)
    return row.spelling.str();
  if (row.form == Form::OptionalValue)
    return (row.spelling + "[=" + row.valueName + "]").str();
  const bool hasColon = row.isMicrosofts() && row.form == Form::JoinedValue;
  return (row.spelling + (hasColon ? ":" : " ") + row.valueName).str();
}

/// Such as "index, html: ", for an option that at most half of the verbs take.
std::string verbsTaking(const OptionRow &row, llvm::ArrayRef<VerbRow> verbs) {
  llvm::SmallVector<llvm::StringRef> names;
  for (const VerbRow &verb : verbs)
    if (row.verbs.contains(verb.id))
      names.push_back(verb.name);
  return names.empty() || 2 * names.size() > verbs.size() ? "" : llvm::join(names, ", ") + ": ";
}

std::vector<HelpEntry> commandsOf(const Subcommand &subcommand) {
  std::vector<HelpEntry> entries;
  if (subcommand.action == Action::Overview)
    for (const Subcommand &each : subcommands())
      if (!each.summary.empty())
        entries.push_back({each.name.str(), each.summary.str()});
  for (const VerbRow &verb : subcommand.verbs)
    if (!verb.help.empty())
      entries.push_back(
          {(verb.name + (verb.operand.empty() ? "" : " ") + verb.operand.upper()).str(),
           verb.help.str()});
  return entries;
}

} // namespace

void printOptions(llvm::raw_ostream &out, const Subcommand &subcommand, llvm::StringRef heading) {
  std::vector<HelpEntry> entries;
  for (const OptionRow &row : subcommand.options)
    if (!row.help.empty())
      entries.push_back({termFor(row), verbsTaking(row, subcommand.verbs) + row.help.str()});
  printEntries(out, heading, entries);
}

void printHelp(llvm::raw_ostream &out, const Subcommand &subcommand) {
  check(!subcommand.usage.empty(), "only a subcommand with a usage takes --help");
  out << subcommand.usage;
  printEntries(out, "commands", commandsOf(subcommand));
  // The usage of `tenon` itself names its options.
  if (subcommand.action != Action::Overview)
    printOptions(out, subcommand, "options");
  if (!subcommand.notes.empty())
    out << '\n' << subcommand.notes;
}

std::string withPointerToHelp(const Subcommand &subcommand, const llvm::Twine &mistake) {
  if (subcommand.usage.empty())
    return mistake.str();
  return (mistake + "; see 'tenon " + subcommand.name + (subcommand.name.empty() ? "" : " ") +
          "--help'")
      .str();
}

} // namespace tenon::tool
