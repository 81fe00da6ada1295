// A beginning of a translation unit, which one entry of the header cache may stand for.
#pragma once

#include "clang/Basic/LangOptions.h"

#include <cstdint>
#include <string>
#include <vector>

namespace tenon::tool {

/// Which of the templates that the headers use are instantiated along with them; see
/// early_instantiation.h. More saves more time, and is more easily undone by the rest of the file.
enum class Instantiation : char { None = '0', OfSystemHeaders, OfAllHeaders };

/// Where an include may be looked for, before the search path.
enum class FirstLook : char { Nowhere, BesideSource };

/// Some files, as far as can be told without parsing them.
struct Heft {
  uint64_t bytes = 0;
  /// Likely to differ once one of them has been edited.
  uint64_t stamp = 0;
};

/// There are two kinds. A file's own prefix is its leading directives, which the compile then
/// skips. A shared prefix is a list of the headers that the file reaches first, perhaps by way of
/// others, and the compile has to catch up with it; see catch_up.h.
struct Prefix {
  /// The directives that are precompiled.
  std::string text;
  FirstLook firstLook = FirstLook::Nowhere;
  /// How many bytes of the source file they replace. They end with a line.
  unsigned replacedBytes = 0;
  Instantiation instantiation = Instantiation::None;
  Heft heft;

  bool isShared() const { return replacedBytes == 0; }
  /// Equal for prefixes that make the same entry, given the same flags and directory.
  std::string identity() const {
    return text + char(instantiation) + (isShared() ? "shared" : "own");
  }
};

/// The prefix with each choice of templates up to `most`, as far as the language allows. One whose
/// parsing is delayed looks up all its names late, so any declaration might matter.
inline std::vector<Prefix> waysToCache(const Prefix &prefix, const clang::LangOptions &language,
                                       Instantiation most = Instantiation::OfAllHeaders) {
  std::vector<Prefix> ways{prefix};
  if (!language.CPlusPlus || language.DelayedTemplateParsing)
    return ways;
  for (const Instantiation each : {Instantiation::OfSystemHeaders, Instantiation::OfAllHeaders})
    if (each <= most)
      ways.emplace_back(prefix).instantiation = each;
  return ways;
}

} // namespace tenon::tool
