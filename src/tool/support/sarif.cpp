// The parts of SARIF 2.1.0 that all Tenon's reports share.
#include "tool/support/sarif.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tenon::tool {
namespace {

std::string fileUri(llvm::StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (const char character : path) {
    if (llvm::isAlnum(character) || llvm::StringRef("/-._~").contains(character))
      uri += character;
    else
      uri += "%" + llvm::toHex(llvm::StringRef(&character, 1));
  }
  return uri;
}

} // namespace

/// SARIF counts lines and columns from 1, and has no way to say "unknown" but to leave them out.
llvm::json::Object sarifLocation(llvm::StringRef file, int64_t line, int64_t column,
                                 llvm::StringRef message) {
  using llvm::json::Object;
  Object place{{"artifactLocation", Object{{"uri", fileUri(file)}}}};
  if (line > 0)
    place["region"] = Object{{"startLine", line}, {"startColumn", std::max<int64_t>(column, 1)}};
  return Object{{"physicalLocation", std::move(place)},
                {"message", Object{{"text", message.str()}}}};
}

void writeSarifLog(llvm::raw_ostream &out, llvm::StringRef tool, llvm::json::Array results) {
  using llvm::json::Object;
  Object run{{"tool", Object{{"driver", Object{{"name", tool}}}}}, {"results", std::move(results)}};
  const llvm::json::Value log =
      Object{{"version", "2.1.0"}, {"runs", llvm::json::Array{std::move(run)}}};
  out << llvm::formatv("{0:2}\n", log);
}

} // namespace tenon::tool
