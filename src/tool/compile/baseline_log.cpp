// TENON_BASELINE_LOG, by which a whole build can be counted with no change to its flags or
// messages.
#include "tool/compile/baseline_log.h"

#include "clang/Basic/DiagnosticFrontend.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace tenon::tool {

void logBaselineVerdict(clang::DiagnosticsEngine &diagnostics, llvm::StringRef source,
                        llvm::StringRef verdict) {
  const std::optional<std::string> path = llvm::sys::Process::GetEnv("TENON_BASELINE_LOG");
  if (!path || path->empty())
    return;
  std::error_code problem;
  llvm::raw_fd_ostream log(*path, problem, llvm::sys::fs::OF_Append);
  if (!problem) {
    // One write, so that the lines of compiles that run at once stay whole.
    log << (source + ": " + verdict + "\n").str();
    log.close();
    problem = log.error();
    log.clear_error();
  }
  if (problem)
    diagnostics.Report(clang::diag::err_fe_unable_to_open_output) << *path << problem.message();
}

} // namespace tenon::tool
