// A subcommand's own options, in the form that llvm::opt parses by.
#include "tool/command/option_table.h"

#include "base/check.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/OptionStrCmp.h"

namespace tenon::tool {
namespace {

using llvm::opt::Option;

/// One way to write an option.
struct Writing {
  const OptionRow *row;
  Option::OptionClass kind;
  llvm::StringRef prefix;
  llvm::SmallString<32> name;
};

Option::OptionClass kindWithoutEquals(Form form) {
  if (form == Form::Value)
    return Option::SeparateClass;
  return form == Form::ShortValue ? Option::JoinedOrSeparateClass : Option::FlagClass;
}

/// Each row is written with and without `=`. A flag is too, so that its value can be refused.
void addWritings(llvm::SmallVectorImpl<Writing> &writings, llvm::ArrayRef<OptionRow> rows,
                 Dialect dialect) {
  for (const OptionRow &row : rows) {
    if (row.isMicrosofts() && dialect != Dialect::Microsoft)
      continue;
    const llvm::StringRef name = row.spelling.ltrim("-/");
    const llvm::StringRef prefix = row.spelling.drop_back(name.size());
    check(!prefix.empty() && !name.empty(), "an option is a name after dashes or a slash");
    writings.push_back({&row, kindWithoutEquals(row.form), prefix, name});
    writings.push_back({&row, Option::JoinedClass, prefix, {name, row.isMicrosofts() ? ":" : "="}});
  }
}

struct RowParser final : llvm::opt::GenericOptTable {
  RowParser(const llvm::StringTable &names, llvm::ArrayRef<llvm::StringTable::Offset> prefixes,
            llvm::ArrayRef<Info> entries, bool ignoresCase)
      : GenericOptTable(names, prefixes, entries, ignoresCase) {}
};

} // namespace

llvm::StringTable::Offset OptionTable::addName(const llvm::Twine &name) {
  llvm::SmallString<64> text;
  name.toVector(text);
  check(namesSize_ + text.size() < sizeof names_, "a subcommand's options fit the table of names");
  llvm::copy(text, names_ + namesSize_);
  return std::exchange(namesSize_, namesSize_ + text.size() + 1);
}

/// Returns where the list for this prefix begins.
unsigned OptionTable::addPrefix(llvm::StringRef prefix) {
  for (unsigned list = 1; list < prefixes_.size(); list += prefixes_[list].value() + 1)
    if (nameTable_[prefixes_[list + 1]] == prefix)
      return list;
  const unsigned list = prefixes_.size();
  prefixes_.append({llvm::StringTable::Offset(prefix == "/" ? 2 : 1), addName(prefix)});
  if (prefix == "/")
    prefixes_.push_back(addName("-"));
  return list;
}

OptionTable::OptionTable(const Subcommand &subcommand) {
  llvm::SmallVector<Writing, 16> writings{{nullptr, Option::InputClass, "", {}},
                                          {nullptr, Option::UnknownClass, "", {}}};
  addWritings(writings, subcommand.options, subcommand.dialect);
  if (!subcommand.usage.empty())
    addWritings(writings, helpOptions(), subcommand.dialect);
  llvm::sort(llvm::drop_begin(writings, 2), [](const Writing &left, const Writing &right) {
    return llvm::StrCmpOptionName(left.name, right.name) < 0;
  });
  entries_.reserve(writings.size());
  for (const Writing &writing : writings) {
    llvm::opt::OptTable::Info &entry = entries_.emplace_back();
    entry.PrefixesOffset = writing.row ? addPrefix(writing.prefix) : 0;
    entry.PrefixedNameOffset = addName(writing.prefix + writing.name);
    entry.ID = entries_.size();
    entry.Kind = writing.kind;
    entry.Visibility = llvm::opt::DefaultVis;
    rows_.push_back(writing.row);
  }
  parser_ =
      std::make_unique<RowParser>(nameTable_, prefixes_, entries_,
                                  subcommand.dialect == Dialect::Microsoft && !subcommand.isCl());
}

} // namespace tenon::tool
