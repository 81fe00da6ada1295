// The compiler's flags that bear on reading a header, from a command line or a compilation
// database.
#include "tool/abi/compiler_flags.h"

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

struct CompileCommand {
  std::string directory;
  std::string file;
  std::vector<std::string> arguments;
  std::string command;
};

bool fromJSON(const llvm::json::Value &value, CompileCommand &entry, llvm::json::Path path) {
  llvm::json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("directory", entry.directory) && mapper.map("file", entry.file) &&
         mapper.mapOptional("arguments", entry.arguments) &&
         mapper.mapOptional("command", entry.command);
}

llvm::Expected<std::vector<CompileCommand>> readDatabase(llvm::StringRef path) {
  const auto text = llvm::MemoryBuffer::getFile(path);
  if (!text)
    return llvm::errorCodeToError(text.getError());
  auto entries = llvm::json::parse<std::vector<CompileCommand>>((*text)->getBuffer(), "commands");
  if (entries && entries->empty())
    return llvm::createStringError("it has no commands");
  return entries;
}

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
  const llvm::SmallString<128> file = absolutePathOf(entry.file, entry.directory);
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

llvm::Expected<CompilerWords> sortCompilerWords(llvm::ArrayRef<std::string> words,
                                                llvm::StringRef directory) {
  namespace options = clang::options;
  llvm::SmallVector<const char *> pointers;
  for (const std::string &word : words)
    pointers.push_back(word.c_str());
  llvm::BumpPtrAllocator storage;
  if (llvm::Error error = llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine)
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
    else if (!option.matches(options::OPT_o) && !option.matches(options::OPT_M_Group) &&
             !option.matches(options::OPT_Action_Group))
      flag->render(parsed, flags);
  }
  sorted.flags.assign(flags.begin(), flags.end());
  return sorted;
}

llvm::Expected<std::vector<std::string>> flagsFromDatabase(llvm::StringRef database,
                                                           llvm::StringRef file) {
  llvm::SmallString<128> path = database;
  if (llvm::sys::fs::is_directory(path))
    llvm::sys::path::append(path, "compile_commands.json");
  llvm::Expected<std::vector<CompileCommand>> entries = readDatabase(path);
  if (!entries)
    return llvm::createFileError(path, entries.takeError());

  const llvm::SmallString<128> wanted = absolutePathOf(file, {});
  const CompileCommand &best = *std::ranges::max_element(
      *entries, {}, [&](const CompileCommand &entry) { return likeness(entry, wanted); });
  // The compiler, and a launcher before it, count as inputs and are dropped with them.
  llvm::Expected<CompilerWords> words = sortCompilerWords(wordsOf(best), best.directory);
  if (!words)
    return llvm::createFileError(path, words.takeError());
  const bool isC = llvm::sys::path::extension(best.file) == ".c" &&
                   llvm::none_of(words->inputs, [](llvm::StringRef word) {
                     return word.ends_with("++") || word.contains("++-");
                   });
  std::vector<std::string> flags{"-working-directory=" + best.directory, isC ? "-xc" : "-xc++"};
  llvm::append_range(flags, words->flags);
  return flags;
}

} // namespace tenon::tool
