// cl's /MP, which compiles the files of one command at the same time.
#include "tool/driver/parallel_jobs.h"

#include "tool/driver/plan.h"
#include "tool/support/process.h"

#include "clang/Driver/Job.h"
#include "clang/Options/Options.h"
#include "llvm/Support/Threading.h"

namespace tenon::tool {
namespace {

class FinishedCommand final : public clang::driver::Command {
public:
  explicit FinishedCommand(const Command &planned) : Command(planned) {
    status_ = planned.Execute({}, &failure_, &couldNotStart_);
  }

  int Execute(llvm::ArrayRef<std::optional<llvm::StringRef>> /*redirects*/, std::string *failure,
              bool *couldNotStart) const override {
    *failure = failure_;
    *couldNotStart = couldNotStart_;
    return status_;
  }

private:
  int status_ = 0;
  std::string failure_;
  bool couldNotStart_ = false;
};

} // namespace

void compileInParallelIfAsked(const CommandLine &line, clang::driver::Compilation &compilation) {
  using enum clang::options::ID;
  const llvm::opt::Arg *flag = line.flags.getLastArg(OPT__SLASH_MP);
  // With these, one job needs another's output, or they all print to one stream.
  if (!flag ||
      line.flags.hasArg(OPT__SLASH_Yc, OPT__SLASH_FA, OPT__SLASH_Fa, OPT_E, OPT__SLASH_EP,
                        OPT__SLASH_showIncludes, OPT__SLASH_showIncludes_user, OPT__HASH_HASH_HASH))
    return;
  unsigned threads = 0;
  if (llvm::StringRef(flag->getValue()).getAsInteger(10, threads) || threads == 0)
    threads = llvm::hardware_concurrency().compute_thread_count();
  const auto &jobs = compilation.getJobs().getJobs();
  runInParallel(jobs.size(), threads, [&](size_t index) {
    // The list has no way to replace a job.
    auto &job = const_cast<std::unique_ptr<clang::driver::Command> &>(jobs[index]);
    const auto isSource = [](const clang::driver::InputInfo &input) {
      return llvm::StringRef(input.getFilename()) == input.getBaseInput();
    };
    if (isCompileJob(*job) && llvm::all_of(job->getInputInfos(), isSource))
      job = std::make_unique<FinishedCommand>(*job);
  });
}

} // namespace tenon::tool
