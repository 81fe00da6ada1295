// The ABI diagrams to which the source browser's classes lead.
#pragma once

#include "xref/store/reader.h"

namespace tenon::tool {

/// A unit to parse again, for the classes that some of its files define.
struct DiagramJob {
  xref::RecordedUnit unit;
  std::vector<std::string> files;
};

/// Chooses few units that between them hold all of `files`.
std::vector<DiagramJob> planDiagrams(xref::Reader &reader,
                                     llvm::ArrayRef<const xref::RecordedFile *> files);

struct Diagram {
  /// The page's file name.
  std::string page;
  /// The class as the page names it, with any template arguments.
  std::string name;
};
/// By the real path and the line of a class's definition.
using Diagrams = std::multimap<std::pair<std::string, unsigned>, Diagram>;

/// Writes a page for each job into `directory`. A unit that no longer parses draws a warning.
llvm::Expected<Diagrams> writeDiagrams(llvm::ArrayRef<DiagramJob> jobs, llvm::StringRef directory,
                                       unsigned threads);

} // namespace tenon::tool
