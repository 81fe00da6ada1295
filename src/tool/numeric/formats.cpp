// Merged findings as text, as SARIF, and as a page of annotated source.
#include "tool/numeric/formats.h"

#include "tool/page/page.h"
#include "tool/support/encoding.h"
#include "tool/support/output_files.h"
#include "tool/support/sarif.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>

namespace tenon::tool {
namespace {

using llvm::json::Array;
using llvm::json::Object;

Object sarifLocationOf(const SourceSite &site, llvm::StringRef message) {
  return sarifLocation(site.file, site.line, site.column, message);
}

Object sarifResult(const NumericFinding &finding) {
  const std::string message = llvm::formatv("{0}: {1}. Cause: {2}.", finding.title(),
                                            finding.valueSummary(), finding.causeSummary());
  return Object{{"ruleId", finding.effect},
                {"level", "warning"},
                {"message", Object{{"text", message}}},
                {"occurrenceCount", finding.count},
                {"locations", Array{sarifLocationOf(finding.lost, "lost here")}},
                {"relatedLocations", Array{sarifLocationOf(finding.seen, "seen here")}}};
}

Object pageSite(const SourceSite &site) {
  return Object{
      {"file", site.file}, {"line", site.line}, {"column", site.column}, {"source", site.source}};
}

Object pageData(llvm::ArrayRef<NumericFinding> findings) {
  Array listed;
  std::set<std::string> paths;
  for (const NumericFinding &finding : findings) {
    paths.insert({finding.lost.file, finding.seen.file});
    listed.push_back(Object{{"title", finding.title()},
                            {"count", finding.count},
                            {"value", finding.valueSummary()},
                            {"cause", finding.causeSummary()},
                            {"lost", pageSite(finding.lost)},
                            {"seen", pageSite(finding.seen)},
                            {"stack", finding.stack}});
  }
  Object files;
  for (const std::string &path : paths) {
    // Reading a pipe or a device, such as /dev/stdin, might never end.
    const auto file = llvm::sys::fs::is_regular_file(path)
                          ? llvm::MemoryBuffer::getFile(path)
                          : std::make_error_code(std::errc::invalid_argument);
    const llvm::StringRef text = file ? withoutByteOrderMark((*file)->getBuffer()) : "";
    files[path] = asUnicode(text);
  }
  return Object{{"findings", std::move(listed)}, {"files", std::move(files)}};
}

} // namespace

llvm::Error writeFindingsText(llvm::StringRef path, llvm::ArrayRef<NumericFinding> findings) {
  return writeWholeFile(path, [&](llvm::raw_ostream &out) {
    for (const NumericFinding &finding : findings)
      out << finding.text();
    out << findings.size() << (findings.size() == 1 ? " finding\n" : " findings\n");
  });
}

llvm::Error writeFindingsSarif(llvm::StringRef path, llvm::ArrayRef<NumericFinding> findings) {
  Array results;
  for (const NumericFinding &finding : findings)
    results.push_back(sarifResult(finding));
  return writeWholeFile(path, [&](llvm::raw_ostream &out) {
    writeSarifLog(out, "Tenon numerical sanitizer", std::move(results));
  });
}

llvm::Error writeFindingsPage(llvm::StringRef path, llvm::ArrayRef<NumericFinding> findings) {
  constexpr llvm::StringRef style =
#include "tool/numeric/report.css.inc"
      ;
  constexpr llvm::StringRef script =
#include "tool/numeric/report.js.inc"
      ;
  return writePage(path, {"Numerical findings", style, script,
                          [&](llvm::json::OStream &json) { json.value(pageData(findings)); }});
}

} // namespace tenon::tool
