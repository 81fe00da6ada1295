// The tables that say what a command line may hold: subcommands, their verbs and their options.
#include "tool/command/subcommands.h"

#include "base/check.h"

#include "clang/Options/Options.h"

namespace tenon::tool {
namespace {

// clang-format off
constexpr OptionRow rowsOfHelp[] = {
    {OptionId::Help, "--help", Form::Flag, "", "print this text"},
    {OptionId::Help, "-h", Form::Flag, "", ""},
    {OptionId::Help, "/?", Form::Flag, "", ""},
    {OptionId::Help, "/help", Form::Flag, "", ""},
};

constexpr OptionRow overviewOptions[] = {
    {OptionId::Version, "--version", Form::Flag, "", "print Tenon's version"},
    // The shell's completion asks with this.
    {OptionId::Complete, "--complete", Form::Flag, "", ""},
};

constexpr OptionRow compilerOptions[] = {
    {OptionId::HeaderCache, "-fheader-cache", Form::Flag, "",
     "precompile the includes with which a file begins, and reuse them"},
    {OptionId::NoHeaderCache, "-fno-header-cache", Form::Flag, "", "parse every header"},
    {OptionId::Baseline, "-fbaseline-backend", Form::Flag, "",
     "at -O0 for x86-64 Linux, make machine code with Tenon's quick back end (the default)"},
    {OptionId::NoBaseline, "-fno-baseline-backend", Form::Flag, "", "always use LLVM's back end"},
    {OptionId::Xref, "-fxref", Form::OptionalValue, "DB",
     "record where each name is defined and used, for 'tenon xref'"},
    {OptionId::NoXref, "-fno-xref", Form::Flag, "", "record nothing"},
    {OptionId::Numerical, "-fsanitize=numerical", Form::Flag, "",
     "report results that rounding has ruined, and name the cause"},
    {OptionId::NoNumerical, "-fno-sanitize=numerical", Form::Flag, "", "leave arithmetic unchecked"},
};

// The driver gives these to the compiles that it plans.
constexpr OptionRow jobOptions[] = {
    {OptionId::HeaderCache, "-fheader-cache", Form::Flag, "", ""},
    {OptionId::NoBaseline, "-fno-baseline-backend", Form::Flag, "", ""},
    {OptionId::Xref, "-fxref", Form::JoinedValue, "DB", ""},
    // A file that a later job will write, and that this one therefore must not read.
    {OptionId::LaterOutput, "-flater-output", Form::JoinedValue, "FILE", ""},
};

constexpr OptionRow scannerOptions[] = {
    {OptionId::Format, "-format", Form::Value, "FORMAT", ""},
    {OptionId::Format, "--format", Form::Value, "FORMAT", ""},
};

constexpr VerbRow abiVerbs[] = {{Verb::Show, "show"}, {Verb::Diff, "diff"}};
constexpr OptionRow abiOptions[] = {
    {OptionId::Target, "--target", Form::Value, "T",
     "x86_64-linux-gnu, i686-linux-gnu, aarch64-linux-gnu, x86_64-pc-windows-msvc, "
     "i686-pc-windows-msvc or x86_64-w64-windows-gnu; repeatable"},
    {OptionId::Target, "-target", Form::Value, "T", ""},
    {OptionId::AgainstTarget, "--against-target", Form::Value, "U",
     "describe NEW for another target", {Verb::Diff}},
    {OptionId::Class, "--class", Form::Value, "NAME",
     "only this class, wherever it is declared; repeatable"},
    {OptionId::Function, "--function", Form::Value, "NAME",
     "only this function or method; repeatable"},
    {OptionId::From, "--from", Form::Value, "PATH",
     "also the declarations of this included file or directory; repeatable"},
    {OptionId::All, "--all", Form::Flag, "", "also the declarations of every included file"},
    {OptionId::Exclude, "--exclude", Form::Value, "PATTERN",
     "leave these headers of a directory out; repeatable"},
    {OptionId::OldFlags, "--old-flags", Form::Value, "FLAGS", "compiler flags for OLD alone", {Verb::Diff}},
    {OptionId::NewFlags, "--new-flags", Form::Value, "FLAGS", "compiler flags for NEW alone", {Verb::Diff}},
    {OptionId::Library, "--library", Form::Value, "FILE",
     "check the declared symbols against this .so or DLL, which is NEW's; repeatable"},
    {OptionId::OldLibrary, "--old-library", Form::Value, "FILE", "the same for OLD", {Verb::Diff}},
    {OptionId::Suppress, "--suppress", Form::Value, "FILE",
     "accept the changes that this file names; repeatable"},
    // A joined value would make Clang's -pthread and -pedantic ours.
    {OptionId::CompileCommands, "-p", Form::Value, "PATH",
     "take flags from compile_commands.json, or from the one in this directory"},
    {OptionId::Json, "--json", Form::Flag, "", "print JSON; that of 'show' is a baseline for 'diff'"},
    {OptionId::Sarif, "--sarif", Form::Flag, "", "print SARIF 2.1.0", {Verb::Diff}},
    {OptionId::Html, "--html", Form::Value, "OUT", "write a page that draws each object",
     {Verb::Show}},
};

constexpr VerbRow xrefVerbs[] = {
    {Verb::Refs, "refs", "name", "its uses"},
    {Verb::Defs, "defs", "name", "its definitions, or its declarations if no definition is recorded"},
    {Verb::Decls, "decls", "name", "its declarations that are not definitions"},
    {Verb::Callers, "callers", "name", "the calls of it"},
    {Verb::Derived, "derived", "name", "the classes that derive from it, at any depth"},
    {Verb::Overrides, "overrides", "name", "the methods that override it, at any depth"},
    {Verb::Unreferenced, "unreferenced", "", "the names that nothing uses"},
    {Verb::Text, "text", "word", "the word, in code, strings and comments"},
    {Verb::Index, "index", "", "record a project that another compiler builds"},
    {Verb::Html, "html", "directory", "write a source browser there"},
};
constexpr VerbSet xrefQueries{Verb::Refs, Verb::Defs, Verb::Decls, Verb::Callers, Verb::Derived,
                              Verb::Overrides, Verb::Unreferenced, Verb::Text};
constexpr OptionRow xrefOptions[] = {
    {OptionId::Database, "--db", Form::Value, "DB",
     "by default .tenon-xref.db, at the top of the repository or build"},
    {OptionId::File, "--file", Form::Value, "PATH",
     "only results in this file or directory, or that match this pattern; repeatable", xrefQueries},
    {OptionId::Role, "--role", Form::Value, "ROLE",
     "only those that read, write, call, or take the address; repeatable", {Verb::Refs},
     "read write call address"},
    {OptionId::Json, "--json", Form::Flag, "", "print JSON", xrefQueries},
    {OptionId::Vimgrep, "--vimgrep", Form::Flag, "", "print FILE:LINE:COL:TEXT", xrefQueries},
    {OptionId::CompileCommands, "-p", Form::ShortValue, "PATH",
     "compile_commands.json, or its directory; by default this directory", {Verb::Index}},
    {OptionId::Jobs, "-j", Form::ShortValue, "N",
     "parse N files at a time; by default one for each core", {Verb::Index, Verb::Html}},
};

constexpr VerbRow cacheVerbs[] = {{Verb::Show, "show"}, {Verb::Clear, "clear"}};

constexpr VerbRow numericVerbs[] = {{Verb::Report, "report"}};
constexpr OptionRow numericOptions[] = {
    {OptionId::Sarif, "--sarif", Form::Flag, "", "SARIF 2.1.0"},
    {OptionId::Html, "--html", Form::Flag, "", "one page of annotated source"},
    {OptionId::Output, "-o", Form::Value, "OUTPUT", "write there, not to standard output"},
};

constexpr OptionRow linkOptions[] = {{OptionId::Version, "--version", Form::Flag, "", ""}};
// The entry point goes by the function that the objects define, whatever the subsystem.
constexpr OptionRow linkJobOptions[] = {{OptionId::AnyMain, "--any-main", Form::Flag, "", ""}};

constexpr OptionRow libOptions[] = {
    {OptionId::Output, "/OUT", Form::JoinedValue, "FILE", "the library; by default it is named after the first input"},
    {OptionId::Definitions, "/DEF", Form::JoinedValue, "FILE", "make the import library for these exports"},
    {OptionId::DllName, "/NAME", Form::JoinedValue, "DLL", "with /DEF, the DLL from which they are imported"},
    {OptionId::Machine, "/MACHINE", Form::JoinedValue, "X64|X86", "by default that of the inputs, or else X64"},
    {OptionId::LibraryPath, "/LIBPATH", Form::JoinedValue, "DIR", "look for inputs there, and then in LIB"},
    {OptionId::List, "/LIST", Form::Flag, "", "print the names of the members"},
    {OptionId::Extract, "/EXTRACT", Form::JoinedValue, "MEMBER", "copy a member to a file"},
    {OptionId::Remove, "/REMOVE", Form::JoinedValue, "MEMBER", "leave a member out; repeatable"},
    {OptionId::NoEffect, "/Brepro", Form::Flag, "", ""},
    {OptionId::NoEffect, "/ERRORREPORT", Form::JoinedValue, "", ""},
    {OptionId::NoEffect, "/IGNORE", Form::JoinedValue, "", ""},
    {OptionId::NoEffect, "/LTCG", Form::OptionalValue, "", ""},
    {OptionId::NoEffect, "/NODEFAULTLIB", Form::OptionalValue, "", ""},
    {OptionId::NoEffect, "/NOLOGO", Form::Flag, "", ""},
    {OptionId::NoEffect, "/SUBSYSTEM", Form::JoinedValue, "", ""},
    {OptionId::NoEffect, "/VERBOSE", Form::Flag, "", ""},
    {OptionId::NoEffect, "/WX", Form::OptionalValue, "", ""},
    // Meson asks an archiver for its version, and knows this kind by the /OUT: in the answer.
    {OptionId::Help, "--version", Form::Flag, "", ""},
};

constexpr OptionRow rcOptions[] = {
    {OptionId::Output, "/fo", Form::ShortValue, "FILE", "the output; by default SCRIPT with the suffix .res"},
    {OptionId::Define, "/d", Form::ShortValue, "NAME[=VALUE]", "define a macro"},
    {OptionId::Undefine, "/u", Form::ShortValue, "NAME", "undefine a macro"},
    {OptionId::IncludePath, "/i", Form::ShortValue, "DIR", "look there for headers and for the files of resources"},
    {OptionId::NoIncludeVariable, "/x", Form::Flag, "", "ignore the variable INCLUDE"},
    {OptionId::CodePage, "/c", Form::ShortValue, "PAGE", "the code page of files that name none; by default 1252"},
    {OptionId::Language, "/l", Form::ShortValue, "ID", "the default language, in hexadecimal; by default 409"},
    {OptionId::TerminateStrings, "/n", Form::Flag, "", "end each string of a string table with a null"},
    {OptionId::DependencyFile, "--depfile", Form::Value, "FILE", "write the files that were read there, as a rule for make"},
    {OptionId::NoEffect, "/nologo", Form::Flag, "", ""},
    {OptionId::NoEffect, "/r", Form::Flag, "", ""},
    {OptionId::NoEffect, "/v", Form::Flag, "", ""},
    {OptionId::NoEffect, "/w", Form::Flag, "", ""},
    {OptionId::NoEffect, "/y", Form::Flag, "", ""},
};

constexpr OptionRow mtOptions[] = {
    {OptionId::InputResource, "/inputresource", Form::JoinedValue, "IMAGE[;#ID]", "read a manifest from a program or a DLL"},
    {OptionId::Output, "/out", Form::JoinedValue, "FILE", "write the result to a file"},
    {OptionId::OutputResource, "/outputresource", Form::JoinedValue, "IMAGE[;#ID]", "embed the result; the ID is 1 by default"},
    {OptionId::UpdateResource, "/updateresource", Form::JoinedValue, "IMAGE[;#ID]", "both read and embed"},
    {OptionId::NotifyUpdate, "/notify_update", Form::Flag, "", "exit with 187 if the file of /out has changed"},
    {OptionId::NoEffect, "/manifest", Form::Flag, "", ""},
    {OptionId::NoEffect, "/nologo", Form::Flag, "", ""},
    {OptionId::NoEffect, "/verbose", Form::Flag, "", ""},
};
// clang-format on

constexpr llvm::StringRef overviewUsage = R"(usage: tenon COMMAND [ARGUMENT...]
       tenon --help | --version
)";
constexpr llvm::StringRef overviewNotes =
    R"(Add --target=x86_64-pc-windows-msvc to build for Windows,
--target=aarch64-linux-gnu for 64-bit Arm, or -m32 for 32-bit x86.
'tenon COMMAND --help' lists a command's flags.
)";

constexpr llvm::StringRef runUsage = R"(usage: tenon run [FLAG...] SOURCE... [-- ARGUMENT...]
       tenon run PROGRAM [--] [ARGUMENT...]

Builds the sources, with the flags of 'tenon cc', and runs the result; or runs a
finished program. The program gets these streams, and its exit status is ours.

A Windows program runs under Wine, in a prefix in ~/.cache/tenon. Build one
with --target=x86_64-pc-windows-msvc or --target=i686-pc-windows-msvc.

An AArch64 program (--target=aarch64-linux-gnu) runs under qemu-aarch64, with the
libraries below QEMU_LD_PREFIX, or else /usr/aarch64-linux-gnu.
)";

constexpr llvm::StringRef abiUsage = R"(usage: tenon abi show HEADERS [OPTION...] [COMPILER FLAG...]
       tenon abi diff OLD NEW [OPTION...] [COMPILER FLAG...]
       tenon abi diff HEADERS --target=T --against-target=U [OPTION...] [COMPILER FLAG...]

show prints layouts, virtual tables, thunks, symbols and where each argument travels.
diff tells whether programs built against OLD still work with NEW. It exits with 0 if they do,
with 1 if they do not, and with 2 after an error.
HEADERS is a file or a directory. OLD and NEW may also be baselines, whose names end in .json.
)";
constexpr llvm::StringRef abiNotes =
    R"(A .h file is shown as C if it is valid C and does not mention "cplusplus". diff reads it both ways,
and asks for -x if the verdicts differ. -x and -std decide instead.
)";

constexpr llvm::StringRef xrefUsage = R"(usage: tenon xref [--db DB] COMMAND [OPTION...]

Answers from the records that compiles with -fxref[=DB] leave. A query exits with 0 if it finds
something, with 1 if it does not, and with 2 after an error.
)";
constexpr llvm::StringRef xrefNotes =
    R"(NAME is plain (area), qualified (Shape::area), or FILE:LINE:COL for one overload or local.
What follows -- is no option.
)";

constexpr llvm::StringRef cacheUsage = R"(usage: tenon cache [show]
       tenon cache clear

Shows or empties the cache of headers that -fheader-cache and 'tenon run' keep.
It is in $XDG_CACHE_HOME/tenon/headers. TENON_CACHE_MIB sets its limit in MiB.
)";

constexpr llvm::StringRef numericUsage =
    R"(usage: tenon numeric report [--sarif | --html] [-o OUTPUT] FILE...

Merges the reports that programs built with -fsanitize=numerical write under
TENON_NUMERIC_OPTIONS=json=FILE. The result is text, unless a flag says otherwise.
)";

constexpr llvm::StringRef linkUsage = R"(usage: tenon link [FLAG...] FILE...

Links objects, libraries, resources (.res), exports (.def) and manifests (.manifest) into a
program or a DLL for Windows. The flags are link.exe's, as LLD takes them; 'lld-link /?' lists all.

  /OUT:FILE  /DLL  /DEF:FILE  /IMPLIB:FILE  /DEBUG  /PDB:FILE  /MAP  /MACHINE:X64|X86
  /SUBSYSTEM:CONSOLE|WINDOWS  /ENTRY:NAME  /EXPORT:NAME  /INCLUDE:NAME  /DELAYLOAD:DLL
  /LIBPATH:DIR  /DEFAULTLIB:NAME  /NODEFAULTLIB[:NAME]  /WHOLEARCHIVE[:FILE]  /OPT:REF,ICF
  /MANIFEST[:EMBED|NO]  /MANIFESTINPUT:FILE  /MANIFESTUAC:...  /MANIFESTDEPENDENCY:...

Libraries are found through /LIBPATH, then through LIB, and then in Tenon's sysroot.
)";

constexpr llvm::StringRef libUsage = R"(usage: tenon lib [OPTION...] FILE...
       tenon lib /DEF:FILE [OPTION...]

Makes a static library from objects and other libraries, or an import library, as lib.exe does.
)";

// Meson knows this kind of tool by the words "Microsoft" and "Resource Compiler" on one line.
constexpr llvm::StringRef rcUsage = R"(usage: tenon rc [OPTION...] SCRIPT

Compiles a resource script, with the flags of Microsoft's Resource Compiler.
A file may be in UTF-16, in UTF-8 with a byte order mark, or in a code page.
)";

constexpr llvm::StringRef mtUsage = R"(usage: tenon mt [/manifest FILE...] [OPTION...]

Merges manifests, and writes the result to a file or into a program or a DLL, as mt.exe does.
)";

constexpr Subcommand subcommandRows[] = {
    {.action = Action::Compile,
     .name = "cc",
     .summary = "compile and link C, with Clang's flags (also tenon-cc)",
     .options = compilerOptions,
     .responseFiles = ResponseFiles::Anything,
     .clangFlags = clang::options::ClangOption},
    {.action = Action::Compile,
     .name = "c++",
     .summary = "compile and link C++, with Clang's flags (also tenon-c++)",
     .options = compilerOptions,
     .responseFiles = ResponseFiles::Anything,
     .clangFlags = clang::options::ClangOption,
     .driverMode = "--driver-mode=g++"},
    {.action = Action::Compile,
     .name = "cpp",
     .chosenBy = ChosenBy::ProgramName,
     .options = compilerOptions,
     .responseFiles = ResponseFiles::Anything,
     .clangFlags = clang::options::ClangOption,
     .driverMode = "--driver-mode=cpp"},
    {.action = Action::Compile,
     .name = "cl",
     .summary = "compile and link for Windows, with cl's flags (also tenon-cl)",
     .options = compilerOptions,
     .responseFiles = ResponseFiles::Anything,
     .dialect = Dialect::Microsoft,
     .variable = "CL",
     .clangFlags = clang::options::CLOption,
     .driverMode = "--driver-mode=cl",
     .usualTarget = "x86_64-pc-windows-msvc"},
    {.action = Action::Link,
     .name = "link",
     .summary = "link for Windows, with link.exe's flags (also tenon-link)",
     .options = linkOptions,
     .operandPrefix = "-", // The flags are LLD's to read.
     .responseFiles = ResponseFiles::Anything,
     .dialect = Dialect::Microsoft,
     .variable = "LINK",
     .usage = linkUsage},
    {.action = Action::LinkJob,
     .name = "lld-link",
     .chosenBy = ChosenBy::ProgramName,
     .options = linkJobOptions,
     .operandPrefix = "-",
     .responseFiles = ResponseFiles::Anything,
     .dialect = Dialect::Microsoft,
     .variable = "LINK"},
    {.action = Action::Archive,
     .name = "lib",
     .summary = "make a library for Windows, with lib.exe's flags (also tenon-lib)",
     .options = libOptions,
     .responseFiles = ResponseFiles::Anything,
     .dialect = Dialect::Microsoft,
     .usage = libUsage},
    {.action = Action::CompileResources,
     .name = "rc",
     .summary = "compile resources for Windows, with rc.exe's flags (also tenon-rc)",
     .options = rcOptions,
     .responseFiles = ResponseFiles::Anything,
     .dialect = Dialect::Microsoft,
     .usage = rcUsage},
    {.action = Action::MergeManifests,
     .name = "mt",
     .summary = "merge and embed manifests, with mt.exe's flags (also tenon-mt)",
     .options = mtOptions,
     .responseFiles = ResponseFiles::Anything,
     .dialect = Dialect::Microsoft,
     .usage = mtUsage},
    {.action = Action::Abi,
     .name = "abi",
     .summary = "show or compare the binary interfaces of headers",
     .options = abiOptions,
     .verbs = abiVerbs,
     .responseFiles = ResponseFiles::ClangsFlags,
     .clangFlags = clang::options::ClangOption,
     .usage = abiUsage,
     .notes = abiNotes,
     .errorStatus = 2},
    // The compiler that it starts reads the response files.
    {.action = Action::Run,
     .name = "run",
     .summary = "build and run sources, or run a Linux or Windows program",
     .options = compilerOptions,
     .afterDashes = AfterDashes::ProgramArguments,
     .clangFlags = clang::options::ClangOption,
     .usage = runUsage},
    {.action = Action::Xref,
     .name = "xref",
     .summary = "find definitions and uses in what -fxref has recorded",
     .options = xrefOptions,
     .verbs = xrefVerbs,
     .operandPrefix = "-[", // An Objective-C method is written -[Class selector].
     .usage = xrefUsage,
     .notes = xrefNotes,
     .errorStatus = 2},
    {.action = Action::Cache,
     .name = "cache",
     .summary = "show or clear the cache of precompiled headers",
     .verbs = cacheVerbs,
     .usualVerb = Verb::Show,
     .usage = cacheUsage},
    {.action = Action::Numeric,
     .name = "numeric",
     .summary = "merge the reports of -fsanitize=numerical",
     .options = numericOptions,
     .verbs = numericVerbs,
     .usage = numericUsage},
    {.action = Action::ScanDependencies,
     .name = "clang-scan-deps",
     .chosenBy = ChosenBy::ProgramName,
     .options = scannerOptions,
     .afterDashes = AfterDashes::AnotherCommand},
    {.action = Action::CompileJob,
     .name = "-cc1",
     .chosenBy = ChosenBy::FirstWord,
     .options = jobOptions,
     .clangFlags = clang::options::CC1Option},
    {.action = Action::AssembleJob,
     .name = "-cc1as",
     .chosenBy = ChosenBy::FirstWord,
     .clangFlags = clang::options::CC1AsOption},
    {.action = Action::Overview,
     .name = "",
     .chosenBy = ChosenBy::Tenon,
     .options = overviewOptions,
     .usage = overviewUsage,
     .notes = overviewNotes},
};

} // namespace

std::string Subcommand::wordFor(OptionId id, std::optional<llvm::StringRef> value) const {
  const OptionRow *row = std::ranges::find(options, id, &OptionRow::id);
  check(row != options.end(), "a subcommand is given only its own options");
  check(row->form == Form::OptionalValue || value.has_value() == (row->form != Form::Flag),
        "an option has a value as its row says");
  return value ? (row->spelling + "=" + *value).str() : row->spelling.str();
}

llvm::ArrayRef<Subcommand> subcommands() {
  return subcommandRows;
}

const Subcommand &subcommandFor(Action action) {
  const Subcommand *row = std::ranges::find(subcommandRows, action, &Subcommand::action);
  check(row != std::end(subcommandRows), "each action has a subcommand");
  return *row;
}

llvm::ArrayRef<OptionRow> helpOptions() {
  return rowsOfHelp;
}

const Subcommand &plainClangFlags() {
  static constexpr Subcommand row{.action = Action::Compile,
                                  .name = "",
                                  .chosenBy = ChosenBy::Tenon,
                                  .clangFlags = clang::options::ClangOption};
  return row;
}

} // namespace tenon::tool
