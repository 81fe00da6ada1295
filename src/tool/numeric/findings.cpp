// The findings of several runs, merged by cause.
#include "tool/numeric/findings.h"

#include "tool/encoding.h"
#include "tool/file_roles.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

namespace tenon::tool {

// llvm::json finds these by their arguments' namespace.
static bool fromJSON(const llvm::json::Value &value, SourceSite &site, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  return object && object.map("file", site.file) && object.map("function", site.function) &&
         object.map("operation", site.operation) && object.map("source", site.source) &&
         object.map("line", site.line) && object.map("column", site.column);
}

static bool fromJSON(const llvm::json::Value &value, NumericFinding &finding,
                     llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  if (!(object && object.map("effect", finding.effect) && object.map("kind", finding.kind) &&
        object.map("value", finding.value) && object.map("estimate", finding.estimate) &&
        object.map("digits", finding.digits) && object.map("count", finding.count) &&
        object.map("lost", finding.lost) && object.map("seen", finding.seen) &&
        object.map("stack", finding.stack)))
    return false;
  if (finding.title().empty())
    path.field("effect").report("unknown effect");
  else if (finding.count < 1)
    path.field("count").report("expected a positive count");
  return !finding.title().empty() && finding.count > 0;
}

namespace {

constexpr int64_t numericReportVersion = 1;

/// LLVM's parser recurses without a limit.
bool nestsDeeperThanReports(llvm::StringRef json) {
  constexpr int deepest = 100;
  int depth = 0;
  bool isInString = false;
  for (size_t index = 0; index < json.size() && depth <= deepest; ++index) {
    const char character = json[index];
    isInString ^= character == '"';
    if (isInString)
      index += character == '\\';
    else
      depth += (character == '[' || character == '{') - (character == ']' || character == '}');
  }
  return depth > deepest;
}

llvm::Expected<std::vector<NumericFinding>> readNumericReport(llvm::StringRef path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::errorCodeToError(file.getError());
  // A report quotes source lines, which may be in any encoding.
  const llvm::StringRef text = withoutByteOrderMark((*file)->getBuffer());
  if (nestsDeeperThanReports(text))
    return llvm::createStringError("not a report of the numerical sanitizer");
  llvm::Expected<llvm::json::Value> parsed = llvm::json::parse(asUnicode(text));
  if (!parsed)
    return parsed.takeError();
  const llvm::json::Object *report = parsed->getAsObject();
  if (!report || report->getString("format") != "tenon-numeric")
    return llvm::createStringError("not a report of the numerical sanitizer");
  if (report->getInteger("version") != numericReportVersion)
    return llvm::createStringError("only version " + llvm::Twine(numericReportVersion) +
                                   " of the report format is known");
  std::vector<NumericFinding> findings;
  llvm::json::Path::Root root("report");
  if (!llvm::json::ObjectMapper(*parsed, root).map("findings", findings))
    return root.getError();
  return findings;
}

using CausePlace = std::tuple<std::string, int64_t, int64_t>;

CausePlace causeOf(const NumericFinding &finding) {
  return {finding.lost.file, finding.lost.line, finding.lost.column};
}

/// A NaN is worst, and after it the fewest digits.
std::pair<bool, int64_t> soundness(const NumericFinding &finding) {
  return {finding.effect != "not-finite", finding.digits};
}

} // namespace

llvm::StringRef NumericFinding::title() const {
  return llvm::StringSwitch<llvm::StringRef>(effect)
      .Case("inaccurate", "inaccurate value")
      .Case("branch", "rounding decided a branch")
      .Case("conversion", "rounding decided a conversion to an integer")
      .Case("not-finite", "NaN or infinity")
      .Default("");
}

std::string NumericFinding::valueSummary() const {
  if (effect == "not-finite")
    return "value " + value;
  return llvm::formatv("value {0}, estimated exact value {1}: {2} correct digit{3}", value,
                       estimate, digits, digits == 1 ? "" : "s");
}

llvm::Expected<std::vector<NumericFinding>> mergeReports(llvm::ArrayRef<std::string> paths) {
  std::map<CausePlace, NumericFinding> byCause;
  for (const std::string &path : paths) {
    noteInput(path);
    llvm::Expected<std::vector<NumericFinding>> findings = readNumericReport(path);
    if (!findings)
      return llvm::createFileError(path, findings.takeError());
    for (NumericFinding &finding : *findings) {
      // The findings speak of these sources, and a page quotes them.
      noteInput(finding.lost.file);
      noteInput(finding.seen.file);
      NumericFinding &known = byCause[causeOf(finding)];
      const int64_t count = known.count + std::min(finding.count, INT64_MAX - known.count);
      if (known.count == 0 || soundness(finding) < soundness(known))
        known = std::move(finding);
      known.count = count;
    }
  }
  std::vector<NumericFinding> merged;
  for (NumericFinding &finding : llvm::make_second_range(byCause))
    merged.push_back(std::move(finding));
  llvm::sort(merged, [](const NumericFinding &left, const NumericFinding &right) {
    return std::pair(soundness(left), causeOf(left)) < std::pair(soundness(right), causeOf(right));
  });
  return merged;
}

} // namespace tenon::tool
