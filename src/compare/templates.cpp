// Comparing templates, for the sake of instantiations that only the library has.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"

namespace tenon::compare {
namespace {

using described::Template;

/// Only the built libraries say which instantiations there are.
void compareExportedInstances(Comparer &comparer) {
  if (!comparer.old.exports || !comparer.current.exports)
    return;
  std::vector<const Template *> inLibrary;
  for (const Template &each : comparer.old.templates)
    if (each.isUsed && each.isInLibrary && !each.isClass)
      inLibrary.push_back(&each);
  if (inLibrary.empty())
    return;
  llvm::DenseMap<const Template *, Cause> firsts;
  for (const std::string &symbol : *comparer.old.exports) {
    if (comparer.newLinkage.exports(symbol))
      continue;
    const std::string readable = llvm::demangle(symbol);
    if (!hasTemplateArguments(readable))
      continue;
    const std::string bare = " " + withoutTemplateArguments(readable);
    const auto pattern = llvm::find_if(inLibrary, [&](const Template *each) {
      return llvm::StringRef(bare).contains(" " + each->name + "(") ||
             llvm::StringRef(bare).ends_with(" " + each->name);
    });
    if (pattern != inLibrary.end())
      keepFirst(
          firsts[*pattern],
          Subject(comparer.report, **pattern, nullptr)
              .withSymbol(symbol)
              .because(firsts[*pattern])
              .breaks(Rule::Symbol, "the library no longer has the instantiation " + readable));
  }
}

void compareTemplate(const Subject &subject, const Template &was, const Template &is) {
  if (was.isClass && was.contents != is.contents)
    subject.reports(
        was.isInLibrary, was.isInLibrary ? Rule::Layout : Rule::InlineCode,
        was.isInLibrary
            ? "its bases, fields, constants or virtual methods changed, in the library's "
              "instantiations too"
            : "its bases, fields, constants or virtual methods changed, and old programs "
              "keep theirs");
  else if (!was.isClass && was.isInLibrary && !is.isInLibrary)
    subject.breaks(Rule::Symbol, "the headers now define it, so the library need not have its "
                                 "instantiations");
  else if (!was.isClass && was.contents != is.contents)
    subject.notes(Rule::InlineCode,
                  "its code or default arguments changed, and old programs keep theirs");
}

} // namespace

void compareTemplates(Comparer &comparer) {
  const auto keyOf = [](const Template &each) { return each.name + " " + each.signature; };
  // Several may have one key, such as conversions. Those are paired in order.
  llvm::StringMap<std::deque<const Template *>> after;
  llvm::StringSet<> before;
  for (const Template &was : comparer.old.templates)
    before.insert(keyOf(was));
  llvm::StringMap<const Template *> addedByName;
  for (const Template &is : comparer.current.templates) {
    after[keyOf(is)].push_back(&is);
    if (!before.contains(keyOf(is)))
      addedByName.try_emplace(is.name, &is);
  }
  for (const Template &was : comparer.old.templates) {
    std::deque<const Template *> &namesakes = after[keyOf(was)];
    const Template *is = namesakes.empty() ? nullptr : namesakes.front();
    if (namesakes.size() > 1)
      namesakes.pop_front();
    if (!was.isUsed)
      continue;
    const Template *changed = addedByName.lookup(was.name);
    const Subject subject(comparer.report, was, is ? is : changed);
    // The built libraries are compared instead, if both are named.
    const bool isNeeded = was.isInLibrary && !(comparer.old.exports && comparer.current.exports);
    if (is && (was.isClass || isNeeded || !was.isInLibrary))
      compareTemplate(subject, was, *is);
    else if (isNeeded && changed)
      subject.breaks(Rule::Symbol,
                     "'" + was.spelling + "' became '" + changed->spelling +
                         "', which renames the instantiations that only the library has");
    else if (!is && changed && was.isSelected)
      subject.notes(Rule::InlineCode, "'" + was.spelling + "' became '" + changed->spelling + "'");
    else if (isNeeded && !was.isClass)
      comparer.aboutMissing(was).breaks(
          Rule::Symbol,
          "'" + was.spelling + "' was removed, and old programs need the library's instantiations");
  }
  compareExportedInstances(comparer);
}

} // namespace tenon::compare
