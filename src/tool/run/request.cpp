// What `tenon run` is to build and run.
#include "tool/run/request.h"

#include "tool/run/own_linker.h"
#include "tool/run/runtimes.h"
#include "tool/support/program_format.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

namespace options = clang::options;
namespace types = clang::driver::types;

/// Anything but C and assembly, objects included, may need the C++ library.
bool needsCxxDriver(const DriverInput &input) {
  return input.type == types::TY_INVALID || input.type == types::TY_Object ||
         types::isCXX(input.type);
}

llvm::Expected<std::vector<std::string>> buildCommandFor(const CommandLine &line) {
  DriverLine build(line);
  const std::vector<DriverInput> inputs = inputsOf(line.flags);
  const bool isCxx = llvm::any_of(inputs, needsCxxDriver);
  // The C++ driver would take C sources for C++.
  for (const DriverInput &input : inputs) {
    if (!isCxx || input.isForced || input.type != types::TY_C)
      continue;
    const std::array words{"-xc", input.flag->getValue(), "-xnone"};
    build.replace(*input.flag, llvm::ArrayRef(words).drop_back(&input == &inputs.back()));
  }
  if (llvm::Error error = addRuntimeFlags(line, build))
    return error;
  chooseOwnLinker(line, build);
  // The cache comes first, so that the user may overrule it.
  const Subcommand &compiler = subcommandFor(Action::Compile);
  build.prepend({build.save(compiler.wordFor(OptionId::HeaderCache))});
  for (const Setting &setting : line.settings)
    build.append({build.save(compiler.wordFor(setting.id, setting.value))});
  const llvm::opt::ArgStringList words = build.wordsFor(isCxx ? "c++" : "cc");
  return std::vector<std::string>(words.begin(), words.end());
}

} // namespace

llvm::Expected<RunRequest> readRunRequest(const CommandLine &line) {
  if (llvm::Error error = line.checkFinished())
    return error;
  if (const llvm::opt::Arg *flag =
          line.flags.getLastArg(options::OPT_o, options::OPT_Action_Group, options::OPT_shared,
                                options::OPT_M, options::OPT_MM, options::OPT__HASH_HASH_HASH))
    return llvm::createStringError("'" + flag->getSpelling() + "' cannot be used with 'tenon run'");
  std::vector<std::string> inputs = line.flags.getAllArgValues(options::OPT_INPUT);
  if (inputs.empty())
    return llvm::createStringError("nothing to run; see 'tenon run --help'");

  RunRequest request;
  request.programArguments.assign(line.otherCommand.begin(), line.otherCommand.end());
  const std::string &first = inputs.front();
  if (!isFinishedProgram(first)) {
    if (llvm::Error error = buildCommandFor(line).moveInto(request.build))
      return error;
    request.stem = llvm::sys::path::stem(first).str();
  } else if (line.clangWords.size() == 1 && line.settings.empty()) {
    request.program = first;
  } else {
    return llvm::createStringError("'" + first +
                                   "' is a finished program, so no flags go before it");
  }
  return request;
}

} // namespace tenon::tool
