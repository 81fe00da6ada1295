// The tenon command: parses the command line, and hands it to the feature that it asks for.
#include "base/check.h"
#include "tool/abi/abi_command.h"
#include "tool/cache/cache_command.h"
#include "tool/command/completion.h"
#include "tool/command/help.h"
#include "tool/command/parser.h"
#include "tool/driver/dependency_scan.h"
#include "tool/driver/driver.h"
#include "tool/numeric/command.h"
#include "tool/run/own_linker.h"
#include "tool/run/run.h"
#include "tool/support/installation.h"
#include "tool/support/message.h"
#include "tool/support/process.h"
#include "tool/toolset/librarian.h"
#include "tool/toolset/linker.h"
#include "tool/toolset/manifest_tool.h"
#include "tool/toolset/resource_compiler.h"
#include "tool/xref/xref_command.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <cstdlib>

namespace tenon::tool {
namespace {

int answerOverview(const CommandLine &line) {
  if (line.has(OptionId::Version)) {
    llvm::outs() << versionLine() << '\n';
  } else if (line.has(OptionId::Complete)) {
    for (const std::string &word : completionsOf(line.otherCommand))
      llvm::outs() << word << '\n';
  } else {
    printHelp(llvm::errs(), *line.subcommand);
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

int carryOut(CommandLine line) {
  if (line.has(OptionId::Help)) {
    printHelp(llvm::outs(), *line.subcommand);
    return EXIT_SUCCESS;
  }
  if (!line.fault.empty()) {
    reportError(line.fault);
    return line.subcommand->errorStatus;
  }
  switch (line.subcommand->action) {
  case Action::Overview:
    return answerOverview(line);
  case Action::Compile:
    return runGuarded([&] { return runDriver(line); });
  case Action::CompileJob:
  case Action::AssembleJob:
    return runGuarded([&] { return runCompilerJob(line); });
  case Action::ScanDependencies:
    return scanMain(line);
  case Action::Link:
  case Action::LinkJob:
    return linkMain(line);
  case Action::Archive:
    return exitStatusOf(runLibrarian(line));
  case Action::CompileResources:
    return runGuarded([&] { return exitStatusOf(runResourceCompiler(line)); });
  case Action::MergeManifests:
    return manifestToolMain(line);
  case Action::Run:
    return runMain(line);
  case Action::Abi:
    return runGuarded([&] { return runAbiCommand(line); });
  case Action::Xref:
    return xrefMain(line);
  case Action::Cache:
    return cacheMain(line);
  case Action::Numeric:
    return numericMain(line);
  }
  brokenRule("each action has a feature");
}

} // namespace
} // namespace tenon::tool

int main(int argc, const char **argv) {
  using namespace tenon::tool;
  // With a standard stream closed, the first file opened would take its place.
  if (argc < 1 || llvm::sys::Process::FixupStandardFileDescriptors())
    return EXIT_FAILURE;
  if (const std::optional<int> status = linkIfNamedSo({argv, argv + argc}))
    exitAtOnce(*status);
  exitAtOnce(
      carryOut(parseCommandLine(llvm::sys::path::filename(argv[0]), {argv + 1, argv + argc})));
}
