// How often each prefix of a file is likely to be wanted again, and which is worth an entry.
//
// An entry costs over half of the time that its headers take to parse, and each later use saves
// four fifths of that time. Three things foretell a use:
//
//  - Another source file in the directory has the prefix, and has not been compiled yet.
//  - This file was compiled with the same headers before, and has been edited since.
//  - Any other recent compile had the prefix, of this file or another. That says least.
#pragma once

#include "tool/cache/include_graph.h"
#include "tool/cache/sightings.h"

namespace tenon::tool {

struct Candidate {
  Prefix prefix;
  std::string key;
  /// Cleared once it is known that an entry would be of no use.
  bool mayBeFilled = true;
};

/// What parsing the prefix takes, in bytes of headers.
double workOf(const Prefix &prefix);

class Demand {
public:
  Demand(const CacheStore &store, llvm::StringRef source);

  /// The one whose entry would save most, after its cost. Null if none would save anything.
  /// `covered` is the work that an existing entry saves already. The candidates must be all that
  /// the source file has.
  Candidate *worthiest(llvm::MutableArrayRef<Candidate> candidates, double covered,
                       IncludeGraph &graph) const;
  /// Tells later compiles that this file has had these prefixes.
  void note(llvm::ArrayRef<Candidate> candidates) const;

  /// A file whose text suggested a shared prefix may turn out to begin otherwise.
  void noteMisfit(llvm::StringRef key) const;
  bool isMisfit(llvm::StringRef key) const;

private:
  const CacheStore &store_;
  std::string source_;
  uint32_t edition_ = 0;
  std::vector<Sighting> sightings_;
};

} // namespace tenon::tool
