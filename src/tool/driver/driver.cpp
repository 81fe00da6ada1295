// `tenon cc` and `tenon c++`: Clang's driver plans the jobs, and Tenon does the compiling ones.
#include "tool/driver/driver.h"

#include "base/check.h"
#include "tool/command/help.h"
#include "tool/command/parser.h"
#include "tool/compile/assemble_job.h"
#include "tool/compile/compile_job.h"
#include "tool/driver/flag_policy.h"
#include "tool/driver/job_files.h"
#include "tool/driver/link_job.h"
#include "tool/driver/parallel_jobs.h"
#include "tool/driver/plan.h"
#include "tool/driver/resource_inputs.h"
#include "tool/driver/x86_linux.h"
#include "tool/numeric/flags.h"
#include "tool/objc/defaults.h"
#include "tool/support/file_roles.h"
#include "tool/support/installation.h"
#include "tool/support/message.h"
#include "tool/support/pending_output.h"
#include "tool/windows/cl_flags.h"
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
#include "llvm/Support/VirtualFileSystem.h"

#include <cstdlib>

namespace tenon::tool {
namespace {

using clang::driver::Command;
using clang::driver::Compilation;

int runJobInProcess(llvm::SmallVectorImpl<const char *> &words) {
  const llvm::ArrayRef<const char *> arguments = llvm::ArrayRef(words).drop_front();
  const CommandLine job =
      parseArguments(checked(jobStartedBy(arguments), "only Tenon's own jobs run in its process"),
                     arguments.drop_front());
  return job.fault.empty() ? runCompilerJob(job) : reportError(job.fault);
}

/// A job's memory is never freed, so only a lone source file is compiled in this process. With
/// several, the driver starts this program again for each.
bool compilesInProcess(const Compilation &compilation) {
  return llvm::count_if(compilation.getJobs(), isCompileJob) <= 1;
}

void giveOptionToCompiles(Compilation &compilation, OptionId option,
                          std::optional<llvm::StringRef> value = {}) {
  const char *flag =
      compilation.getArgs().MakeArgString(subcommandFor(Action::CompileJob).wordFor(option, value));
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
llvm::Error claimOutputs(Compilation &compilation, llvm::ArrayRef<CommandLine> ownJobs,
                         llvm::ArrayRef<std::string> linkOutputs) {
  for (const CommandLine &job : ownJobs)
    if (llvm::Error error = claimNamedOutputs(job.flags))
      return error;
  for (const Command &job : compilation.getJobs())
    if (!isOwnJob(job) && !llvm::isa<clang::driver::LinkJobAction>(job.getSource()))
      for (const std::string &output : job.getOutputFilenames())
        if (llvm::Error error = claimOutput(output))
          return error;
  for (const std::string &output : linkOutputs) {
    if (llvm::Error error = claimOutput(output))
      return error;
    if (!compilesInProcess(compilation) && llvm::sys::fs::exists(output))
      giveOptionToCompiles(compilation, OptionId::LaterOutput, output);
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

int execute(const CommandLine &line, clang::driver::Driver &driver, Compilation &compilation,
            llvm::ArrayRef<CommandLine> ownJobs) {
  for (const char *file : compilation.getTempFiles())
    llvm::sys::RemoveFileOnSignal(file);
  llvm::Expected<std::vector<std::string>> linkOutputs = prepareLink(line, compilation);
  if (llvm::Error error =
          linkOutputs ? claimOutputs(compilation, ownJobs, *linkOutputs) : linkOutputs.takeError())
    return reportError(llvm::toString(std::move(error)));
  spareOldOutputs(compilation);
  if (compilesInProcess(compilation))
    for (Command &job : compilation.getJobs())
      job.InProcess = isOwnJob(job);
  else
    compileInParallelIfAsked(line, compilation);
  llvm::SmallVector<std::pair<int, const Command *>, 1> failures;
  int status = driver.ExecuteCompilation(compilation, failures);
  if (!failures.empty())
    status = failures.front().first;
  if (!failures.empty() && isCompileJob(*failures.front().second))
    explainMissingHeaders(line);
  // The status is negative if a signal ended the job.
  return status < 0 ? EXIT_FAILURE : status;
}

/// The system's linker knows only its own processor, and rejects the absolute symbols by which
/// ThinLTO shares what it finds in virtual tables. A choice of the user's comes later, and wins.
void chooseLinker(const CommandLine &line, DriverLine &driver) {
  using namespace clang::options;
  if (line.target.isAArch64() ||
      (!line.target.isWindows() &&
       line.flags.hasFlag(OPT_fwhole_program_vtables, OPT_fno_whole_program_vtables, false)))
    driver.addDefaults({"-fuse-ld=lld"});
}

/// GCC's third level of debug information has the macros. `-fno-debug-macro` comes later, and wins.
void describeMacrosAtLevelThree(const CommandLine &line, DriverLine &driver) {
  using namespace clang::options;
  const llvm::opt::Arg *level = line.flags.getLastArg(OPT_gN_Group);
  if (level && (level->getOption().matches(OPT_g3) || level->getOption().matches(OPT_ggdb3)))
    driver.addDefaults({"-fdebug-macro"});
}

llvm::Error addFeatures(const CommandLine &line, DriverLine &driver) {
  for (const auto add :
       {adaptClFlags, addNumericSanitizer, addWindowsSysroot, addObjectiveCDefaults})
    if (llvm::Error error = add(line, driver))
      return error;
  forwardDroppedLinkerFlags(line, driver);
  chooseLinker(line, driver);
  addX86LinuxDefaults(line, driver);
  describeMacrosAtLevelThree(line, driver);
  return llvm::Error::success();
}

/// Build systems take the first version that they see for Clang's, so what is ours comes last.
void addToClangsAnswers(const CommandLine &line, const Compilation &compilation) {
  using enum clang::options::ID;
  if (compilation.getArgs().hasArg(OPT_help, OPT__help_hidden))
    printOptions(llvm::outs(), *line.subcommand, "TENON'S OWN OPTIONS");
  if (!compilation.getArgs().hasArg(OPT__version))
    return;
  // Meson knows a compiler with cl's flags by these words, which head Clang's help for them.
  if (line.subcommand->isCl())
    llvm::outs() << "Flags: CL.EXE COMPATIBILITY\n";
  llvm::outs() << "Code generator: " << versionLine() << '\n';
}

int planAndExecute(CommandLine &line, const DriverLine &words) {
  llvm::Expected<std::string> xrefDatabase = claimXrefDatabase(line);
  if (!xrefDatabase)
    return reportError(llvm::toString(xrefDatabase.takeError()));
  clang::DiagnosticOptions style;
  clang::ParseDiagnosticArgs(style, line.flags); // The driver reports what is wrong with them.
  // cl says nothing of a flag for another language or another step, and /WX would make it an error.
  if (line.subcommand->isCl())
    style.Warnings.emplace_back("no-unused-command-line-argument");
  clang::TextDiagnosticPrinter printer(llvm::errs(), style);
  printer.setPrefix("tenon");
  clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), style, &printer,
                                       /*ShouldOwnClient=*/false);
  style.DiagnosticSuppressionMappingsFile.clear(); // It speaks of source files only.
  clang::ProcessWarningOptions(diagnostics, style, *llvm::vfs::getRealFileSystem(),
                               /*ReportDiags=*/false);

  const std::unique_ptr<clang::driver::Driver> driver = createDriver(diagnostics);
  driver->CC1Main = runJobInProcess;
  std::unique_ptr<Compilation> compilation(
      driver->BuildCompilation(words.wordsFor(executablePath().c_str())));
  if (!compilation || compilation->containsError())
    return EXIT_FAILURE;
  addToClangsAnswers(line, *compilation);
  restoreFunctionVersions(line, *compilation);
  const std::vector<CommandLine> ownJobs = parseOwnJobs(*compilation);
  if (llvm::Error error = checkCompilation(line, *compilation, ownJobs))
    return reportError(llvm::toString(std::move(error)));
  // A cached header is not parsed, and so could not be recorded.
  if (!xrefDatabase->empty())
    giveOptionToCompiles(*compilation, OptionId::Xref, *xrefDatabase);
  else if (line.isOn(OptionId::HeaderCache, OptionId::NoHeaderCache))
    giveOptionToCompiles(*compilation, OptionId::HeaderCache);
  if (line.isOn(OptionId::NoBaseline, OptionId::Baseline))
    giveOptionToCompiles(*compilation, OptionId::NoBaseline);
  return execute(line, *driver, *compilation, ownJobs);
}

} // namespace

int runDriver(CommandLine &line) {
  DriverLine words(line);
  if (llvm::Error error = addFeatures(line, words))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::Error error = noteFilesOfCommand(line.flags))
    return reportError(llvm::toString(std::move(error)));
  ResourceInputs resources(line);
  if (llvm::Error error = resources.compile(words))
    return reportError(llvm::toString(std::move(error)));
  if (resources.wereAllTheWork())
    return EXIT_SUCCESS;
  const llvm::opt::Arg *recordFlag = line.flags.getLastArg(clang::options::OPT_MJ);
  if (!recordFlag)
    return planAndExecute(line, words);
  // The driver writes the file of -MJ as it plans, which is before all inputs are known.
  std::string path = recordFlag->getValue();
  PendingOutput record(path);
  words.replace(*recordFlag, {"-MJ", path.c_str()});
  const int status = planAndExecute(line, words);
  if (llvm::Error error = record.keep())
    return reportError(llvm::toString(std::move(error)));
  return status;
}

int runCompilerJob(const CommandLine &job) {
  if (llvm::Error error = checkJobFlags(job.flags))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::Error error = noteFilesOfCommand(job.flags))
    return reportError(llvm::toString(std::move(error)));
  return job.subcommand->action == Action::AssembleJob ? runAssembleJob(job) : runCompileJob(job);
}

} // namespace tenon::tool
