// The operands of `tenon abi`, described for each target and in each language that they may be in.
#include "tool/abi/sides.h"

#include "backend/target.h"
#include "compare/comparison.h"
#include "tool/abi/baseline.h"
#include "tool/abi/exports.h"
#include "tool/command/parser.h"
#include "tool/support/message.h"
#include "tool/support/process.h"

#include "clang/Options/Options.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace tenon::tool {
namespace {

/// What a source names, as far as that does not depend on the target.
struct OpenedSource {
  HeaderSet headers;
  /// The values for `-x`: one, or C and then C++.
  llvm::SmallVector<llvm::StringRef, 2> languages;
  std::vector<described::Description> baseline;
  std::vector<BuiltLibrary> libraries;
};

llvm::SmallVector<llvm::StringRef, 2> languagesOf(const AbiSource &source, const HeaderSet &set) {
  const CommandLine line = parseClangFlags(source.flags);
  const auto allEndIn = [&](std::initializer_list<llvm::StringRef> suffixes) {
    return llvm::all_of(set.headers, [&](const HeaderSet::Header &header) {
      return llvm::is_contained(suffixes, llvm::sys::path::extension(header.path));
    });
  };
  if (!source.database.empty() || line.flags.hasArg(clang::options::OPT_x) ||
      allEndIn({".c", ".m", ".mm"}))
    return {""};
  const llvm::StringRef c = set.hasObjectiveC ? "objective-c-header" : "c-header";
  const llvm::StringRef cxx = set.hasObjectiveC ? "objective-c++-header" : "c++-header";
  if (const llvm::StringRef standard = line.flags.getLastArgValue(clang::options::OPT_std_EQ);
      !standard.empty())
    return {standard.contains("++") ? cxx : c};
  if (allEndIn({".h"}))
    return {c, cxx};
  return {cxx};
}

llvm::Expected<OpenedSource> openSource(const AbiRequest &request, const AbiSource &source) {
  OpenedSource opened;
  for (const std::string &path : source.libraries)
    if (llvm::Error error = readBuiltLibrary(path).moveInto(opened.libraries.emplace_back()))
      return error;
  if (llvm::Error error = source.isBaseline()
                              ? readBaseline(source.path).moveInto(opened.baseline)
                              : findHeaders(source.path, request.excluded).moveInto(opened.headers))
    return error;
  if (!source.isBaseline())
    opened.languages = languagesOf(source, opened.headers);
  return opened;
}

/// The vendor makes no difference.
bool isSameTarget(llvm::StringRef left, llvm::StringRef right) {
  const llvm::Triple first(llvm::Triple::normalize(left));
  const llvm::Triple second(llvm::Triple::normalize(right));
  return first.getArch() == second.getArch() && first.getOS() == second.getOS() &&
         (first.getEnvironment() == second.getEnvironment() || !first.hasEnvironment() ||
          !second.hasEnvironment());
}

bool selectsAnything(const described::Description &all) {
  const auto any = [](const auto &list) {
    return llvm::any_of(list, std::mem_fn(&described::Declaration::isSelected));
  };
  return any(all.records) || any(all.functions) || any(all.variables) || any(all.enums) ||
         any(all.aliases) || any(all.constants) || any(all.templates);
}

/// Why the description of the first source does not answer the request, or nothing.
std::string shortcomingOf(const AbiRequest &request, const described::Description &description) {
  const std::string &file = request.sources.front().path;
  if (!description.missing.empty())
    return "'" + description.missing.front() + "' is not a class that " + file +
           " defines, or a function that it declares";
  // A comparison of nothing would always pass.
  if (request.verb == Verb::Diff && !selectsAnything(description))
    return file + " declares nothing itself; choose among its includes with --from or --all";
  return {};
}

void addExports(described::Description &all, llvm::ArrayRef<BuiltLibrary> libraries) {
  std::vector<std::string> exports;
  bool isBuilt = false;
  for (const BuiltLibrary &library : libraries)
    if (library.isFor(all.target)) {
      isBuilt = true;
      llvm::append_range(exports, library.exports);
    }
  llvm::sort(exports);
  exports.erase(llvm::unique(exports), exports.end());
  if (isBuilt)
    all.exports = std::move(exports);
  for (described::Description &other : all.alternatives)
    addExports(other, libraries);
}

class SideReader {
public:
  explicit SideReader(const AbiRequest &request) : request_(request) {}

  llvm::Error open() {
    for (const AbiSource &source : request_.sources)
      if (llvm::Error error = openSource(request_, source).moveInto(sources_.emplace_back()))
        return error;
    targets_ = request_.targets;
    for (const OpenedSource &source : sources_)
      if (targets_.empty() && (&source == &sources_.front() || request_.againstTarget.empty()))
        for (const described::Description &each : source.baseline)
          targets_.push_back(each.target);
    if (targets_.empty())
      targets_.emplace_back();
    return llvm::Error::success();
  }

  std::optional<std::vector<std::vector<Side>>> read() {
    parseAll();
    std::vector<std::vector<Side>> all(targets_.size());
    llvm::MutableArrayRef<HeaderReading> readings = readings_;
    for (const auto [target, sides] : llvm::zip(targets_, all))
      for (size_t index = 0; index < sources_.size(); ++index) {
        const size_t count = sources_[index].languages.size();
        std::optional<Side> side = count == 0 ? sideOfBaseline(index, targetOf(index, target))
                                              : sideOfHeaders(index, readings.take_front(count));
        if (!side)
          return std::nullopt;
        readings = readings.drop_front(count);
        sides.push_back(std::move(*side));
      }
    for (const auto [index, source] : llvm::enumerate(sources_))
      for (const BuiltLibrary &library : source.libraries)
        if (llvm::none_of(all, [&](const std::vector<Side> &sides) {
              return library.isFor(sides[index].description.target);
            })) {
          reportError(library.path + " is built for another target than " +
                      all.front()[index].description.target + ": name that with --target");
          return std::nullopt;
        }
    return all;
  }

private:
  llvm::StringRef targetOf(size_t source, llvm::StringRef target) const {
    return source == 1 && !request_.againstTarget.empty() ? request_.againstTarget : target;
  }

  void parseAll() {
    std::vector<HeaderJob> jobs;
    for (const std::string &target : targets_)
      for (const auto [index, source] : llvm::enumerate(sources_))
        for (const auto [rank, language] : llvm::enumerate(source.languages))
          jobs.push_back({request_.sources[index], source.headers, request_.selection,
                          targetOf(index, target), language, rank + 1 < source.languages.size()});
    readings_.resize(jobs.size());
    // The parser needs the assembler for Microsoft's __asm blocks, which only x86 has.
    if (request_.selection.revision >= described::Revision::Uses)
      backend::registerTarget(llvm::Triple("x86_64-pc-windows-msvc"));
    if (jobs.size() == 1)
      readings_.front() = readHeaders(jobs.front());
    else
      runInParallel(jobs.size(), llvm::hardware_concurrency().compute_thread_count(),
                    [&](size_t index) { readings_[index] = readHeaders(jobs[index]); });
  }

  std::optional<Side> sideOfBaseline(size_t index, llvm::StringRef target) {
    const std::string &path = request_.sources[index].path;
    const std::vector<described::Description> &saved = sources_[index].baseline;
    const auto found = llvm::find_if(saved, [&](const described::Description &each) {
      return target.empty() || isSameTarget(each.target, target);
    });
    if (found == saved.end()) {
      reportError(path + " has no description for " + target + ", but one for " +
                  saved.front().target);
      return std::nullopt;
    }
    if (index == 0 && !selectsAnything(*found)) {
      reportError(path + " declares nothing itself");
      return std::nullopt;
    }
    Side side{*found, {}, {}};
    addExports(side.description, sources_[index].libraries);
    return withNamedLanguage(std::move(side), request_.sources[index]);
  }

  /// `-x` chooses among a baseline's languages too.
  static std::optional<Side> withNamedLanguage(Side side, const AbiSource &source) {
    const CommandLine line = parseClangFlags(source.flags);
    const llvm::StringRef named = line.flags.getLastArgValue(
        line.flags.hasArg(clang::options::OPT_x) ? clang::options::OPT_x
                                                 : clang::options::OPT_std_EQ);
    if (named.empty())
      return side;
    const described::Description *chosen = side.in(named.contains("++"));
    if (!chosen) {
      reportError(source.path + " was saved in another language than " + named +
                  ": save it with the same -x");
      return std::nullopt;
    }
    if (chosen != &side.description) {
      described::Description other = std::move(side.description.alternatives.front());
      side.description = std::move(other);
    }
    side.description.alternatives.clear();
    return side;
  }

  std::optional<Side> sideOfHeaders(size_t index, llvm::MutableArrayRef<HeaderReading> readings) {
    Side side;
    std::vector<described::Description> valid;
    for (HeaderReading &reading : readings) {
      if (const std::string shortcoming = index == 0 && reading.description
                                              ? shortcomingOf(request_, *reading.description)
                                              : "";
          !shortcoming.empty())
        reading = {std::nullopt, "tenon: error: " + shortcoming + "\n", {}};
      if (!reading.description) {
        side.refusals[&reading == &readings.back()] = reading.messages;
        continue;
      }
      addExports(*reading.description, sources_[index].libraries);
      valid.push_back(std::move(*reading.description));
      llvm::append_range(side.files, reading.files);
    }
    if (valid.empty()) {
      llvm::errs() << readings.back().messages;
      return std::nullopt;
    }
    if (valid.size() == 2)
      chooseLanguage(valid, sources_[index].headers);
    side.description = std::move(valid.front());
    if (valid.size() == 2 && request_.selection.revision >= described::Revision::Uses)
      side.description.alternatives.push_back(std::move(valid.back()));
    return side;
  }

  /// `valid` has C and then C++. The likelier is put first, and one that facts rule out is dropped.
  static void chooseLanguage(std::vector<described::Description> &valid, const HeaderSet &headers) {
    const auto misfits = [](const described::Description &all) {
      return std::pair(all.unreadHeaders.size(), compare::findUnexported(all).size());
    };
    const auto asC = misfits(valid.front());
    const auto asCxx = misfits(valid.back());
    if (headers.mentionsCxx || asCxx < asC)
      std::swap(valid.front(), valid.back());
    if (!headers.mentionsCxx && asC != asCxx)
      valid.pop_back();
  }

  const AbiRequest &request_;
  std::vector<OpenedSource> sources_;
  std::vector<std::string> targets_;
  /// By target, then by source, then by language.
  std::vector<HeaderReading> readings_;
};

} // namespace

const described::Description *Side::in(bool isCxx) const {
  if (description.isCxx == isCxx)
    return &description;
  return description.alternatives.empty() ? nullptr : &description.alternatives.front();
}

std::optional<std::vector<std::vector<Side>>> readSides(const AbiRequest &request) {
  SideReader reader(request);
  if (llvm::Error error = reader.open()) {
    reportError(llvm::toString(std::move(error)));
    return std::nullopt;
  }
  return reader.read();
}

} // namespace tenon::tool
