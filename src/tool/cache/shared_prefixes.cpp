// The prefixes that a source file may have in common with others.
#include "tool/cache/shared_prefixes.h"

#include "llvm/Support/xxhash.h"

namespace tenon::tool {
namespace {

uint64_t stampOf(clang::FileEntryRef file) {
  const std::array<uint64_t, 3> parts{file.getUniqueID().getFile(), uint64_t(file.getSize()),
                                      uint64_t(file.getModificationTime())};
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(parts.data()), sizeof parts});
}

class PrefixWalk {
public:
  /// Without `wanted`, every prefix is.
  PrefixWalk(IncludeGraph &graph, const llvm::StringSet<> *wanted)
      : graph_(graph), wanted_(wanted) {}

  SharedPrefixes walk(IncludedFile &source) {
    visitIncludes(source);
    SharedPrefixes found{.prefixes = {}, .whole = heft_};
    for (const Stop &stop : stops_)
      llvm::append_range(found.prefixes,
                         waysToCache(stop.prefix, graph_.language(), mostAheadAt(stop)));
    return found;
  }

private:
  static constexpr size_t noCycle = SIZE_MAX;
  /// Bounds the work on a file with thousands of includes.
  static constexpr size_t mostStops = 1000;

  /// The whole headers so far.
  struct List {
    std::string text;
    FirstLook firstLook = FirstLook::Nowhere;
    bool canBeWritten = true;
  };

  struct Stop {
    Prefix prefix;
    size_t systemFiles;
  };

  Instantiation mostAheadAt(const Stop &stop) const {
    if (stop.prefix.heft.stamp == heft_.stamp)
      return Instantiation::OfAllHeaders;
    return stop.systemFiles == systemFiles_ ? Instantiation::OfSystemHeaders : Instantiation::None;
  }

  /// Once the walk has left the wanted prefixes, it only looks for one more system header.
  bool isOver() const {
    return hasStrayed_ && (stops_.empty() || stops_.back().systemFiles != systemFiles_);
  }

  void visitIncludes(IncludedFile &file) {
    open_.push_back(&file);
    bool isLeading = true;
    for (const IncludeEdge &edge : graph_.read(file).includes) {
      if (isOver())
        break;
      isLeading &= edge.file && edge.certainty == Certainty::Leading;
      if (isLeading)
        visit(edge);
      else if (edge.file)
        pass(*edge.file, edge.certainty);
    }
    open_.pop_back();
  }

  void visit(const IncludeEdge &edge) {
    IncludedFile &file = *edge.file;
    // A header that includes its own includer means something else when it stands alone.
    if (const auto includer = llvm::find(open_, &file); includer != open_.end()) {
      cycleDepth_ = std::min<size_t>(cycleDepth_, includer - open_.begin());
      return;
    }
    const auto known = reached_.find(&file.entry.getFileEntry());
    const bool isNew = known == reached_.end();
    if (!isNew && known->second != Certainty::Conditional && file.isGuarded)
      return;
    List before = list_;
    // Under Microsoft's rules, a header's includes search the directories of all its includers.
    if (isNew && !graph_.language().MSVCCompat)
      visitIncludes(file);
    if (isOver())
      return;
    pass(file, Certainty::Leading);
    if (open_.size() <= cycleDepth_)
      cycleDepth_ = noCycle;
    list_ = {.text = before.text + edge.directive,
             .firstLook = std::max(before.firstLook, edge.firstLook),
             .canBeWritten = before.canBeWritten && !edge.directive.empty()};
    if (list_.canBeWritten && cycleDepth_ == noCycle)
      stop();
  }

  /// Takes in a file and all that it includes, with no stop on the way.
  void pass(IncludedFile &file, Certainty certainty) {
    const bool isSure = certainty != Certainty::Conditional;
    const auto [known, isNew] = reached_.try_emplace(&file.entry.getFileEntry(), certainty);
    if (!isNew && !(isSure && known->second == Certainty::Conditional))
      return;
    known->second = certainty;
    if (isNew) {
      heft_.bytes += file.entry.getSize();
      heft_.stamp += stampOf(file.entry);
      systemFiles_ += file.isSystem;
    }
    for (const IncludeEdge &edge : graph_.read(file).includes)
      if (edge.file)
        pass(*edge.file, std::min(certainty, edge.certainty));
  }

  void stop() {
    hasStrayed_ |= wanted_ && !wanted_->contains(list_.text);
    if (!hasStrayed_ && stops_.size() < mostStops)
      stops_.push_back(
          {{.text = list_.text, .firstLook = list_.firstLook, .heft = heft_}, systemFiles_});
  }

  IncludeGraph &graph_;
  const llvm::StringSet<> *wanted_;
  List list_;
  std::vector<const IncludedFile *> open_;
  /// No stop is made until the open file at this depth has ended.
  size_t cycleDepth_ = noCycle;
  llvm::DenseMap<const clang::FileEntry *, Certainty> reached_;
  Heft heft_;
  size_t systemFiles_ = 0;
  std::vector<Stop> stops_;
  bool hasStrayed_ = false;
};

} // namespace

SharedPrefixes findSharedPrefixes(IncludeGraph &graph, IncludedFile &source) {
  return PrefixWalk(graph, nullptr).walk(source);
}

std::vector<Prefix> findCommonPrefixes(IncludeGraph &graph, IncludedFile &source,
                                       const llvm::StringSet<> &texts) {
  return PrefixWalk(graph, &texts).walk(source).prefixes;
}

} // namespace tenon::tool
