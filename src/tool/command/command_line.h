// What a command line asks for. It is parsed once, and features read this value, never the words.
#pragma once

#include "tool/command/subcommands.h"
#include "tool/command/target.h"

#include "clang/Driver/Types.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace tenon::tool {

/// One use of one of Tenon's own options.
struct Setting {
  OptionId id;
  std::optional<llvm::StringRef> value;
};

/// One flag or input that is left for Clang, with the words in which it was typed.
struct ClangWords {
  /// Null for a last flag that lacks its value.
  const llvm::opt::Arg *flag;
  llvm::SmallVector<const char *, 2> words;
};

/// It refers to the words that it was parsed from.
struct CommandLine {
  explicit CommandLine(const Subcommand &subcommand) : subcommand(&subcommand) {}

  bool has(OptionId id) const { return last({id}) != nullptr; }
  /// The last use of any of these, or null.
  const Setting *last(std::initializer_list<OptionId> ids) const;
  /// Of an option and its opposite, the last counts.
  bool isOn(OptionId on, OptionId off) const;
  /// The last value of an option that always has one.
  llvm::StringRef value(OptionId id, llvm::StringRef otherwise = {}) const;
  std::vector<std::string> values(OptionId id) const;

  /// Fails if Clang's last flag lacks its value. It is for commands where Clang will not say so.
  llvm::Error checkFinished() const;
  llvm::opt::ArgStringList wordsForClang() const;
  /// Whether a compiler's command ends in a link.
  bool links() const;

  const Subcommand *subcommand;
  /// Why the words fit no use of the subcommand, or nothing. The rest then holds what did fit.
  std::string fault;
  /// Null if the subcommand has no verbs, or after a fault.
  const VerbRow *verb = nullptr;
  /// The words after the verb that are no options.
  std::vector<std::string> operands;
  /// In the order in which they were given.
  llvm::SmallVector<Setting, 4> settings;
  RequestedTarget target;

  /// What is left for Clang, to ask questions of.
  llvm::opt::InputArgList flags;
  /// The same, in order, to pass on.
  std::vector<ClangWords> clangWords;
  /// The words after `--`, where those are another command's.
  llvm::ArrayRef<const char *> otherCommand;

  /// For the words that were not typed, such as those of response files.
  llvm::BumpPtrAllocator storage;
};

/// TY_INVALID for a suffix that Clang does not know.
clang::driver::types::ID typeByExtension(llvm::StringRef path);

struct DriverInput {
  clang::driver::types::ID type;
  /// Its type comes from `-x`, and not from its suffix.
  bool isForced;
  const llvm::opt::Arg *flag;
};

/// The input files before any `--`, in order.
std::vector<DriverInput> inputsOf(const llvm::opt::ArgList &flags);

/// The driver counts a linker flag as an input, so ours would make it link after `-v` alone or
/// after precompiling a header.
bool hasLinkableInput(const llvm::opt::ArgList &flags);

} // namespace tenon::tool
