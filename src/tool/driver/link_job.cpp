// What Tenon adds to the link that Clang's driver has planned.
#include "tool/driver/link_job.h"

#include "backend/unsound_option.h"
#include "base/check.h"
#include "tool/support/file_roles.h"
#include "tool/support/installation.h"
#include "tool/support/linker_files.h"
#include "tool/support/message.h"
#include "tool/support/pending_output.h"
#include "tool/windows/linker_flags.h"

#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/thread.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace tenon::tool {
namespace {

using clang::driver::Command;
using Redirects = llvm::ArrayRef<std::optional<llvm::StringRef>>;

/// GNU's linkers write in place, so they are given a temporary name, unless a flag makes them
/// record it. lld-link renames its own output. Returns null where there is no name to replace.
const char **replaceableOutput(llvm::opt::ArgStringList &arguments,
                               llvm::ArrayRef<const char *> expanded) {
  const auto mentions = [&](llvm::StringRef flag) {
    return llvm::any_of(expanded, [&](llvm::StringRef word) {
      return word.starts_with("-") && word.ltrim('-').starts_with(flag);
    });
  };
  const auto isOutputFlag = [](llvm::StringRef word) { return word == "-o"; };
  if (llvm::count_if(expanded, isOutputFlag) != 1 || llvm::none_of(arguments, isOutputFlag) ||
      mentions("output") || mentions("Map") || mentions("dependency-file") ||
      ((mentions("version-script") || mentions("default-symver")) && !mentions("soname")))
    return nullptr;
  return std::next(llvm::find_if(arguments, isOutputFlag));
}

class LinkCommand final : public Command {
public:
  /// `expanded` is its arguments with those of its response files.
  LinkCommand(const Command &planned, llvm::ArrayRef<const char *> expanded) : Command(planned) {
    llvm::opt::ArgStringList arguments = getArguments();
    if (const char **output = replaceableOutput(arguments, expanded)) {
      path_ = *output;
      pending_ = std::make_unique<PendingOutput>(path_, PendingOutput::AtLink::Replace);
      *output = path_.c_str();
    }
    if (isLld() && llvm::errs().has_colors())
      arguments.insert(arguments.begin(), "--color-diagnostics");
    replaceArguments(std::move(arguments));
  }

  int Execute(Redirects redirects, std::string *failure, bool *couldNotStart) const override {
    const int status =
        isLld() ? executeLld(checked(failure, "the driver asks why a job failed"), couldNotStart)
                : Command::Execute(redirects, failure, couldNotStart);
    if (status == EXIT_SUCCESS && pending_)
      if (llvm::Error error = pending_->keep())
        return reportError(llvm::toString(std::move(error)));
    return status;
  }

private:
  bool isLld() const { return llvm::sys::path::filename(getExecutable()).contains("lld"); }

  /// LLD writes through a mapping, so that a full disk is a bus error, and it reports a crash. Its
  /// messages wait in memory until it is known not to be that.
  int executeLld(std::string &failure, bool *couldNotStart) const {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
      return reportError(llvm::Twine("cannot start the linker: ") + std::strerror(errno));
    llvm::SmallString<0> messages;
    llvm::thread reader(
        [&] { llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(ends[0], messages)); });
    const std::string pipe = "/proc/self/fd/" + std::to_string(ends[1]);
    const int status =
        Command::Execute({std::nullopt, std::nullopt, pipe}, &failure, couldNotStart);
    close(ends[1]);
    reader.join();
    close(ends[0]);

    const auto endedBy = [&](int signal) { return failure.starts_with(strsignal(signal)); };
    if (!endedBy(SIGBUS) && !endedBy(SIGXFSZ)) {
      llvm::errs() << messages;
      return status;
    }
    const int cause = endedBy(SIGBUS) ? ENOSPC : EFBIG;
    failure.clear();
    return reportError(llvm::Twine("the linker cannot write its output: ") + std::strerror(cause));
  }

  std::string path_;
  std::unique_ptr<PendingOutput> pending_;
};

/// A program that exports anything gets an import library of its own name, unasked. That must not
/// replace a library from which it is linked.
void spareLibraryOfSameName(llvm::opt::ArgStringList &arguments, const LinkerFiles &files) {
  const auto isLibrary = [](llvm::StringRef path) { return path.ends_with_insensitive(".lib"); };
  if (files.outputs.empty() || llvm::any_of(files.outputs, isLibrary))
    return;
  llvm::SmallString<128> library(files.outputs.front());
  llvm::sys::path::replace_extension(library, "lib");
  if (isNotedInput(library))
    arguments.push_back("/noimplib");
}

/// The copy of LLD in this program starts sooner than the installed one, and has Tenon's defaults.
/// A linker that the user has put in its place stays.
void preferOwnLinker(Command &link, llvm::opt::ArgStringList &arguments,
                     const llvm::opt::ArgList &flags, bool choosesSubsystem) {
  const std::string own = supportPath("linkers/lld-link");
  if (link.getExecutable() != llvmToolPath("lld-link") && link.getExecutable() != own)
    return;
  link.replaceExecutable(flags.MakeArgString(own));
  // As with MinGW, either subsystem takes either main or WinMain.
  if (choosesSubsystem)
    arguments.push_back(
        flags.MakeArgString(subcommandFor(Action::LinkJob).wordFor(OptionId::AnyMain)));
}

/// Atomic objects of odd or large sizes need libatomic. As from GCC 16 on, a program gets it
/// unasked if it uses it.
void offerLibatomic(const clang::driver::Compilation &compilation, Command &link) {
  using namespace clang::options;
  llvm::opt::ArgStringList arguments = link.getArguments();
  const auto libc = llvm::find(llvm::reverse(arguments), llvm::StringRef("-lc"));
  if (libc == arguments.rend() ||
      compilation.getArgs().hasArgNoClaim(OPT_nostdlib, OPT_nodefaultlibs) ||
      !compilation.getDefaultToolChain().getVFS().exists(
          compilation.getDefaultToolChain().GetFilePath("libatomic.a")))
    return;
  arguments.insert(std::prev(libc.base()),
                   {"--push-state", "--as-needed", "-latomic", "--pop-state"});
  link.replaceArguments(std::move(arguments));
}

/// The optimiser of a linker that is not ours has LLVM's defaults.
void correctLinkTimeOptimizer(const clang::driver::Compilation &compilation, Command &link) {
  llvm::opt::ArgStringList arguments = link.getArguments();
  auto *const first = llvm::find_if(
      arguments, [](llvm::StringRef word) { return word.starts_with("-plugin-opt="); });
  if (first == arguments.end() || !compilation.getDriver().isUsingLTO())
    return;
  arguments.insert(
      first, compilation.getArgs().MakeArgString("-plugin-opt=-" + backend::unsoundOption + "=0"));
  link.replaceArguments(std::move(arguments));
}

} // namespace

llvm::Expected<std::vector<std::string>> prepareLink(const CommandLine &line,
                                                     clang::driver::Compilation &compilation) {
  const auto &jobs = compilation.getJobs().getJobs();
  if (jobs.empty() || !llvm::isa<clang::driver::LinkJobAction>(jobs.back()->getSource()))
    return std::vector<std::string>();
  // The list has no way to replace a job.
  auto &link = const_cast<std::unique_ptr<Command> &>(jobs.back());
  const bool isMicrosoft = compilation.getDefaultToolChain().getTriple().isWindowsMSVCEnvironment();
  if (!isMicrosoft) {
    offerLibatomic(compilation, *link);
    correctLinkTimeOptimizer(compilation, *link);
  }
  llvm::BumpPtrAllocator storage;
  llvm::opt::ArgStringList words = link->getArguments();
  if (llvm::Error error =
          llvm::cl::ExpansionContext(storage,
                                     isMicrosoft ? llvm::cl::TokenizeWindowsCommandLine
                                                 : llvm::cl::TokenizeGNUCommandLine,
                                     notingInputs().get())
              .expandResponseFiles(words))
    return error;
  llvm::StringSaver saver(storage);
  if (isMicrosoft)
    if (llvm::Error error = translateLinkerFlags(words, saver).moveInto(words))
      return error;
  LinkerFiles files = filesOfLink(words);
  llvm::StringSet<> intermediates;
  for (const std::unique_ptr<Command> &job : llvm::drop_end(jobs))
    intermediates.insert_range(job->getOutputFilenames());
  for (const std::string &input : files.inputs)
    if (!intermediates.contains(input))
      noteInput(input);
  if (isMicrosoft) {
    spareLibraryOfSameName(words, files);
    preferOwnLinker(*link, words, compilation.getArgs(),
                    line.flags.hasArg(clang::options::OPT_mwindows, clang::options::OPT_mconsole));
    for (const char *&word : words)
      word = compilation.getArgs().MakeArgString(word);
    link->replaceArguments(words);
  }
  if (!compilation.getArgs().hasArg(clang::options::OPT__HASH_HASH_HASH))
    link = std::make_unique<LinkCommand>(*link, words);
  return std::move(files.outputs);
}

} // namespace tenon::tool
