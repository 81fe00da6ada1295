// How often each prefix of a file is likely to be wanted again, and which is worth an entry.
#include "tool/cache/demand.h"

#include "tool/cache/leading_directives.h"
#include "tool/cache/shared_prefixes.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace tenon::tool {
namespace {

/// As shares of the time that the headers take to parse.
constexpr double writingShare = 0.45;
constexpr double loadingShare = 0.18;
constexpr double systemTemplatesShare = 0.15;
constexpr double allTemplatesShare = 0.25;
/// What any use of an entry takes, in bytes of headers.
constexpr double fixedCost = 60'000;

/// The uses that each kind of sign foretells.
constexpr double usesPerNeighbour = 0.7;
constexpr double usesPerEdit = 4;
constexpr double usesPerRepeat = 0.5;
constexpr double usesPerSighting = 0.3;
constexpr size_t mostNeighbours = 48;

uint64_t subjectOf(const Candidate &candidate) {
  return llvm::xxh3_64bits(candidate.key) ^ candidate.prefix.heft.stamp;
}

uint64_t subjectOfMisfit(llvm::StringRef key) {
  return ~llvm::xxh3_64bits(key);
}

uint32_t idOfSource(llvm::StringRef path) {
  return llvm::xxh3_64bits(path);
}

/// The files of the same kind in the directory. Builds tend to go by name, so if there are too
/// many, those that come next.
std::vector<std::string> neighboursOf(llvm::StringRef source) {
  namespace path = llvm::sys::path;
  const llvm::StringRef directory = source.drop_back(path::filename(source).size());
  std::vector<std::string> found;
  std::error_code code;
  for (llvm::sys::fs::directory_iterator each(directory.empty() ? "." : directory, code), end;
       each != end && !code; each.increment(code))
    if (const llvm::StringRef name = path::filename(each->path());
        path::extension(name) == path::extension(source) && name != path::filename(source))
      found.push_back((directory + name).str());
  llvm::sort(found);
  std::rotate(found.begin(), llvm::upper_bound(found, source), found.end());
  found.resize(std::min(found.size(), mostNeighbours));
  return found;
}

std::vector<Prefix> prefixesOfNeighbour(IncludeGraph &graph, llvm::StringRef path,
                                        const llvm::StringSet<> &sharedTexts) {
  const std::string text = readStartOf(path);
  IncludedFile *file = graph.addSource(path, text);
  std::optional<Prefix> own = findLeadingDirectives(text, graph.language());
  // A source file that another includes is not likely to be compiled alone.
  if (!file || graph.isIncluded(*file) || !own)
    return {};
  std::vector<Prefix> prefixes = findCommonPrefixes(graph, *file, sharedTexts);
  llvm::append_range(prefixes, waysToCache(*own, graph.language()));
  return prefixes;
}

struct Prospect {
  Candidate *candidate = nullptr;
  double uses = 0;
  /// The files that have been compiled with it.
  llvm::SmallDenseSet<uint32_t> sources = {};
};

void addNeighbours(llvm::MutableArrayRef<Prospect> prospects, llvm::StringRef source,
                   IncludeGraph &graph, const llvm::StringSet<> &sharedTexts) {
  llvm::StringMap<Prospect *> byIdentity;
  for (Prospect &prospect : prospects)
    byIdentity[prospect.candidate->prefix.identity()] = &prospect;
  for (const std::string &neighbour : neighboursOf(source))
    for (const Prefix &prefix : prefixesOfNeighbour(graph, neighbour, sharedTexts))
      if (Prospect *prospect = byIdentity.lookup(prefix.identity());
          prospect && !prospect->sources.contains(idOfSource(neighbour)))
        prospect->uses += usesPerNeighbour;
}

double savingPerUse(const Prefix &prefix, double covered) {
  return ((workOf(prefix) - covered) * (1 - loadingShare)) - (covered == 0 ? fixedCost : 0);
}

/// The compile that fills an entry parses all its headers, and then loads them.
double costOfFilling(const Prefix &prefix, double covered) {
  return (workOf(prefix) * (writingShare + loadingShare)) + (covered * (1 - loadingShare)) +
         (2 * fixedCost);
}

} // namespace

double workOf(const Prefix &prefix) {
  const auto bytes = double(prefix.heft.bytes);
  if (prefix.instantiation == Instantiation::None)
    return bytes;
  const bool isAll = prefix.instantiation == Instantiation::OfAllHeaders;
  return bytes * (1 + (isAll ? allTemplatesShare : systemTemplatesShare));
}

Demand::Demand(const CacheStore &store, llvm::StringRef source)
    : store_(store), source_(source), sightings_(readSightings(store)) {
  llvm::sys::fs::file_status status;
  if (!llvm::sys::fs::status(source, status))
    edition_ = status.getSize() + status.getLastModificationTime().time_since_epoch().count();
}

Candidate *Demand::worthiest(llvm::MutableArrayRef<Candidate> candidates, double covered,
                             IncludeGraph &graph) const {
  std::vector<Prospect> prospects;
  llvm::DenseMap<uint64_t, size_t> bySubject;
  llvm::StringSet<> sharedTexts;
  for (Candidate &candidate : candidates) {
    if (candidate.prefix.isShared())
      sharedTexts.insert(candidate.prefix.text);
    if (candidate.mayBeFilled && savingPerUse(candidate.prefix, covered) > 0) {
      bySubject[subjectOf(candidate)] = prospects.size();
      prospects.push_back({.candidate = &candidate});
    }
  }
  if (prospects.empty())
    return nullptr;

  const uint32_t self = idOfSource(source_);
  for (const Sighting &sighting : sightings_)
    if (const auto found = bySubject.find(sighting.subject); found != bySubject.end()) {
      Prospect &prospect = prospects[found->second];
      const double ownUses = sighting.edition == edition_ ? usesPerRepeat : usesPerEdit;
      prospect.uses += sighting.source == self ? ownUses : usesPerSighting;
      prospect.sources.insert(sighting.source);
    }
  addNeighbours(prospects, source_, graph, sharedTexts);

  Candidate *best = nullptr;
  double most = 0;
  for (const Prospect &prospect : prospects) {
    const Prefix &prefix = prospect.candidate->prefix;
    const double gain =
        (prospect.uses * savingPerUse(prefix, covered)) - costOfFilling(prefix, covered);
    if (gain > most) {
      most = gain;
      best = prospect.candidate;
    }
  }
  return best;
}

void Demand::note(llvm::ArrayRef<Candidate> candidates) const {
  std::vector<Sighting> seen;
  for (const Candidate &candidate : candidates)
    if (savingPerUse(candidate.prefix, 0) > 0)
      seen.push_back({subjectOf(candidate), idOfSource(source_), edition_});
  if (!seen.empty())
    addSightings(store_, seen);
}

void Demand::noteMisfit(llvm::StringRef key) const {
  addSightings(store_, Sighting{subjectOfMisfit(key), idOfSource(source_), edition_});
}

bool Demand::isMisfit(llvm::StringRef key) const {
  return llvm::any_of(
      sightings_, [subject = subjectOfMisfit(key), self = idOfSource(source_)](Sighting sighting) {
        return sighting.subject == subject && sighting.source == self;
      });
}

} // namespace tenon::tool
