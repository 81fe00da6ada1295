// Finds lines and columns quickly, as code is lowered.
#include "lower/debug/line_finder.h"

namespace tenon::lower {

std::optional<unsigned> LineFinder::nearbyLineOf(unsigned offset) const {
  constexpr size_t reach = 32;
  const size_t latest = latest_.getLine() - 1;
  const llvm::ArrayRef<unsigned> near =
      lineStarts_.drop_front(latest - std::min(latest, reach)).take_front(2 * reach);
  const unsigned end = near.end() == lineStarts_.end() ? fileSize_ : *near.end();
  if (offset < near.front() || offset >= end)
    return std::nullopt;
  return llvm::upper_bound(near, offset) - lineStarts_.begin();
}

clang::PresumedLoc LineFinder::find(clang::SourceLocation location) {
  location = sources_.getExpansionLoc(location);
  // A location in another file gives an offset that no line has.
  const unsigned offset = location.getRawEncoding() - fileStart_.getRawEncoding();
  if (const std::optional<unsigned> line =
          lineStarts_.empty() ? std::nullopt : nearbyLineOf(offset))
    return latest_ = {latest_.getFilename(),
                      latest_.getFileID(),
                      *line,
                      offset - lineStarts_[*line - 1] + 1,
                      {}};

  latest_ = sources_.getPresumedLoc(location);
  lineStarts_ = {};
  if (latest_.isValid() && latest_.getFileID().isValid()) {
    const clang::SrcMgr::FileInfo &file = sources_.getSLocEntry(latest_.getFileID()).getFile();
    fileStart_ = sources_.getLocForStartOfFile(latest_.getFileID());
    fileSize_ = sources_.getFileIDSize(latest_.getFileID());
    if (!file.hasLineDirectives() && file.getContentCache().SourceLineCache)
      lineStarts_ = file.getContentCache().SourceLineCache.getLines();
  }
  return latest_;
}

} // namespace tenon::lower
