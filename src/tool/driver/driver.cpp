// `tenon cc` and `tenon c++`: Clang's driver plans the jobs, and Tenon does the compiling ones.
#include "tool/driver/driver.h"

#include "tool/cache/header_cache.h"
#include "tool/compile/assemble_job.h"
#include "tool/compile/compile_job.h"
#include "tool/driver/command_line.h"
#include "tool/driver/flag_policy.h"
#include "tool/installation.h"
#include "tool/message.h"
#include "tool/numeric/flags.h"
#include "tool/objc/defaults.h"
#include "tool/pending_output.h"
#include "tool/windows/sysroot.h"
#include "tool/xref/recording.h"

#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

#include <cstdlib>

namespace tenon::tool {
namespace {

using clang::driver::Command;
using clang::driver::Compilation;

bool startsWithWord(llvm::ArrayRef<const char *> arguments, llvm::StringRef word) {
  return !arguments.empty() && arguments.front() == word;
}

int runJobInProcess(llvm::SmallVectorImpl<const char *> &commandLine) {
  return runCompilerJob(llvm::ArrayRef(commandLine).drop_front());
}

/// A job's memory is never freed, so only a lone source file is compiled in this process. With
/// several, the driver starts this program again for each.
void chooseProcesses(Compilation &compilation) {
  auto compiles = [](const Command &job) { return startsWithWord(job.getArguments(), "-cc1"); };
  if (llvm::count_if(compilation.getJobs(), compiles) > 1)
    return;
  for (Command &job : compilation.getJobs())
    job.InProcess = isCompilerJob(job.getArguments());
}

/// For languages that Clang lacks, such as Fortran, its driver would start another compiler.
llvm::Error checkJobs(const Compilation &compilation) {
  for (const Command &job : compilation.getJobs()) {
    const clang::driver::Action &action = job.getSource();
    if (isCompilerJob(job.getArguments()) ||
        llvm::isa<clang::driver::LinkJobAction, clang::driver::StaticLibJobAction>(action))
      continue;
    bool isAssembler = llvm::isa<clang::driver::AssembleJobAction>(action) &&
                       !job.getCreator().hasIntegratedAssembler();
    if (!isAssembler)
      return llvm::createStringError(llvm::Twine("unsupported input or option: it needs '") +
                                     job.getExecutable() + "', and Tenon starts no other compiler");
  }
  return llvm::Error::success();
}

llvm::Error checkCompilation(const Compilation &compilation) {
  if (compilation.getJobs().empty())
    return llvm::Error::success();
  if (llvm::Error error = checkTarget(compilation.getDefaultToolChain().getTriple()))
    return error;
  for (const Command &job : compilation.getJobs())
    if (isCompilerJob(job.getArguments()))
      if (llvm::Error error = checkJobFlags(job.getArguments()))
        return error;
  return checkJobs(compilation);
}

/// GNU's linkers write in place, so they are given a temporary name, unless a flag makes them
/// record it. lld-link renames its own output.
std::unique_ptr<PendingOutput> redirectLink(Compilation &compilation, Command &link) {
  llvm::opt::ArgStringList arguments = link.getArguments();
  const auto mentions = [&](llvm::StringRef flag) {
    return llvm::any_of(arguments, [&](llvm::StringRef word) {
      return word.starts_with("-") && word.ltrim('-').starts_with(flag);
    });
  };
  const auto isOutputFlag = [](llvm::StringRef word) { return word == "-o"; };
  if (llvm::count_if(arguments, isOutputFlag) != 1 || mentions("output") || mentions("Map") ||
      mentions("dependency-file") ||
      ((mentions("version-script") || mentions("default-symver")) && !mentions("soname")) ||
      compilation.getArgs().hasArg(clang::options::OPT__HASH_HASH_HASH))
    return nullptr;
  const char *&name = *std::next(llvm::find_if(arguments, isOutputFlag));
  std::string path = name;
  auto pending = std::make_unique<PendingOutput>(path);
  name = compilation.getArgs().MakeArgString(path);
  link.replaceArguments(std::move(arguments));
  return pending;
}

int execute(clang::driver::Driver &driver, Compilation &compilation) {
  chooseProcesses(compilation);
  for (const char *file : compilation.getTempFiles())
    llvm::sys::RemoveFileOnSignal(file);
  std::unique_ptr<PendingOutput> program;
  for (Command &job : compilation.getJobs())
    if (llvm::isa<clang::driver::LinkJobAction>(job.getSource()))
      program = redirectLink(compilation, job);
  llvm::SmallVector<std::pair<int, const Command *>, 1> failures;
  int status = driver.ExecuteCompilation(compilation, failures);
  if (!failures.empty())
    status = failures.front().first;
  if (status == EXIT_SUCCESS && program)
    if (llvm::Error error = program->keep())
      return reportError(llvm::toString(std::move(error)));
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

void giveFlagToJobs(Compilation &compilation, const char *flag) {
  for (Command &job : compilation.getJobs()) {
    llvm::opt::ArgStringList arguments = job.getArguments();
    if (!startsWithWord(arguments, "-cc1"))
      continue;
    arguments.push_back(flag);
    job.replaceArguments(std::move(arguments));
  }
}

/// The system's linker knows only its own processor. A choice of the user's comes later, and wins.
void chooseCrossLinker(llvm::SmallVectorImpl<const char *> &commandLine) {
  if (targetsAArch64(parseDriverFlags(commandLine)))
    commandLine.insert(commandLine.begin() + 1, {"--start-no-unused-arguments", "-fuse-ld=lld",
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

  clang::driver::Driver driver(executablePath(), llvm::sys::getDefaultTargetTriple(), diagnostics,
                               "Tenon, a C and C++ compiler that takes Clang's flags");
  driver.Dir = llvmToolDirectory().str();
  driver.ResourceDir = clangResourceDirectory();
  driver.CC1Main = runJobInProcess;
  std::unique_ptr<Compilation> compilation(driver.BuildCompilation(commandLine));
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
  return execute(driver, *compilation);
}

} // namespace

int runDriver(llvm::ArrayRef<const char *> arguments, bool isCxx) {
  llvm::BumpPtrAllocator allocator;
  llvm::SmallVector<const char *, 64> commandLine{executablePath().c_str()};
  if (isCxx)
    commandLine.push_back("--driver-mode=g++");
  llvm::append_range(commandLine, arguments);
  if (llvm::Error error = clang::driver::expandResponseFiles(commandLine, false, allocator))
    return reportError(llvm::toString(std::move(error)));
  llvm::StringSaver saver(allocator);
  if (llvm::Error error = addNumericSanitizer(commandLine, saver))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::Error error = addWindowsSysroot(commandLine, saver))
    return reportError(llvm::toString(std::move(error)));
  if (llvm::Error error = addObjectiveCDefaults(commandLine, saver))
    return reportError(llvm::toString(std::move(error)));
  chooseCrossLinker(commandLine);
  return planAndExecute(commandLine);
}

bool isCompilerJob(llvm::ArrayRef<const char *> arguments) {
  return startsWithWord(arguments, "-cc1") || startsWithWord(arguments, "-cc1as");
}

int runCompilerJob(llvm::ArrayRef<const char *> arguments) {
  if (llvm::Error error = checkJobFlags(arguments))
    return reportError(llvm::toString(std::move(error)));
  if (startsWithWord(arguments, "-cc1as"))
    return runAssembleJob(arguments.drop_front());
  return runCompileJob(arguments.drop_front());
}

} // namespace tenon::tool
