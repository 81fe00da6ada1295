// What `tenon abi` is to show or compare.
#include "tool/abi/abi_request.h"

#include "base/check.h"
#include "tool/command/parser.h"
#include "tool/parse/compile_commands.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {
namespace {

llvm::Error checkOperands(const AbiRequest &request, size_t operands) {
  if (request.verb == Verb::Show)
    return operands == 1 ? llvm::Error::success()
                         : llvm::createStringError("'tenon abi show' needs one file or directory");
  if (operands != 2 && !(operands == 1 && !request.againstTarget.empty()))
    return llvm::createStringError(
        "'tenon abi diff' needs two files or directories, or one and --against-target");
  if (request.wantsJson && request.wantsSarif)
    return llvm::createStringError("--json and --sarif would both be printed: choose one");
  return llvm::Error::success();
}

llvm::Error resolveSelectedPaths(std::vector<std::string> &paths) {
  for (std::string &path : paths) {
    llvm::SmallString<128> real;
    if (const std::error_code error = llvm::sys::fs::real_path(path, real))
      return llvm::createFileError(path, error);
    path = real.str();
  }
  return llvm::Error::success();
}

/// The option's values are split as a shell would. They hold Clang's flags, and perhaps `-p`.
llvm::Error addOwnFlags(AbiSource &source, const CommandLine &line, OptionId option) {
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  llvm::SmallVector<const char *> words{"show"};
  for (const std::string &text : line.values(option))
    llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  if (words.size() == 1)
    return llvm::Error::success();
  const std::string name = option == OptionId::OldFlags ? "--old-flags" : "--new-flags";
  if (source.isBaseline())
    return llvm::createStringError(name + " cannot change the baseline " + source.path);
  const CommandLine own = parseArguments(*line.subcommand, words);
  if (!own.fault.empty())
    return llvm::createStringError(name + ": " + own.fault);
  if (llvm::Error error = own.checkFinished())
    return llvm::createFileError(name, std::move(error));
  if (!own.operands.empty() || llvm::any_of(own.settings, [](const Setting &setting) {
        return setting.id != OptionId::CompileCommands;
      }))
    return llvm::createStringError(name + " takes only the compiler's flags and -p, and no target");
  llvm::append_range(source.flags, flagsForParsing(own));
  source.database = own.value(OptionId::CompileCommands, source.database).str();
  return llvm::Error::success();
}

llvm::Error readSources(AbiRequest &request, const CommandLine &line) {
  const AbiSource last{line.operands.back(), flagsForParsing(line),
                       line.value(OptionId::CompileCommands).str(), line.values(OptionId::Library)};
  request.sources.assign(request.verb == Verb::Diff ? 2 : 1, last);
  if (request.verb == Verb::Show)
    return last.isBaseline() ? llvm::createStringError("'tenon abi show' reads headers, and " +
                                                       last.path + " is a baseline")
                             : llvm::Error::success();
  AbiSource &old = request.sources.front();
  old.path = line.operands.front();
  old.libraries = line.values(OptionId::OldLibrary);
  if (llvm::Error error = addOwnFlags(old, line, OptionId::OldFlags))
    return error;
  return addOwnFlags(request.sources.back(), line, OptionId::NewFlags);
}

} // namespace

llvm::Expected<AbiRequest> readAbiRequest(const CommandLine &line) {
  if (llvm::Error error = line.checkFinished())
    return error;
  AbiRequest request{.verb = checked(line.verb, "'tenon abi' has a verb").id,
                     .sources = {},
                     .targets = line.values(OptionId::Target),
                     .againstTarget = line.value(OptionId::AgainstTarget).str(),
                     .selection = {.classes = line.values(OptionId::Class),
                                   .functions = line.values(OptionId::Function),
                                   .paths = line.values(OptionId::From),
                                   .excludedPaths = {},
                                   .includesAllFiles = line.has(OptionId::All)},
                     .excluded = line.values(OptionId::Exclude),
                     .suppressionFiles = line.values(OptionId::Suppress),
                     .wantsJson = line.has(OptionId::Json),
                     .wantsSarif = line.has(OptionId::Sarif),
                     .htmlPath = line.value(OptionId::Html).str()};
  // Text and pages need no inline code, which takes longest to read.
  if (request.verb == Verb::Diff || request.wantsJson || line.has(OptionId::Library))
    request.selection.revision = described::Revision::Uses;
  if (llvm::Error error = checkOperands(request, line.operands.size()))
    return error;
  if (llvm::Error error = readSources(request, line))
    return error;
  if (llvm::Error error = resolveSelectedPaths(request.selection.paths))
    return error;
  const lower::Selection &selection = request.selection;
  if (request.sources.front().isBaseline() &&
      (!selection.classes.empty() || !selection.functions.empty()))
    return llvm::createStringError("a baseline has the selection with which it was saved, so "
                                   "--class and --function cannot narrow it");
  return request;
}

} // namespace tenon::tool
