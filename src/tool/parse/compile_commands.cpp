// The compiler's flags that bear on parsing a file, from a command line or a compilation
// database.
#include "tool/parse/compile_commands.h"

#include "tool/command/parser.h"
#include "tool/parse/cl_commands.h"
#include "tool/support/encoding.h"
#include "tool/support/file_roles.h"

#include "clang/Options/Options.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

using clang::tooling::CompileCommand;

constexpr llvm::StringLiteral cxxDriverFlag = "--driver-mode=g++";
constexpr llvm::StringLiteral knownKeys[] = {"directory", "file", "arguments", "command"};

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
  const llvm::StringRef file = entry.Filename;
  const auto difference =
      std::mismatch(path::begin(file), path::end(file), path::begin(wanted), path::end(wanted));
  return {file == wanted, path::stem(file) == path::stem(wanted),
          std::distance(path::begin(file), difference.first)};
}

std::string withSpacesBetweenWords(std::string command) {
  char quote = 0;
  for (size_t index = 0; index < command.size(); ++index) {
    char &letter = command[index];
    if (letter == '\\' && quote != '\'')
      ++index;
    else if (letter == quote)
      quote = 0;
    else if (!quote && (letter == '"' || letter == '\''))
      quote = letter;
    else if (!quote && llvm::isSpace(letter))
      letter = ' ';
  }
  return command;
}

/// Clang reads the database as YAML. It would take a file that is cut short, garble a character
/// that is escaped as a surrogate pair, refuse a key that it does not know or an entry without a
/// command, and run words together that a tab separates. So it is given the same data without
/// those.
llvm::Expected<std::string> asClangReadsIt(llvm::StringRef text) {
  llvm::Expected<llvm::json::Value> database = llvm::json::parse(withoutByteOrderMark(text));
  if (!database)
    return database.takeError();
  if (llvm::json::Array *entries = database->getAsArray())
    for (llvm::json::Value &entry : *entries) {
      llvm::json::Object *members = entry.getAsObject();
      if (!members)
        continue;
      llvm::json::Object known;
      for (const llvm::StringLiteral key : knownKeys)
        if (llvm::json::Value *value = members->get(key))
          known[key] = std::move(*value);
      if (const std::optional<llvm::StringRef> command = known.getString("command"))
        known["command"] = withSpacesBetweenWords(command->str());
      else if (!known.get("command"))
        known.try_emplace("arguments", llvm::json::Array{"cc"});
      entry = std::move(known);
    }
  return llvm::formatv("{0}", *database).str();
}

bool bearsOnParsing(const llvm::opt::Option &option) {
  using enum clang::options::ID;
  return llvm::none_of(std::array{OPT_INPUT, OPT__DASH_DASH, OPT_o, OPT_M_Group, OPT_Action_Group,
                                  OPT_save_temps_EQ},
                       [&](clang::options::ID id) { return option.matches(id); });
}

std::vector<std::string> renderFlags(const CommandLine &line,
                                     llvm::function_ref<bool(const llvm::opt::Option &)> isWanted) {
  llvm::opt::ArgStringList words;
  for (const llvm::opt::Arg *flag : line.flags)
    if (isWanted(flag->getOption()))
      flag->render(line.flags, words);
  return {words.begin(), words.end()};
}

/// The compiler, and a launcher before it, are among the inputs.
bool runsCxxCompiler(const CommandLine &line, llvm::StringRef source) {
  return llvm::any_of(line.flags.getAllArgValues(clang::options::OPT_INPUT),
                      [&](llvm::StringRef word) {
                        const llvm::StringRef name = llvm::sys::path::filename(word);
                        return name != llvm::sys::path::filename(source) &&
                               (name.ends_with("++") || name.contains("++-"));
                      });
}

} // namespace

std::vector<std::string> flagsForParsing(const CommandLine &line) {
  return renderFlags(line, bearsOnParsing);
}

llvm::Expected<std::vector<CompileCommand>> readCompileCommands(llvm::StringRef database) {
  llvm::SmallString<128> path = database;
  if (llvm::sys::fs::is_directory(path))
    llvm::sys::path::append(path, "compile_commands.json");
  const auto file = notingInputs()->getBufferForFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  llvm::Expected<std::string> text = asClangReadsIt((*file)->getBuffer());
  if (!text)
    return llvm::createFileError(path, text.takeError());
  std::string fault;
  const auto commands = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      *text, fault, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!commands)
    return llvm::createFileError(path,
                                 llvm::createStringError("not a compilation database: " + fault));
  std::vector<CompileCommand> entries = commands->getAllCompileCommands();
  if (entries.empty())
    return llvm::createFileError(path, llvm::createStringError("it has no commands"));
  for (CompileCommand &entry : entries) {
    entry.Directory = absolutePathOf(entry.Directory, llvm::sys::path::parent_path(path)).str();
    entry.Filename = absolutePathOf(entry.Filename, entry.Directory).str();
  }
  return entries;
}

llvm::Expected<std::vector<std::string>> flagsOfCommand(const CompileCommand &entry) {
  const std::string subject = "the command for " + entry.Filename;
  llvm::SmallVector<const char *> words;
  for (const std::string &word : entry.CommandLine)
    words.push_back(word.c_str());
  llvm::BumpPtrAllocator storage;
  if (llvm::Error error = expandGnuResponseFiles(words, storage, entry.Directory))
    return llvm::createFileError(subject, std::move(error));
  const std::optional<std::vector<std::string>> respelled = gnuFlagsOfClCommand(words);
  const CommandLine line =
      respelled ? parseClangFlags(*respelled) : parseArguments(plainClangFlags(), words);
  if (llvm::Error error = line.checkFinished())
    return llvm::createFileError(subject, std::move(error));
  std::vector<std::string> flags{"-working-directory=" + entry.Directory};
  if (runsCxxCompiler(line, entry.Filename))
    flags.emplace_back(cxxDriverFlag);
  llvm::append_range(flags, renderFlags(line, [](const llvm::opt::Option &option) {
                       return bearsOnParsing(option) &&
                              !option.matches(clang::options::OPT_UNKNOWN) &&
                              !option.hasFlag(clang::options::Unsupported);
                     }));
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
  const bool isC = llvm::sys::path::extension(best.Filename) == ".c" &&
                   !llvm::is_contained(*flags, cxxDriverFlag);
  flags->insert(flags->begin(), isC ? "-xc" : "-xc++");
  return flags;
}

} // namespace tenon::tool
