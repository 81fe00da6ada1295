// `tenon cc` and `tenon c++`: Clang's driver plans the jobs, and Tenon does the compiling ones.
#include "tool/driver/driver.h"

#include "tool/cache/header_cache.h"
#include "tool/compile/assemble_job.h"
#include "tool/compile/compile_job.h"
#include "tool/driver/command_line.h"
#include "tool/driver/flag_policy.h"
#include "tool/driver/job_files.h"
#include "tool/driver/link_job.h"
#include "tool/driver/plan.h"
#include "tool/driver/target_names.h"
#include "tool/file_roles.h"
#include "tool/installation.h"
#include "tool/message.h"
#include "tool/numeric/flags.h"
#include "tool/objc/defaults.h"
#include "tool/pending_output.h"
#include "tool/windows/linker_flags.h"
#include "tool/windows/sysroot.h"
#include "tool/xref/recording.h"

#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <cstdlib>

namespace tenon::tool {
namespace {

using clang::driver::Command;
using clang::driver::Compilation;

int runJobInProcess(llvm::SmallVectorImpl<const char *> &commandLine) {
  return runCompilerJob(llvm::ArrayRef(commandLine).drop_front());
}

/// A job's memory is never freed, so only a lone source file is compiled in this process. With
/// several, the driver starts this program again for each.
bool compilesInProcess(const Compilation &compilation) {
  return llvm::count_if(compilation.getJobs(), isCompileJob) <= 1;
}

void giveFlagToJobs(Compilation &compilation, const char *flag) {
  for (Command &job : compilation.getJobs()) {
    if (!isCompileJob(job))
      continue;
    llvm::opt::ArgStringList arguments = job.getArguments();
    arguments.push_back(flag);
    job.replaceArguments(std::move(arguments));
  }
}

/// Refuses to start if an output is an input that the command names. Each compile then watches
/// over its headers, and one in another process must be told what the link will write.
llvm::Error claimOutputs(Compilation &compilation, llvm::ArrayRef<std::string> linkOutputs) {
  for (const Command &job : compilation.getJobs()) {
    if (isCompilerJob(job.getArguments())) {
      if (llvm::Error error = claimNamedOutputs(parseJobFlags(job.getArguments())))
        return error;
    } else if (!llvm::isa<clang::driver::LinkJobAction>(job.getSource())) {
      for (const std::string &output : job.getOutputFilenames())
        if (llvm::Error error = claimOutput(output))
          return error;
    }
  }
  for (const std::string &output : linkOutputs) {
    if (llvm::Error error = claimOutput(output))
      return error;
    if (!compilesInProcess(compilation) && llvm::sys::fs::exists(output))
      giveFlagToJobs(compilation, compilation.getArgs().MakeArgString(laterOutputPrefix + output));
  }
  return llvm::Error::success();
}

/// The driver removes the old output of a job that fails. It must not where that is a symbolic
/// link, or may be a header over which a job in another process has refused to write.
void spareOldOutputs(Compilation &compilation) {
  for (const auto &[action, path] : clang::driver::ArgStringMap(compilation.getResultFiles()))
    if (!compilesInProcess(compilation) || llvm::sys::fs::is_symlink_file(path))
      compilation.addResultFile("", action);
}

int execute(clang::driver::Driver &driver, Compilation &compilation) {
  for (const char *file : compilation.getTempFiles())
    llvm::sys::RemoveFileOnSignal(file);
  llvm::Expected<std::vector<std::string>> linkOutputs = prepareLink(compilation);
  if (llvm::Error error =
          linkOutputs ? claimOutputs(compilation, *linkOutputs) : linkOutputs.takeError())
    return reportError(llvm::toString(std::move(error)));
  spareOldOutputs(compilation);
  if (compilesInProcess(compilation))
    for (Command &job : compilation.getJobs())
      job.InProcess = isCompilerJob(job.getArguments());
  llvm::SmallVector<std::pair<int, const Command *>, 1> failures;
  int status = driver.ExecuteCompilation(compilation, failures);
  if (!failures.empty())
    status = failures.front().first;
  // The status is negative if a signal ended the job.
  return status < 0 ? EXIT_FAILURE : status;
}

/// Clang's driver does not know these two flags, of which the last counts.
bool takeHeaderCacheFlags(llvm::SmallVectorImpl<const char *> &commandLine) {
  bool isWanted = false;
  llvm::erase_if(commandLine, [&](llvm::StringRef word) {
    const bool isOurs = word == headerCacheFlag || word == noHeaderCacheFlag;
    isWanted = isOurs ? word == headerCacheFlag : isWanted;
    return isOurs;
  });
  return isWanted;
}

/// The system's linker knows only its own processor. A choice of the user's comes later, and wins.
void chooseCrossLinker(llvm::SmallVectorImpl<const char *> &commandLine) {
  if (targetsAArch64(parseDriverFlags(commandLine)))
    commandLine.insert(commandLine.begin() + 1, {"--start-no-unused-arguments", "-fuse-ld=lld",
                                                 "--end-no-unused-arguments"});
}

/// GCC's third level of debug information has the macros. `-fno-debug-macro` comes later, and wins.
void describeMacrosAtLevelThree(llvm::SmallVectorImpl<const char *> &commandLine) {
  using namespace clang::options;
  const llvm::opt::InputArgList flags = parseDriverFlags(commandLine);
  const llvm::opt::Arg *level = flags.getLastArg(OPT_gN_Group);
  if (level && (level->getOption().matches(OPT_g3) || level->getOption().matches(OPT_ggdb3)))
    commandLine.insert(commandLine.begin() + 1, {"--start-no-unused-arguments", "-fdebug-macro",
                                                 "--end-no-unused-arguments"});
}

int planAndExecute(llvm::SmallVectorImpl<const char *> &commandLine) {
  const bool usesHeaderCache = takeHeaderCacheFlags(commandLine);
  llvm::Expected<std::string> xrefFlag = takeXrefFlags(commandLine);
  if (!xrefFlag)
    return reportError(llvm::toString(xrefFlag.takeError()));
  std::unique_ptr<clang::DiagnosticOptions> style = clang::CreateAndPopulateDiagOpts(commandLine);
  clang::TextDiagnosticPrinter printer(llvm::errs(), *style);
  printer.setPrefix("tenon");
  clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), *style, &printer, false);
  style->DiagnosticSuppressionMappingsFile.clear(); // It speaks of source files only.
  clang::ProcessWarningOptions(diagnostics, *style, *llvm::vfs::getRealFileSystem(), false);

  const std::unique_ptr<clang::driver::Driver> driver = createDriver(diagnostics);
  driver->CC1Main = runJobInProcess;
  std::unique_ptr<Compilation> compilation(driver->BuildCompilation(commandLine));
  if (!compilation || compilation->containsError())
    return EXIT_FAILURE;
  // Build systems take the first version that they see for Clang's, so ours comes last.
  if (compilation->getArgs().hasArg(clang::options::OPT__version))
    llvm::outs() << "Code generator: " << versionLine() << '\n';
  if (llvm::Error error = checkCompilation(*compilation))
    return reportError(llvm::toString(std::move(error)));
  // A cached header is not parsed, and so could not be recorded.
  if (!xrefFlag->empty())
    giveFlagToJobs(*compilation, xrefFlag->c_str());
  else if (usesHeaderCache)
    giveFlagToJobs(*compilation, headerCacheFlag.begin());
  return execute(*driver, *compilation);
}

/// The driver writes the file of -MJ as it plans, which is before all inputs are known.
int planAndExecuteWithRecord(llvm::SmallVectorImpl<const char *> &commandLine) {
  const llvm::opt::InputArgList flags = parseDriverFlags(commandLine);
  if (llvm::Error error = noteFilesOfCommand(flags))
    return reportError(llvm::toString(std::move(error)));
  const llvm::opt::Arg *flag = flags.getLastArg(clang::options::OPT_MJ);
  if (!flag)
    return planAndExecute(commandLine);
  std::string path = flag->getValue();
  PendingOutput record(path);
  replaceFlag(commandLine, *flag, {"-MJ", path.c_str()});
  const int status = planAndExecute(commandLine);
  if (llvm::Error error = record.keep())
    return reportError(llvm::toString(std::move(error)));
  return status;
}

} // namespace

int runDriver(llvm::ArrayRef<std::string> implied, llvm::ArrayRef<const char *> arguments) {
  llvm::BumpPtrAllocator allocator;
  llvm::SmallVector<const char *, 64> commandLine{executablePath().c_str()};
  for (const std::string &flag : implied)
    commandLine.push_back(flag.c_str());
  llvm::append_range(commandLine, arguments);
  if (llvm::Error error =
          clang::driver::expandResponseFiles(commandLine, false, allocator, notingInputs().get()))
    return reportError(llvm::toString(std::move(error)));
  llvm::StringSaver saver(allocator);
  completeTarget(commandLine, saver);
  forwardDroppedLinkerFlags(commandLine, saver);
  if (llvm::Error error = addNumericSanitizer(commandLine, saver))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::Error error = addWindowsSysroot(commandLine, saver))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::Error error = addObjectiveCDefaults(commandLine, saver))
    return reportError(llvm::toString(std::move(error)));
  chooseCrossLinker(commandLine);
  describeMacrosAtLevelThree(commandLine);
  return planAndExecuteWithRecord(commandLine);
}

int runCompilerJob(llvm::ArrayRef<const char *> arguments) {
  const llvm::opt::InputArgList flags = parseJobFlags(arguments);
  if (llvm::Error error = checkJobFlags(flags))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::Error error = noteFilesOfCommand(flags))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::StringRef(arguments.front()) == "-cc1as")
    return runAssembleJob(arguments.drop_front());
  return runCompileJob(arguments.drop_front());
}

} // namespace tenon::tool
