// The compiler's flags that bear on parsing a file, from a command line or a compilation
// database.
#include "tool/driver/compiler_flags.h"

#include "tool/driver/target_names.h"
#include "tool/encoding.h"
#include "tool/file_roles.h"
#include "tool/installation.h"
#include "tool/objc/defaults.h"
#include "tool/windows/sysroot.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {
namespace {

constexpr llvm::StringLiteral cxxDriverFlag = "--driver-mode=g++";

llvm::SmallString<128> absolutePathOf(llvm::StringRef file, llvm::StringRef directory) {
  llvm::SmallString<128> path = file;
  if (!directory.empty())
    llvm::sys::path::make_absolute(directory, path);
  (void)llvm::sys::fs::make_absolute(path);
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return path;
}

/// Greater for a better match: the file itself, then its namesake, then the nearest.
std::tuple<bool, bool, ptrdiff_t> likeness(const CompileCommand &entry, llvm::StringRef wanted) {
  namespace path = llvm::sys::path;
  const llvm::StringRef file = entry.file;
  const auto difference =
      std::mismatch(path::begin(file), path::end(file), path::begin(wanted), path::end(wanted));
  return {file == wanted, path::stem(file) == path::stem(wanted),
          std::distance(path::begin(file), difference.first)};
}

std::vector<std::string> wordsOf(const CompileCommand &entry) {
  if (!entry.arguments.empty())
    return entry.arguments;
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(entry.command, saver, words);
  return {words.begin(), words.end()};
}

} // namespace

/// LLVM finds it in the namespace of its argument.
static bool fromJSON(const llvm::json::Value &value, CompileCommand &entry, llvm::json::Path path) {
  llvm::json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("directory", entry.directory) && mapper.map("file", entry.file) &&
         mapper.mapOptional("arguments", entry.arguments) &&
         mapper.mapOptional("command", entry.command);
}

llvm::Expected<CompilerWords> sortCompilerWords(llvm::ArrayRef<std::string> words,
                                                llvm::StringRef directory, bool isForeign) {
  namespace options = clang::options;
  llvm::SmallVector<const char *> pointers;
  for (const std::string &word : words)
    pointers.push_back(word.c_str());
  llvm::BumpPtrAllocator storage;
  if (llvm::Error error = llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine,
                                                     notingInputs().get())
                              .setCurrentDir(directory)
                              .expandResponseFiles(pointers))
    return error;
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  const llvm::opt::InputArgList parsed = clang::getDriverOptTable().ParseArgs(
      pointers, missingIndex, missingCount, llvm::opt::Visibility(options::ClangOption));
  if (missingCount != 0)
    return llvm::createStringError(llvm::Twine(pointers[missingIndex]) + " needs a value");

  CompilerWords sorted;
  llvm::opt::ArgStringList flags;
  for (const llvm::opt::Arg *flag : parsed) {
    const llvm::opt::Option &option = flag->getOption();
    if (option.matches(options::OPT_INPUT) || option.matches(options::OPT__DASH_DASH))
      llvm::append_range(sorted.inputs, flag->getValues());
    else if (isForeign &&
             (option.matches(options::OPT_UNKNOWN) || option.hasFlag(options::Unsupported)))
      continue;
    else if (!option.matches(options::OPT_o) && !option.matches(options::OPT_M_Group) &&
             !option.matches(options::OPT_Action_Group) &&
             !option.matches(options::OPT_save_temps_EQ))
      flag->render(parsed, flags);
  }
  sorted.flags.assign(flags.begin(), flags.end());
  return sorted;
}

llvm::Expected<std::vector<CompileCommand>> readCompileCommands(llvm::StringRef database) {
  llvm::SmallString<128> path = database;
  if (llvm::sys::fs::is_directory(path))
    llvm::sys::path::append(path, "compile_commands.json");
  const auto file = notingInputs()->getBufferForFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  const llvm::StringRef text = withoutByteOrderMark((*file)->getBuffer());
  auto entries = llvm::json::parse<std::vector<CompileCommand>>(text, "commands");
  if (!entries)
    return llvm::createFileError(path, entries.takeError());
  if (entries->empty())
    return llvm::createFileError(path, llvm::createStringError("it has no commands"));
  for (CompileCommand &entry : *entries) {
    entry.directory = absolutePathOf(entry.directory, llvm::sys::path::parent_path(path)).str();
    entry.file = absolutePathOf(entry.file, entry.directory).str();
  }
  return entries;
}

llvm::Expected<std::vector<std::string>> flagsOfCommand(const CompileCommand &entry) {
  // The compiler, and a launcher before it, count as inputs and are dropped with them.
  llvm::Expected<CompilerWords> words =
      sortCompilerWords(wordsOf(entry), entry.directory, /*isForeign=*/true);
  if (!words)
    return llvm::createFileError("the command for " + entry.file, words.takeError());
  std::vector<std::string> flags{"-working-directory=" + entry.directory};
  if (llvm::any_of(words->inputs, [&](llvm::StringRef word) {
        const llvm::StringRef name = llvm::sys::path::filename(word);
        return name != llvm::sys::path::filename(entry.file) &&
               (name.ends_with("++") || name.contains("++-"));
      }))
    flags.emplace_back(cxxDriverFlag);
  llvm::append_range(flags, words->flags);
  return flags;
}

llvm::Expected<std::vector<std::string>> flagsFromDatabase(llvm::StringRef database,
                                                           llvm::StringRef file) {
  llvm::Expected<std::vector<CompileCommand>> entries = readCompileCommands(database);
  if (!entries)
    return entries.takeError();
  const llvm::SmallString<128> wanted = absolutePathOf(file, {});
  const CompileCommand &best = *std::ranges::max_element(
      *entries, {}, [&](const CompileCommand &entry) { return likeness(entry, wanted); });
  llvm::Expected<std::vector<std::string>> flags = flagsOfCommand(best);
  if (!flags)
    return flags.takeError();
  const bool isC =
      llvm::sys::path::extension(best.file) == ".c" && !llvm::is_contained(*flags, cxxDriverFlag);
  flags->insert(flags->begin(), isC ? "-xc" : "-xc++");
  return flags;
}

llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
invocationToParse(llvm::ArrayRef<std::string> flags, clang::DiagnosticConsumer &printer,
                  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &files) {
  const std::string resources = "-resource-dir=" + clangResourceDirectory();
  // The driver looks for a target's headers beside its own program, and Debian's are under /usr.
  llvm::SmallVector<const char *, 64> commandLine{"/usr/bin/clang"};
  for (const std::string &flag : flags)
    commandLine.push_back(flag.c_str());
  commandLine.append({"-w", "-Qunused-arguments", resources.c_str()});
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  completeTarget(commandLine, saver);
  if (llvm::Error error = addWindowsSysroot(commandLine, saver))
    return error;
  // What Tenon could not compile for its own runtime, it can still parse for another.
  llvm::consumeError(addObjectiveCDefaults(commandLine, saver));

  clang::DiagnosticOptions style;
  style.IgnoreWarnings = true;
  clang::CreateInvocationOptions options;
  options.Diags = clang::CompilerInstance::createDiagnostics(*files, style, &printer, false);
  options.VFS = files;
  std::shared_ptr<clang::CompilerInvocation> invocation =
      clang::createInvocation(commandLine, options);
  return options.Diags->hasErrorOccurred() ? nullptr : invocation;
}

void detachFromBuild(clang::CompilerInvocation &invocation) {
  invocation.getFrontendOpts().StatsFile.clear();
  invocation.getDependencyOutputOpts() = {};
  invocation.getDiagnosticOpts().DiagnosticSerializationFile.clear();
  invocation.getDiagnosticOpts().DiagnosticLogFile.clear();
  // CMake names the header beside its precompiled form, which may be stale or another compiler's.
  if (clang::PreprocessorOptions &options = invocation.getPreprocessorOpts();
      !options.Includes.empty())
    options.ImplicitPCHInclude.clear();
}

} // namespace tenon::tool
