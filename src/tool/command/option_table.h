// A subcommand's own options, in the form that llvm::opt parses by.
#pragma once

#include "tool/command/subcommands.h"

#include "llvm/Option/OptTable.h"
#include "llvm/Option/Option.h"

#include <memory>

namespace tenon::tool {

/// LLVM's tables are usually generated, with one entry for each way to write an option, sorted by
/// name. These are made from the rows, which stay in the order of `--help`.
class OptionTable {
public:
  explicit OptionTable(const Subcommand &subcommand);
  OptionTable(const OptionTable &) = delete;

  const llvm::opt::OptTable &parser() const { return *parser_; }

  /// Null for what is none of the subcommand's options: an operand, or an unknown word.
  const OptionRow *rowOf(const llvm::opt::Option &option) const {
    return rows_[option.getID() - 1];
  }

private:
  llvm::StringTable::Offset addName(const llvm::Twine &name);
  unsigned addPrefix(llvm::StringRef prefix);

  /// Null-terminated strings, of which the first is empty.
  char names_[1024] = {};
  unsigned namesSize_ = 1;
  llvm::StringTable nameTable_{names_};
  /// Lists of prefixes, each after its length. The first is empty. A dash may stand for a slash.
  llvm::SmallVector<llvm::StringTable::Offset, 8> prefixes_{llvm::StringTable::Offset(0)};
  llvm::SmallVector<llvm::opt::OptTable::Info, 0> entries_;
  /// The row of each entry.
  llvm::SmallVector<const OptionRow *, 32> rows_;
  std::unique_ptr<llvm::opt::OptTable> parser_;
};

} // namespace tenon::tool
