// `tenon numeric report`.
#include "tool/numeric/command.h"

#include "tool/message.h"
#include "tool/numeric/formats.h"

#include "llvm/Support/raw_ostream.h"

#include <cstdlib>

namespace tenon::tool {
namespace {

constexpr llvm::StringRef numericUsage =
    "usage: tenon numeric report [--sarif | --html] [-o OUTPUT] FILE...\n\n"
    "Merges the reports that programs built with -fsanitize=numerical write under\n"
    "TENON_NUMERIC_OPTIONS=json=FILE. The result is text, unless a flag says otherwise.\n\n"
    "  --sarif    SARIF 2.1.0\n"
    "  --html     one page of annotated source\n"
    "  -o OUTPUT  write there, not to standard output\n";

struct ReportRequest {
  decltype(&writeFindingsText) write = writeFindingsText;
  llvm::StringRef output = "-";
  std::vector<std::string> inputs;
};

llvm::Expected<ReportRequest> parseReportRequest(llvm::ArrayRef<const char *> words) {
  if (words.empty() || llvm::StringRef(words.consume_front()) != "report")
    return llvm::createStringError("expected 'report'");
  ReportRequest request;
  while (!words.empty()) {
    const llvm::StringRef word = words.consume_front();
    if (word == "--sarif" || word == "--html") {
      if (request.write != writeFindingsText)
        return llvm::createStringError("only one format can be written");
      request.write = word == "--sarif" ? writeFindingsSarif : writeFindingsPage;
    } else if (word == "-o") {
      if (words.empty())
        return llvm::createStringError("'-o' needs a file name");
      request.output = words.consume_front();
    } else if (word.starts_with("-")) {
      return llvm::createStringError("unknown flag '" + word + "'");
    } else {
      request.inputs.push_back(word.str());
    }
  }
  if (request.inputs.empty())
    return llvm::createStringError("no report was named");
  return request;
}

} // namespace

int numericMain(llvm::ArrayRef<const char *> arguments) {
  if (llvm::any_of(arguments,
                   [](llvm::StringRef word) { return word == "--help" || word == "-h"; })) {
    llvm::outs() << numericUsage;
    return EXIT_SUCCESS;
  }
  llvm::Expected<ReportRequest> request = parseReportRequest(arguments);
  if (!request)
    return reportError(llvm::toString(request.takeError()) + "; see 'tenon numeric --help'");
  llvm::Expected<std::vector<NumericFinding>> findings = mergeReports(request->inputs);
  if (llvm::Error error =
          findings ? request->write(request->output, *findings) : findings.takeError())
    return reportError(llvm::toString(std::move(error)));
  return EXIT_SUCCESS;
}

} // namespace tenon::tool
