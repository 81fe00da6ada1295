// The tables that say what a command line may hold: subcommands, their verbs and their options.
//
// The parser, `--help` and shell completion all read these rows and nothing else. A new option is
// an enumerator here and a row in subcommands.cpp, which a feature then asks a CommandLine for. A
// new spelling of the compiler is one more Subcommand with the action Compile.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace tenon::tool {

/// What is to be done. Several subcommands may be spellings of one action.
enum class Action : uint8_t {
  /// `tenon` without a subcommand.
  Overview,
  Compile,
  CompileJob,
  AssembleJob,
  ScanDependencies,
  Link,
  /// A link for Windows that the driver has planned, and has given the sysroot.
  LinkJob,
  Archive,
  CompileResources,
  MergeManifests,
  Run,
  Abi,
  Xref,
  Cache,
  Numeric,
};

enum class Verb : uint8_t {
  Show,
  Diff,
  Clear,
  Report,
  Refs,
  Defs,
  Decls,
  Callers,
  Derived,
  Overrides,
  Unreferenced,
  Text,
  Index,
  Html,
};

/// Tenon's own options. Each may have several rows, in one subcommand or in several.
enum class OptionId : uint8_t {
  Help,
  Version,
  Complete,
  HeaderCache,
  NoHeaderCache,
  Baseline,
  NoBaseline,
  Xref,
  NoXref,
  Numerical,
  NoNumerical,
  LaterOutput,
  Format,
  Target,
  AgainstTarget,
  Class,
  Function,
  From,
  All,
  Exclude,
  OldFlags,
  NewFlags,
  Library,
  OldLibrary,
  Suppress,
  CompileCommands,
  Database,
  File,
  Role,
  Jobs,
  Json,
  Vimgrep,
  Sarif,
  Html,
  Output,
  AnyMain,
  Machine,
  Definitions,
  DllName,
  LibraryPath,
  List,
  Extract,
  Remove,
  Define,
  Undefine,
  IncludePath,
  NoIncludeVariable,
  CodePage,
  Language,
  TerminateStrings,
  DependencyFile,
  InputResource,
  OutputResource,
  UpdateResource,
  NotifyUpdate,
  /// One that would change nothing here.
  NoEffect,
};

/// How an option takes its value. Microsoft's tools have a colon in place of the equals sign.
enum class Form : uint8_t {
  /// `--json`
  Flag,
  /// `--db X` or `--db=X`
  Value,
  /// `-fxref=X` alone
  JoinedValue,
  /// `-j 2`, `-j=2` or `-j2`
  ShortValue,
  /// `-fxref` or `-fxref=X`
  OptionalValue,
};

class VerbSet {
public:
  /// Every verb.
  constexpr VerbSet() = default;
  constexpr VerbSet(std::initializer_list<Verb> verbs) : bits_(0) {
    for (const Verb verb : verbs)
      bits_ |= bitOf(verb);
  }
  constexpr bool contains(Verb verb) const { return bits_ & bitOf(verb); }

private:
  static constexpr uint64_t bitOf(Verb verb) { return uint64_t{1} << static_cast<int>(verb); }

  uint64_t bits_ = ~uint64_t{0};
};

struct OptionRow {
  OptionId id;
  llvm::StringRef spelling;
  Form form;
  /// What `--help` calls the value.
  llvm::StringRef valueName;
  /// A row without any is neither shown nor completed.
  llvm::StringRef help;
  VerbSet verbs = {};
  /// The values that completion offers, with spaces between them.
  llvm::StringRef suggestions = {};

  bool isMicrosofts() const { return spelling.starts_with("/"); }
};

struct VerbRow {
  Verb id;
  llvm::StringRef name;
  /// What its one operand is, if it takes exactly one.
  llvm::StringRef operand = {};
  /// A verb without any is explained by the subcommand's usage.
  llvm::StringRef help = {};
};

/// How a subcommand is chosen.
enum class ChosenBy : uint8_t {
  /// `tenon NAME`, or a program called `tenon-NAME`.
  Name,
  /// A program whose name ends in NAME.
  ProgramName,
  /// The first word, whatever the program is called. The driver starts its jobs so.
  FirstWord,
  /// Nothing that the user types.
  Tenon,
};

/// What an `@file` among the words may hold.
enum class ResponseFiles : uint8_t { Unread, ClangsFlags, Anything };

/// What the words after `--` are.
enum class AfterDashes : uint8_t {
  Operands,
  AnotherCommand,
  /// A program's arguments. If the first input is a finished program, they need no `--`.
  ProgramArguments,
};

/// Microsoft's flags begin with a slash or a dash, and its response files are quoted in its own
/// way. Except for cl's, their names match in any letter case.
enum class Dialect : uint8_t { Gnu, Microsoft };

struct Subcommand {
  Action action;
  llvm::StringRef name;
  ChosenBy chosenBy = ChosenBy::Name;
  /// Its line in `tenon --help`.
  llvm::StringRef summary = {};

  llvm::ArrayRef<OptionRow> options = {};
  /// If it has any, the first operand is one of them, and the operands are not Clang's.
  llvm::ArrayRef<VerbRow> verbs = {};
  /// The verb that may be left out.
  std::optional<Verb> usualVerb = {};
  /// A word that begins so is an operand, though it looks like an option.
  llvm::StringRef operandPrefix = {};
  AfterDashes afterDashes = AfterDashes::Operands;
  ResponseFiles responseFiles = ResponseFiles::Unread;
  Dialect dialect = Dialect::Gnu;
  /// The variable NAME holds words that come before those typed, and _NAME_ words that come after.
  llvm::StringRef variable = {};

  /// Which flags of Clang's table it takes besides its own, as a mask of ClangVisibility.
  unsigned clangFlags = 0;
  /// The flag that puts Clang's driver in this spelling's mode.
  llvm::StringRef driverMode = {};
  /// The target unless a flag names another. Without one it is this machine.
  llvm::StringRef usualTarget = {};

  /// What `--help` prints before the tables. Without it, `--help` is not Tenon's option.
  llvm::StringRef usage = {};
  /// What `--help` prints after them.
  llvm::StringRef notes = {};
  /// The exit status after an error. It is 2 where 1 is an answer.
  int errorStatus = 1;

  /// Whether it is the compiler with cl's flags.
  bool isCl() const { return dialect == Dialect::Microsoft && clangFlags != 0; }

  /// The word that gives one of its options, with a value if there is one.
  std::string wordFor(OptionId id, std::optional<llvm::StringRef> value = {}) const;
};

llvm::ArrayRef<Subcommand> subcommands();

/// The first spelling of the action.
const Subcommand &subcommandFor(Action action);

/// The options of each subcommand that has a usage, besides its own.
llvm::ArrayRef<OptionRow> helpOptions();

/// The flags of a compile that Tenon only parses, with no options of its own among them.
const Subcommand &plainClangFlags();

} // namespace tenon::tool
