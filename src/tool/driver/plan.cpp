// Clang's driver as the planner of jobs, and the check that Tenon can carry out a plan.
#include "tool/driver/plan.h"

#include "tool/command/parser.h"
#include "tool/driver/flag_policy.h"
#include "tool/support/installation.h"
#include "tool/windows/cl_flags.h"

#include "clang/Basic/Diagnostic.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

namespace tenon::tool {
namespace {

using clang::driver::Command;
using clang::driver::Compilation;

/// For languages that Clang lacks, such as Fortran, its driver would start another compiler.
llvm::Error checkJobs(const Compilation &compilation) {
  for (const Command &job : compilation.getJobs()) {
    const clang::driver::Action &action = job.getSource();
    if (isOwnJob(job) ||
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

llvm::Error checkFlagsOfJobs(llvm::ArrayRef<CommandLine> jobs) {
  for (const CommandLine &job : jobs)
    if (llvm::Error error = checkJobFlags(job.flags))
      return error;
  return llvm::Error::success();
}

/// Plans the command without a word to the user, and checks its jobs.
llvm::Error checkImaginedCommand(llvm::ArrayRef<const char *> commandLine) {
  clang::DiagnosticOptions style;
  clang::DiagnosticsEngine silence(clang::DiagnosticIDs::create(), style,
                                   new clang::IgnoringDiagConsumer);
  const std::unique_ptr<clang::driver::Driver> driver = createDriver(silence);
  const std::unique_ptr<Compilation> imagined(driver->BuildCompilation(commandLine));
  return checkFlagsOfJobs(parseOwnJobs(*imagined));
}

/// A job has Clang's names for cl's flags. The flag that was typed is the one that by itself draws
/// the same refusal.
llvm::Error underTypedName(llvm::Error refusal, const CommandLine &line,
                           const Compilation &compilation) {
  const std::string message = llvm::toString(std::move(refusal));
  const std::string target = "--target=" + compilation.getDefaultToolChain().getTripleString();
  for (const ClangWords &typed : line.clangWords) {
    llvm::opt::ArgStringList alone{
        executablePath().c_str(), "--driver-mode=cl", target.c_str(), "/c", "/TP", "-"};
    llvm::append_range(alone, typed.words);
    const llvm::opt::Option &option = typed.flag->getOption();
    const bool acts = option.matches(clang::options::OPT_help) ||
                      option.matches(clang::options::OPT_v) ||
                      option.matches(clang::options::OPT_INPUT);
    if (!acts && llvm::toString(checkImaginedCommand(alone)) == message)
      return refuseClFlag(typed);
  }
  return llvm::createStringError(message);
}

/// Flags such as -fsanitize and --coverage act on a link too. So a command that compiles nothing is
/// refused whatever a compile with its flags would be, and that compile is planned to find out.
llvm::Error checkFlagsAsIfCompiling(const Compilation &compilation) {
  using enum clang::options::ID;
  const llvm::opt::InputArgList &flags = compilation.getInputArgs();
  llvm::opt::ArgStringList commandLine{executablePath().c_str(), "-c", "-xc++", "-"};
  for (const llvm::opt::Arg *flag : flags) {
    const auto matches = [&](clang::options::ID id) { return flag->getOption().matches(id); };
    if (llvm::none_of(std::array{OPT_INPUT, OPT__DASH_DASH, OPT_x, OPT_o, OPT_M_Group, OPT_config,
                                 OPT_v, OPT__HASH_HASH_HASH, OPT_gen_cdb_fragment_path},
                      matches) &&
        !flag->getOption().hasFlag(clang::options::LinkerInput))
      flag->render(flags, commandLine);
  }
  return checkImaginedCommand(commandLine);
}

} // namespace

std::unique_ptr<clang::driver::Driver> createDriver(clang::DiagnosticsEngine &diagnostics) {
  auto driver = std::make_unique<clang::driver::Driver>(
      executablePath(), llvm::sys::getDefaultTargetTriple(), diagnostics,
      "Tenon, a C and C++ compiler that takes Clang's flags");
  driver->Dir = llvmToolDirectory().str();
  driver->ResourceDir = clangResourceDirectory();
  return driver;
}

void restoreFunctionVersions(const CommandLine &line, Compilation &compilation) {
  if (!line.target.isAArch64() || line.flags.hasArg(clang::options::OPT_mno_fmv))
    return;
  for (Command &job : compilation.getJobs()) {
    llvm::opt::ArgStringList arguments = job.getArguments();
    auto *pair =
        std::ranges::adjacent_find(arguments, [](llvm::StringRef flag, llvm::StringRef value) {
          return flag == "-target-feature" && value == "-fmv";
        });
    if (pair != arguments.end())
      arguments.erase(pair, pair + 2);
    job.replaceArguments(std::move(arguments));
  }
}

bool isOwnJob(const Command &job) {
  return jobStartedBy(job.getArguments()) != nullptr;
}

bool isCompileJob(const Command &job) {
  const Subcommand *started = jobStartedBy(job.getArguments());
  return started && started->action == Action::CompileJob;
}

std::vector<CommandLine> parseOwnJobs(const Compilation &compilation) {
  std::vector<CommandLine> jobs;
  for (const Command &job : compilation.getJobs())
    if (const Subcommand *started = jobStartedBy(job.getArguments()))
      jobs.push_back(parseArguments(*started, llvm::ArrayRef(job.getArguments()).drop_front()));
  return jobs;
}

llvm::Error checkCompilation(const CommandLine &line, const Compilation &compilation,
                             llvm::ArrayRef<CommandLine> ownJobs) {
  if (llvm::Error error = checkTarget(compilation.getDefaultToolChain().getTriple().str()))
    return error;
  // The toolchain has only LLVM's reading of the name.
  if (const llvm::StringRef typed =
          compilation.getArgs().getLastArgValue(clang::options::OPT_target);
      llvm::Triple(llvm::Triple::normalize(typed)).isOSWindows())
    if (llvm::Error error = checkTarget(typed))
      return error;
  if (compilation.getJobs().empty())
    return llvm::Error::success();
  if (llvm::Error error = checkDriverFlags(compilation.getArgs()))
    return error;
  if (llvm::Error error = llvm::any_of(compilation.getJobs(), isCompileJob)
                              ? checkFlagsOfJobs(ownJobs)
                              : checkFlagsAsIfCompiling(compilation))
    return line.subcommand->isCl() ? underTypedName(std::move(error), line, compilation)
                                   : std::move(error);
  return checkJobs(compilation);
}

} // namespace tenon::tool
