// What a comparison finds, and how findings are grouped by their causes.
#pragma once

#include "compare/wording.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"

namespace tenon::compare {

/// The kind of thing that changed.
enum class Rule : uint8_t {
  Layout,
  Table,
  Lifetime,
  Call,
  Symbol,
  Value,
  Promise,
  InlineCode,
  NotCompared,
};
Words wordsOf(Rule);

/// The index of a finding.
using Cause = std::optional<size_t>;

struct Finding {
  enum class Severity : uint8_t {
    Break,
    /// Old programs survive it, but it deserves a look.
    Note,
    /// No program can see it. It is kept only if it causes a break.
    Detail,
  };

  bool breaks() const { return severity == Severity::Break && !isAccepted; }

  Severity severity = Severity::Break;
  Rule rule = Rule::Layout;
  std::string subject;
  std::string message;
  /// The qualified name of what changed, such as a field of the subject.
  std::string name;
  std::string symbol;
  std::string file;
  unsigned line = 0;
  /// An earlier finding that has no cause itself.
  Cause cause;
  /// A suppression matches it.
  bool isAccepted = false;
};

class Report {
public:
  size_t add(Finding finding);

  std::vector<Finding> findings;

private:
  /// One change to a template shows in each of its instantiations.
  llvm::StringMap<size_t> firstOfTemplate_;
};

/// What findings are about. It is cheap to copy, and refers to the descriptions.
class Subject {
public:
  /// A finding is placed at the new declaration, if there is one.
  Subject(Report &report, const described::Declaration &was, const described::Declaration *is)
      : report_(&report), was_(&was), place_(is ? is : &was) {}
  Subject(Report &report, const described::Function &was, const described::Function *is)
      : Subject(report, static_cast<const described::Declaration &>(was), is) {
    function_ = &was;
  }

  Subject member(llvm::StringRef name, unsigned line) const;
  Subject withSymbol(llvm::StringRef symbol) const;
  /// Unless it `matters`, its findings are details.
  Subject onlyIf(bool matters) const;
  /// An earlier cause stays.
  Subject because(Cause cause) const;

  size_t breaks(Rule rule, const llvm::Twine &message) const;
  size_t notes(Rule rule, const llvm::Twine &message) const;
  /// Reports a change that matters only if it causes a break.
  size_t mentions(Rule rule, const llvm::Twine &message) const {
    return onlyIf(false).notes(rule, message);
  }
  size_t reports(bool isBreak, Rule rule, const llvm::Twine &message) const;
  /// Reports a break if the two differ.
  Cause expectSame(Rule rule, const llvm::Twine &what, llvm::StringRef before,
                   llvm::StringRef after) const;
  Cause expectSame(Rule rule, const llvm::Twine &what, uint64_t before, uint64_t after) const;

private:
  Report *report_;
  const described::Declaration *was_;
  const described::Declaration *place_;
  const described::Function *function_ = nullptr;
  llvm::StringRef member_;
  llvm::StringRef symbol_;
  unsigned line_ = 0;
  bool matters_ = true;
  Cause cause_;
};

/// Keeps the first cause that there is.
inline void keepFirst(Cause &first, Cause next) {
  first = first ? first : next;
}

/// Makes a break of each finding that causes one, unless it is accepted, and drops the details that
/// are left.
void settleCauses(std::vector<Finding> &findings);

} // namespace tenon::compare
