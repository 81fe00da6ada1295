// The compiler's process: its stack, its crashes and its end.
#include "tool/support/process.h"

#include "tool/support/installation.h"
#include "tool/support/message.h"

#include "clang/Basic/Stack.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <pthread.h>
#include <sysexits.h>
#include <unistd.h>
#include <vector>

namespace tenon::tool {
namespace {

/// Parsing and lowering recurse once for each operator of `a + b + c + ...`. Pages that are never
/// touched cost nothing.
constexpr unsigned compilerStackBytes = 512U << 20;
/// Wider than any frame, so that none can step over it.
constexpr unsigned stackGuardBytes = 1U << 20;
constexpr int reportedFrames = 40;

uintptr_t stackLimit = 0;
struct sigaction crashAction;

/// Depth that the limits on nesting do not see, as of types, ends here.
void handleMemoryFault(int signal, siginfo_t *fault, void *context) {
  const auto address = reinterpret_cast<uintptr_t>(fault->si_addr);
  if (fault->si_code <= 0 || address >= stackLimit || address < stackLimit - stackGuardBytes) {
    crashAction.sa_sigaction(signal, fault, context);
    return;
  }
  reportError("the source nests too deeply for the compiler's " +
              llvm::Twine(compilerStackBytes >> 20) + " MiB of stack");
  // The outermost notes say where. The inner ones repeat with the nesting.
  const llvm::PrettyStackTraceEntry *outer[2] = {};
  for (const auto *note =
           static_cast<const llvm::PrettyStackTraceEntry *>(llvm::SavePrettyStackState());
       note; note = note->getNextEntry())
    outer[1] = std::exchange(outer[0], note);
  for (const llvm::PrettyStackTraceEntry *note : outer)
    if (note)
      note->print(llvm::errs());
  abandonCompile();
}

void guardStack() {
  pthread_attr_t attributes;
  void *lowest = nullptr;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  stackLimit = reinterpret_cast<uintptr_t>(lowest);
  sigaction(SIGSEGV, nullptr, &crashAction);
  struct sigaction action = crashAction;
  action.sa_sigaction = handleMemoryFault;
  action.sa_flags |= SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
}

void finishCrashReport(void * /*cookie*/) {
  llvm::errs() << versionLine() << '\n';
  setenv("LLVM_SYMBOLIZER_PATH", llvmToolPath("llvm-symbolizer").c_str(), /*replace=*/0);
  llvm::sys::PrintStackTrace(llvm::errs(), reportedFrames);
  std::_Exit(EX_SOFTWARE);
}

void handleFatalError(void * /*cookie*/, const char *reason, bool isInternal) {
  reportError(reason);
  if (isInternal)
    std::abort();
  abandonCompile();
}

void handleExhaustedMemory(void * /*cookie*/, const char * /*reason*/, bool /*isInternal*/) {
  reportError("out of memory");
  abandonCompile();
}

/// The handlers' spare stack belongs to the thread that installs them.
void installCrashHandlers() {
  llvm::sys::SetOneShotPipeSignalFunction(llvm::sys::DefaultOneShotPipeSignalHandler);
  llvm::setBugReportMsg("tenon: internal compiler error. This is a fault in Tenon: please report "
                        "it with the command and the preprocessed source (-E).\n");
  llvm::EnablePrettyStackTrace();
  llvm::sys::AddSignalHandler(finishCrashReport, nullptr);
  llvm::install_fatal_error_handler(handleFatalError);
  llvm::install_bad_alloc_error_handler(handleExhaustedMemory);
  llvm::install_out_of_memory_new_handler();
  guardStack();
  // A write past `ulimit -f` then fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

struct GuardedJob {
  llvm::function_ref<int()> compiler;
  int status = EXIT_FAILURE;
};

/// Just short of 8 MiB from the bottom of the stack, Clang would warn and move to a new stack of
/// that size. Beyond that distance it leaves the stack alone.
[[gnu::noinline]] int runBeyondClangsWatch(llvm::function_ref<int()> compiler) {
  [[maybe_unused]] void *volatile skipped = __builtin_alloca(clang::DesiredStackSize);
  return compiler();
}

void *runGuardedJob(void *argument) {
  installCrashHandlers();
  clang::noteBottomOfStack();
  auto &job = *static_cast<GuardedJob *>(argument);
  job.status = runBeyondClangsWatch(job.compiler);
  return nullptr;
}

} // namespace

int runGuarded(llvm::function_ref<int()> compiler) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, compilerStackBytes);
  pthread_attr_setguardsize(&attributes, stackGuardBytes);
  GuardedJob job{compiler};
  pthread_t worker{};
  if (const int code = pthread_create(&worker, &attributes, runGuardedJob, &job))
    return reportError("cannot reserve " + llvm::Twine(compilerStackBytes >> 20) +
                       " MiB of stack: " + std::strerror(code));
  pthread_join(worker, nullptr);
  return job.status;
}

void abandonCompile() {
  llvm::sys::RunInterruptHandlers();
  exitAtOnce(EXIT_FAILURE);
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

bool flushStandardOutput() {
  llvm::outs().flush();
  const std::error_code error = llvm::outs().error();
  llvm::outs().clear_error();
  if (error)
    reportError("cannot write to standard output: " + error.message());
  return !error;
}

void exitAtOnce(int status) {
  if (!flushStandardOutput())
    status = EXIT_FAILURE;
  std::fflush(nullptr);
  std::_Exit(status);
}

} // namespace tenon::tool
