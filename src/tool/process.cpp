// The compiler's process: its stack, its crashes and its end.
#include "tool/process.h"

#include "tool/installation.h"
#include "tool/message.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <sysexits.h>
#include <vector>

namespace tenon::tool {
namespace {

/// Parsing and lowering recurse once for each operator of `a + b + c + ...`. Pages that are never
/// touched cost nothing.
constexpr unsigned compilerStackBytes = 512U << 20;
constexpr int reportedFrames = 40;

void finishCrashReport(void * /*cookie*/) {
  setenv("LLVM_SYMBOLIZER_PATH", llvmToolPath("llvm-symbolizer").c_str(), /*replace=*/0);
  llvm::sys::PrintStackTrace(llvm::errs(), reportedFrames);
  std::_Exit(EX_SOFTWARE);
}

void handleFatalError(void * /*cookie*/, const char *reason, bool isInternal) {
  int status = reportError(reason);
  if (isInternal)
    std::abort();
  llvm::sys::RunInterruptHandlers();
  exitAtOnce(status);
}

/// The handlers' spare stack belongs to the thread that installs them.
void installCrashHandlers() {
  llvm::sys::SetOneShotPipeSignalFunction(llvm::sys::DefaultOneShotPipeSignalHandler);
  llvm::setBugReportMsg("tenon: internal compiler error. This is a fault in Tenon: please report "
                        "it with the command and the preprocessed source (-E).\n");
  llvm::EnablePrettyStackTrace();
  llvm::sys::AddSignalHandler(finishCrashReport, nullptr);
  llvm::install_fatal_error_handler(handleFatalError);
  llvm::install_out_of_memory_new_handler();
}

} // namespace

int runGuarded(llvm::function_ref<int()> compiler) {
  int status = EXIT_FAILURE;
  llvm::thread worker(std::optional<unsigned>(compilerStackBytes), [&] {
    installCrashHandlers();
    status = compiler();
  });
  worker.join();
  return status;
}

void runInParallel(size_t count, unsigned threads, llvm::function_ref<void(size_t)> job) {
  std::atomic<size_t> next = 0;
  std::vector<llvm::thread> workers;
  while (workers.size() < std::min<size_t>(count, threads))
    workers.emplace_back(std::optional<unsigned>(compilerStackBytes), [&] {
      for (size_t index = next++; index < count; index = next++)
        job(index);
    });
  for (llvm::thread &worker : workers)
    worker.join();
}

void exitAtOnce(int status) {
  llvm::outs().flush();
  if (llvm::outs().has_error())
    status = reportError("cannot write to standard output: " + llvm::outs().error().message());
  std::fflush(nullptr);
  std::_Exit(status);
}

} // namespace tenon::tool
