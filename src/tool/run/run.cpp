// `tenon run`: builds sources and runs them, or runs a finished program.
#include "tool/run/run.h"

#include "tool/cache/header_cache.h"
#include "tool/installation.h"
#include "tool/message.h"
#include "tool/run/child.h"
#include "tool/run/qemu.h"
#include "tool/run/request.h"
#include "tool/run/wine.h"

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

constexpr llvm::StringRef runUsage = R"(usage: tenon run [FLAG...] SOURCE... [-- ARGUMENT...]
       tenon run PROGRAM [-- ARGUMENT...]

Builds the sources, with the flags of 'tenon cc', and runs the result; or runs a
finished program. The program gets these streams, and its exit status is ours.

A Windows program runs under Wine, in a prefix in ~/.cache/tenon. Build one
with --target=x86_64-pc-windows-msvc or --target=i686-pc-windows-msvc.

An AArch64 program (--target=aarch64-linux-gnu) runs under qemu-aarch64, with the
libraries below QEMU_LD_PREFIX, or else /usr/aarch64-linux-gnu.
)";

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

llvm::Expected<Ending> buildAndRun(const RunRequest &request) {
  llvm::SmallString<128> directory;
  if (std::error_code code = llvm::sys::fs::createUniqueDirectory("tenon-run", directory))
    return llvm::createStringError("cannot make a temporary directory: " + code.message());
  llvm::scope_exit cleanUp([&] { (void)llvm::sys::fs::remove_directories(directory); });

  std::string program = (directory + "/" + request.stem + ".exe").str();
  std::vector<std::string> command{executablePath()};
  llvm::append_range(command, request.build);
  command.emplace(command.begin() + 2, headerCacheFlag); // First, so that the user may overrule it.
  command.insert(command.end(), {"-o", program});
  llvm::Expected<Ending> built = runChild(command, Attachment::Foreground);
  if (!built || built->status != 0)
    return built;
  return runProgram(program, request.programArguments);
}

} // namespace

int runMain(llvm::ArrayRef<const char *> arguments) {
  if (!arguments.empty() && llvm::is_contained({"--help", "-h"}, llvm::StringRef(arguments[0]))) {
    llvm::outs() << runUsage;
    return EXIT_SUCCESS;
  }
  llvm::Expected<RunRequest> request = readRunRequest(arguments);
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
