// `tenon abi`: shows and compares the binary interfaces of headers.
#include "tool/abi/abi_command.h"

#include "tool/abi/finding_output.h"
#include "tool/abi/json_output.h"
#include "tool/abi/shared_files.h"
#include "tool/abi/text_output.h"
#include "tool/abi/verdict.h"
#include "tool/abi/viewer.h"
#include "tool/support/encoding.h"
#include "tool/support/file_roles.h"
#include "tool/support/message.h"
#include "tool/support/process.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

enum AbiStatus : uint8_t { AbiSucceeded, AbiBroken, AbiFailed };

using SidesByTarget = std::vector<std::vector<Side>>;

int failWith(llvm::Error error) {
  reportError(llvm::toString(std::move(error)));
  return AbiFailed;
}

llvm::Error readSuppressions(const AbiRequest &request, compare::Suppressions &suppressions) {
  for (const std::string &path : request.suppressionFiles) {
    const auto file = notingInputs()->getBufferForFile(path);
    if (!file)
      return llvm::createFileError(path, file.getError());
    if (llvm::Error error = suppressions.read(path, withoutByteOrderMark((*file)->getBuffer())))
      return error;
  }
  return llvm::Error::success();
}

/// Returns whether the library has all that the headers declare. Beside JSON it speaks only of
/// what is lacking, and on standard error.
bool checkExports(const AbiRequest &request, const described::Description &all,
                  compare::Suppressions &suppressions) {
  std::vector<compare::Finding> findings = compare::findUnexported(all);
  suppressions.apply(findings);
  const bool isWhole = llvm::none_of(findings, std::mem_fn(&compare::Finding::breaks));
  if (!isWhole || !request.wantsJson) {
    llvm::raw_ostream &out = request.wantsJson ? llvm::errs() : llvm::outs();
    out << '\n'
        << all.target << ": the library "
        << (isWhole ? "exports what the headers declare\n" : "lacks what the headers declare\n");
    printFindings(out, findings);
  }
  return isWhole;
}

int showDescriptions(const AbiRequest &request, SidesByTarget &sides,
                     compare::Suppressions &suppressions) {
  std::vector<described::Description> all;
  for (std::vector<Side> &each : sides)
    all.push_back(std::move(each.front().description));
  // A baseline would keep the mistake.
  if (request.wantsJson)
    for (const std::vector<Side> &each : sides)
      if (llvm::Error error =
              checkSideReadsItsOwn(request.sources.front().path, each.front().files))
        reportWarning(llvm::toString(std::move(error)));
  if (!request.htmlPath.empty())
    if (llvm::Error error = writeAbiPage(
            request.htmlPath, llvm::sys::path::filename(request.sources.front().path), all))
      return failWith(std::move(error));
  if (request.wantsJson) {
    llvm::json::OStream json(llvm::outs());
    writeDescriptions(json, all);
    llvm::outs() << '\n';
  } else if (request.htmlPath.empty()) {
    llvm::interleave(
        all, llvm::outs(), [](const auto &each) { printDescription(llvm::outs(), each); }, "\n");
  }
  int status = AbiSucceeded;
  for (const described::Description &each : all)
    if (each.exports && !checkExports(request, each, suppressions))
      status = AbiBroken;
  return status;
}

int diffDescriptions(const AbiRequest &request, const SidesByTarget &sides,
                     compare::Suppressions &suppressions) {
  std::vector<compare::Comparison> comparisons;
  for (const std::vector<Side> &pair : sides) {
    std::optional<compare::Comparison> verdict =
        judge(request, pair.front(), pair.back(), suppressions);
    if (!verdict)
      return AbiFailed;
    comparisons.push_back(std::move(*verdict));
  }
  for (const std::string &line : suppressions.unused())
    reportWarning(line + " matches no change");
  if (request.wantsSarif) {
    writeComparisonsAsSarif(llvm::outs(), comparisons);
  } else if (request.wantsJson) {
    llvm::json::OStream json(llvm::outs());
    writeComparisons(json, comparisons);
    llvm::outs() << '\n';
  } else {
    for (const compare::Comparison &comparison : comparisons)
      printComparison(llvm::outs(), comparison);
  }
  return llvm::all_of(comparisons, std::mem_fn(&compare::Comparison::isCompatible)) ? AbiSucceeded
                                                                                    : AbiBroken;
}

} // namespace

int runAbiCommand(const CommandLine &line) {
  llvm::Expected<AbiRequest> request = readAbiRequest(line);
  if (!request)
    return failWith(request.takeError());
  compare::Suppressions suppressions;
  if (llvm::Error error = readSuppressions(*request, suppressions))
    return failWith(std::move(error));
  std::optional<SidesByTarget> sides = readSides(*request);
  if (!sides)
    return AbiFailed;
  const int status = request->verb == Verb::Show ? showDescriptions(*request, *sides, suppressions)
                                                 : diffDescriptions(*request, *sides, suppressions);
  llvm::BuryPointer(std::make_unique<SidesByTarget>(std::move(*sides)));
  return flushStandardOutput() ? status : AbiFailed;
}

} // namespace tenon::tool
