// Takes bytes for a report of the numerical sanitizer, merges it, and writes each format.
#include "property.h"
#include "tool/numeric/formats.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace {

/// A directory that lasts as long as the process runs.
struct Scratch {
  Scratch() { PROPERTY(!llvm::sys::fs::createUniqueDirectory("tenon-fuzz", path)); }
  ~Scratch() { (void)llvm::sys::fs::remove_directories(path); }
  std::string operator/(const char *name) const { return (path + "/" + name).str(); }
  llvm::SmallString<64> path;
};

std::string contentsOf(const std::string &path) {
  return llvm::MemoryBuffer::getFile(path).get()->getBuffer().str();
}

} // namespace

int checkInput(const uint8_t *data, size_t size) {
  using namespace tenon::tool;
  static const Scratch scratch;
  const std::string report = scratch / "report.json";
  const std::string output = scratch / "output";
  llvm::cantFail(llvm::writeToOutput(report, [&](llvm::raw_ostream &out) {
    out.write(reinterpret_cast<const char *>(data), size);
    return llvm::Error::success();
  }));
  llvm::Expected<std::vector<NumericFinding>> once = mergeReports({report});
  if (!once) {
    PROPERTY(llvm::StringRef(llvm::toString(once.takeError())).contains(report));
    return -1;
  }

  const std::vector<NumericFinding> twice = llvm::cantFail(mergeReports({report, report}));
  PROPERTY(twice.size() == once->size());
  for (auto [single, doubled] : llvm::zip(*once, twice))
    PROPERTY(single.count > 0 &&
             doubled.count == (single.count > INT64_MAX / 2 ? INT64_MAX : 2 * single.count));

  PROPERTY(!writeFindingsText(output, *once));
  PROPERTY(!writeFindingsSarif(output, *once));
  llvm::Expected<llvm::json::Value> sarif = llvm::json::parse(contentsOf(output));
  PROPERTY(static_cast<bool>(sarif));

  // The page shows the files that a report names. The report itself stands in for them.
  for (NumericFinding &finding : *once)
    finding.lost.file = finding.seen.file = report;
  const auto scriptEnds = [&](llvm::ArrayRef<NumericFinding> findings) {
    PROPERTY(!writeFindingsPage(output, findings));
    return llvm::StringRef(llvm::StringRef(contentsOf(output)).lower()).count("</script");
  };
  static const size_t inEmptyPage = scriptEnds({});
  PROPERTY(scriptEnds(*once) == inEmptyPage);
  return 0;
}
