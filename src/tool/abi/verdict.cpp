// The verdict on two sides, which must not depend on anything that was guessed.
#include "tool/abi/verdict.h"

#include "tool/abi/shared_files.h"
#include "tool/support/message.h"

namespace tenon::tool {
namespace {

std::nullopt_t refuseVerdict(const llvm::Twine &message) {
  reportError(message);
  return std::nullopt;
}

} // namespace

std::optional<compare::Comparison> judge(const AbiRequest &request, const Side &old,
                                         const Side &current, compare::Suppressions &suppressions) {
  const std::string &oldPath = request.sources.front().path;
  if (llvm::Error error =
          checkSidesAreApart(oldPath, old.files, request.sources.back().path, current.files))
    return refuseVerdict(llvm::toString(std::move(error)));

  for (const auto &[source, side] : llvm::zip(request.sources, std::array{&old, &current}))
    if (llvm::Error error = checkSideReadsItsOwn(source.path, side->files))
      return refuseVerdict(llvm::toString(std::move(error)));

  std::vector<compare::Comparison> verdicts;
  const bool isCxx = old.description.isCxx;
  for (const bool language : {isCxx, !isCxx})
    if (old.in(language) && current.in(language))
      verdicts.push_back(
          compare::compareDescriptions(*old.in(language), *current.in(language), suppressions));
  if (verdicts.empty()) {
    // The sides differ in language, which is right only if neither was tried in the other's.
    for (const std::string &refusal : {current.refusals[isCxx], old.refusals[!isCxx]})
      if (!refusal.empty()) {
        llvm::errs() << refusal;
        return refuseVerdict("one side is C and the other C++: if that is meant, give -x in "
                             "--old-flags and --new-flags");
      }
    verdicts.push_back(
        compare::compareDescriptions(old.description, current.description, suppressions));
  } else if (verdicts.size() == 1 && verdicts.front().isCompatible() && old.in(false) &&
             !current.in(false) && !current.refusals.front().empty() &&
             !compare::compareDescriptions(*old.in(false), current.description, suppressions)
                  .isCompatible()) {
    return refuseVerdict(oldPath +
                         " may be C or C++, and the new version is not valid as C: give -x c++ "
                         "if no program was written in C");
  }

  for (const compare::Comparison &verdict : verdicts)
    if (!verdict.standInType.empty())
      return refuseVerdict("the interface has " + verdict.standInType +
                           ", and MinGW's own C++ headers were not found: install MinGW's GCC, or "
                           "name its headers with --sysroot");

  if (verdicts.front().isCompatible() == verdicts.back().isCompatible())
    return std::move(verdicts.front());
  // Headers that are meant for both languages must keep the programs of both working.
  if (isCxx)
    return std::move(verdicts.front().isCompatible() ? verdicts.back() : verdicts.front());
  return refuseVerdict(oldPath + " may be C or C++, and the change is compatible only as " +
                       (verdicts.front().isCompatible() ? "C" : "C++") +
                       ": say which it is with -x c or -x c++");
}

} // namespace tenon::tool
