// The words for Clang's driver: what the user left for it, and what Tenon's features add.
#pragma once

#include "tool/command/command_line.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {

/// A feature decides from the CommandLine and writes here, so none reads what another has added.
/// The flags that it adds are in GNU's spelling, whichever the user's are in.
class DriverLine {
public:
  /// The target's name is already the one that finds its libraries.
  explicit DriverLine(const CommandLine &line);
  DriverLine(const DriverLine &) = delete;

  /// A word that lives as long as this does.
  const char *save(const llvm::Twine &word);

  /// Puts flags before all others, so that the user's prevail. None draws a warning if unused.
  void addDefaults(llvm::ArrayRef<const char *> words);
  void prepend(llvm::ArrayRef<const char *> words);
  /// The user's words must be finished, and have no `--`.
  void append(llvm::ArrayRef<const char *> words);
  /// `flag` is one of the CommandLine's, and `words` are in the user's spelling.
  void replace(const llvm::opt::Arg &flag, llvm::ArrayRef<const char *> words);

  /// The first word is `program`.
  llvm::opt::ArgStringList wordsFor(const char *program) const;

private:
  llvm::opt::ArgStringList inUsersSpelling(llvm::ArrayRef<const char *> words);

  const CommandLine &line_;
  llvm::BumpPtrAllocator storage_;
  llvm::opt::ArgStringList before_;
  llvm::opt::ArgStringList after_;
  llvm::DenseMap<const llvm::opt::Arg *, llvm::SmallVector<const char *, 4>> replacements_;
};

} // namespace tenon::tool
