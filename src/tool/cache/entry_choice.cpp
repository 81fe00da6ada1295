// Finds the entry from which a file is best compiled, and fills one if that is likely to pay.
#include "tool/cache/entry_choice.h"

#include "tool/cache/cache_key.h"
#include "tool/cache/demand.h"
#include "tool/cache/fill_claims.h"
#include "tool/cache/header_cache.h"
#include "tool/cache/leading_directives.h"
#include "tool/cache/precompile.h"
#include "tool/cache/shared_prefixes.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TimeProfiler.h"

namespace tenon::tool {
namespace {

class EntryChooser {
public:
  EntryChooser(const CacheStore &store, const clang::CompilerInvocation &invocation)
      : store_(store), invocation_(invocation), keys_(invocation),
        source_(invocation.getFrontendOpts().Inputs.front().getFile()) {}

  /// The file's own entry is looked for first, since after an edit that spares all the planning.
  std::optional<ChosenEntry> choose(llvm::StringRef text, const Prefix &own) {
    add(waysToCache(own, invocation_.getLangOpts()));
    // An entry with less instantiated exists only where those with more have failed.
    for (Candidate &candidate : llvm::reverse(candidates_))
      if (std::optional<ChosenEntry> found = load(candidate))
        return found;
    if (llvm::sys::Process::GetEnv(fillVariable) != fillAlways)
      return chooseByDemand(text);
    const auto best = llvm::find_if(candidates_, std::mem_fn(&Candidate::mayBeFilled));
    return best != candidates_.end() && store_.prepare() ? fill(*best, FillClaims(store_))
                                                         : std::nullopt;
  }

private:
  void add(std::vector<Prefix> prefixes) {
    for (Prefix &prefix : llvm::reverse(prefixes)) {
      std::string key = keys_.keyOf(prefix);
      candidates_.push_back({.prefix = std::move(prefix), .key = std::move(key)});
    }
  }

  /// Adds the shared prefixes, and puts those that save most first.
  void survey(IncludeGraph &graph, llvm::StringRef text) {
    const llvm::TimeTraceScope timing("PlanHeaderCache");
    IncludedFile *file = graph.addSource(source_, text);
    if (!file)
      return;
    SharedPrefixes shared = findSharedPrefixes(graph, *file);
    for (Candidate &own : candidates_)
      own.prefix.heft = shared.whole;
    // A description of macros says where each header was included, which a shared prefix forgets.
    if (!invocation_.getCodeGenOpts().MacroDebugInfo)
      add(std::move(shared.prefixes));
    const auto rank = [](const Prefix &prefix) {
      return std::tuple(workOf(prefix), !prefix.isShared(), prefix.text.size());
    };
    llvm::sort(candidates_, [&](const Candidate &left, const Candidate &right) {
      return rank(left.prefix) > rank(right.prefix);
    });
  }

  std::optional<ChosenEntry> chooseByDemand(llvm::StringRef text) {
    IncludeGraph graph(invocation_);
    survey(graph, text);
    const Demand demand(store_, source_);
    std::optional<ChosenEntry> existing;
    for (Candidate &candidate : candidates_) {
      if (!candidate.prefix.isShared())
        continue;
      existing = load(candidate);
      if (existing && !demand.isMisfit(candidate.key))
        break;
      candidate.mayBeFilled &= !std::exchange(existing, {});
    }
    if (!store_.prepare())
      return existing;

    const FillClaims claims(store_);
    Candidate *wanted = plan(graph, demand, claims, existing ? workOf(existing->prefix) : 0);
    std::optional<ChosenEntry> filled = wanted ? fill(*wanted, claims) : std::nullopt;
    return filled ? std::move(filled) : std::move(existing);
  }

  /// An entry that another compile is filling is worth waiting for. The claim comes before the
  /// sightings, so that no other compile counts this one as past and finds no entry on its way.
  Candidate *plan(IncludeGraph &graph, const Demand &demand, const FillClaims &claims,
                  double covered) {
    const llvm::TimeTraceScope timing("PlanHeaderCache");
    const auto onItsWay = llvm::find_if(candidates_, [&](const Candidate &each) {
      return each.mayBeFilled && workOf(each.prefix) > covered &&
             claims.isClaimedByAnother(each.key);
    });
    Candidate *wanted =
        onItsWay != candidates_.end() ? &*onItsWay : demand.worthiest(candidates_, covered, graph);
    if (wanted)
      claims.claim(wanted->key);
    demand.note(candidates_);
    return wanted;
  }

  std::optional<ChosenEntry> fill(Candidate &candidate, const FillClaims &claims) {
    if (!claims.claim(candidate.key) && !claims.claimInTurn(candidate.key))
      return std::nullopt;
    // Another compile may have filled it by now.
    if (std::optional<ChosenEntry> found = load(candidate); found || !candidate.mayBeFilled)
      return found;
    {
      const llvm::TimeTraceScope timing("FillHeaderCache");
      precompileIntoCache(invocation_, candidate.prefix, store_, candidate.key);
    }
    return load(candidate);
  }

  std::optional<ChosenEntry> load(Candidate &candidate) {
    std::unique_ptr<llvm::MemoryBuffer> bytes = store_.load(candidate.key);
    if (!bytes)
      return std::nullopt;
    const llvm::TimeTraceScope timing("CheckHeaderCache");
    std::optional<CacheEntry> entry = readCacheEntry(bytes->getBuffer());
    if (!entry || !factsStillHold(entry->facts)) {
      store_.discard(candidate.key);
      return std::nullopt;
    }
    if (entry->obstacle == Obstacle::None)
      return ChosenEntry{candidate.prefix, candidate.key, std::move(bytes), std::move(*entry)};
    candidate.mayBeFilled = false;
    for (Candidate &other : candidates_)
      other.mayBeFilled &= !sharesObstacle(other.prefix, candidate.prefix, entry->obstacle);
    return std::nullopt;
  }

  /// It is not known which header is at fault, so the next try is a good deal shorter.
  static bool sharesObstacle(const Prefix &prefix, const Prefix &failed, Obstacle obstacle) {
    if (obstacle != Obstacle::Headers)
      return prefix.text == failed.text &&
             prefix.instantiation >= (obstacle == Obstacle::OwnTemplates
                                          ? Instantiation::OfAllHeaders
                                          : Instantiation::OfSystemHeaders);
    if (!failed.isShared())
      return !prefix.isShared();
    return prefix.isShared() && prefix.heft.bytes > failed.heft.bytes / 4 * 3;
  }

  const CacheStore &store_;
  const clang::CompilerInvocation &invocation_;
  const CacheKeys keys_;
  llvm::StringRef source_;
  std::vector<Candidate> candidates_;
};

} // namespace

std::optional<ChosenEntry> chooseEntry(const CacheStore &store,
                                       const clang::CompilerInvocation &invocation) {
  const auto source =
      llvm::MemoryBuffer::getFile(invocation.getFrontendOpts().Inputs.front().getFile());
  if (!source)
    return std::nullopt;
  const llvm::StringRef text = (*source)->getBuffer();
  const std::optional<Prefix> own = findLeadingDirectives(
      text, invocation.getLangOpts(),
      invocation.getCodeGenOpts().MacroDebugInfo ? Lines::Kept : Lines::Closed);
  return own ? EntryChooser(store, invocation).choose(text, *own) : std::nullopt;
}

} // namespace tenon::tool
