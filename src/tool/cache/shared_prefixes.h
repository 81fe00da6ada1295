// The prefixes that a source file may have in common with others.
//
// Two files seldom begin with the same directives, but they often reach the same headers first:
//
//     a.cpp: "a.h" ...         a.h: <string> <vector> "base.h", then code
//     b.cpp: "b.h" ...         b.h: <string> <vector> <map>, then code
//
// Each time that a header ends, while those that led to it have shown no code yet, all the code so
// far is that of a list of whole headers. For a.cpp the lists are `<string>`, `<string> <vector>`,
// `<string> <vector> "base.h"`, then `"a.h"`, with more from within each of these. b.cpp has the
// first two. The order is never changed, since it decides what a header's names mean.
#pragma once

#include "tool/cache/include_graph.h"

#include "llvm/ADT/StringSet.h"

namespace tenon::tool {

struct SharedPrefixes {
  /// The shortest comes first. Templates are instantiated ahead only where no header of their kind
  /// follows, for that would most likely declare something which they should have seen.
  std::vector<Prefix> prefixes;
  /// Of all that the source's head includes.
  Heft whole;
};

SharedPrefixes findSharedPrefixes(IncludeGraph &graph, IncludedFile &source);

/// Only those whose text is one of `texts`, which are all that another source has.
std::vector<Prefix> findCommonPrefixes(IncludeGraph &graph, IncludedFile &source,
                                       const llvm::StringSet<> &texts);

} // namespace tenon::tool
