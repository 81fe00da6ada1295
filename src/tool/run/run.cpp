// `tenon run`: builds sources and runs them, or runs a finished program.
#include "tool/run/run.h"

#include "tool/cache/header_cache.h"
#include "tool/run/child.h"
#include "tool/run/qemu.h"
#include "tool/run/request.h"
#include "tool/run/wine.h"
#include "tool/support/installation.h"
#include "tool/support/message.h"
#include "tool/support/program_format.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstdlib>
#include <cstring>

namespace tenon::tool {
namespace {

llvm::Expected<Ending> runProgram(llvm::StringRef path, llvm::ArrayRef<std::string> arguments) {
  llvm::Expected<ProgramFormat> format = identifyProgram(path);
  if (!format)
    return format.takeError();
  // Given a bare name, Wine would search its own directories first.
  std::vector<std::string> command{path.contains('/') ? path.str() : "./" + path.str()};
  llvm::append_range(command, arguments);
  if (*format == ProgramFormat::AArch64)
    return runUnderQemu(command);
  if (*format == ProgramFormat::Windows)
    return runUnderWine(command, WindowsMachine::X86_64);
  if (*format == ProgramFormat::Windows32)
    return runUnderWine(command, WindowsMachine::X86);
  return runChild(command, Attachment::Foreground);
}

/// A file that is run is most likely run again, so its headers are cached at once.
llvm::Expected<Ending> runBuild(llvm::ArrayRef<std::string> command) {
  if (std::getenv(fillVariable))
    return runChild(command, Attachment::Foreground);
  setenv(fillVariable, fillAlways, /*replace=*/0);
  const llvm::scope_exit keepsItFromProgram([] { unsetenv(fillVariable); });
  return runChild(command, Attachment::Foreground);
}

llvm::Expected<Ending> buildAndRun(const RunRequest &request) {
  llvm::SmallString<128> directory;
  if (std::error_code code = llvm::sys::fs::createUniqueDirectory("tenon-run", directory))
    return llvm::createStringError("cannot make a temporary directory: " + code.message());
  llvm::scope_exit cleanUp([&] { (void)llvm::sys::fs::remove_directories(directory); });

  std::string program = (directory + "/" + request.stem + ".exe").str();
  std::vector<std::string> command{executablePath()};
  llvm::append_range(command, request.build);
  command.insert(command.end(), {"-o", program});
  llvm::Expected<Ending> built = runBuild(command);
  if (!built || built->status != 0)
    return built;
  return runProgram(program, request.programArguments);
}

} // namespace

int runMain(const CommandLine &line) {
  llvm::Expected<RunRequest> request = readRunRequest(line);
  if (!request)
    return reportError(llvm::toString(request.takeError()));
  llvm::Expected<Ending> ending = request->program.empty()
                                      ? buildAndRun(*request)
                                      : runProgram(request->program, request->programArguments);
  if (!ending)
    return reportError(llvm::toString(ending.takeError()));
  // The shell would have said this, had it started the program itself.
  if (!llvm::is_contained({0, SIGINT, SIGPIPE}, ending->signal))
    llvm::errs() << "tenon: " << strsignal(ending->signal) << '\n';
  return ending->status;
}

} // namespace tenon::tool
