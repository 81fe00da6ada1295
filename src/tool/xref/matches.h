// The results of a query, and their forms as text and JSON.
#pragma once

#include "tool/xref/xref_request.h"
#include "xref/store/records.h"

namespace tenon::tool {

struct XrefMatch {
  /// As it is shown.
  std::string path;
  xref::Position position;
  unsigned roles = 0;
  std::string text;
  /// Such as "weight()", or empty.
  std::string function;
  /// What is named there. A search of the text leaves them empty.
  std::string name;
  std::string kind;
  std::string signature;
};

/// The matches of each file must be together.
void printMatches(llvm::raw_ostream &out, llvm::ArrayRef<XrefMatch> matches,
                  const XrefRequest &request);

/// Relative if the absolute `path` lies under the working directory.
std::string shownPath(llvm::StringRef path);

} // namespace tenon::tool
