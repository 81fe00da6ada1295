// Comparing what is marked for export, and what the built libraries export.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {

Cause compareExports(Comparer &comparer, const Subject &about, const described::Declaration &was,
                     const described::Declaration &is, llvm::StringRef needed) {
  // The built library, where it is named, has the last word.
  const bool matters = !needed.empty() && !comparer.current.exports;
  const Subject subject = about.withSymbol(needed);
  if (!was.isHidden && is.isHidden && matters)
    return subject.breaks(Rule::Symbol, "it became hidden, so the library does not export it");
  if (!comparer.comparesUses() || comparer.old.target != comparer.current.target)
    return std::nullopt;
  if (was.isInDll && !is.isInDll && !comparer.current.exports)
    return subject.breaks(Rule::Symbol,
                          "it lost its dllexport or dllimport, so the DLL need not export it");
  const auto lost = llvm::find_if(
      was.marks, [&](const std::string &mark) { return !llvm::is_contained(is.marks, mark); });
  const std::string mark = lost == was.marks.end() ? "its export attribute" : *lost;
  if (was.isMarkedForExport && !is.isMarkedForExport) {
    // A library that marks nothing any more exports all.
    const bool isBreak = matters && comparer.newLinkage.marksExports;
    return subject.reports(isBreak, Rule::Symbol,
                           "it lost " + mark +
                               (isBreak ? ", so the library need not export it" : ""));
  }
  if (!was.isHidden && is.isHidden)
    subject.notes(Rule::Symbol, "it became hidden");
  else if (lost != was.marks.end() && !is.isMarkedForExport)
    subject.notes(Rule::Symbol,
                  "it lost the macro " + mark +
                      ", which stands for nothing here but may export it in the library's build");
  return std::nullopt;
}

void compareWithLibrary(Comparer &comparer) {
  if (!comparer.current.exports)
    return;
  llvm::StringSet<> known;
  llvm::StringSet<> brokenNames;
  for (const Finding &finding : comparer.report.findings)
    if (finding.breaks() && finding.rule == Rule::Symbol)
      brokenNames.insert(finding.subject);
  comparer.oldLinkage.forEachNeeded([&](const described::Declaration &was,
                                        const described::Function *function,
                                        const std::string &symbol) {
    known.insert(symbol);
    if (comparer.oldLinkage.lacks(symbol))
      return;
    llvm::StringRef missing = comparer.newLinkage.lacks(symbol) ? llvm::StringRef(symbol) : "";
    for (const std::string &version : comparer.oldLinkage.versionsOf(symbol))
      if (missing.empty() && !comparer.newLinkage.has(version))
        missing = version;
    if (!missing.empty() &&
        brokenNames.insert(function ? qualifiedText(*function) : was.name).second)
      (function ? Subject(comparer.report, *function, nullptr)
                : Subject(comparer.report, was, nullptr))
          .withSymbol(symbol)
          .breaks(Rule::Symbol,
                  "old programs need " + missing + ", which the library does not export");
  });
  for (Finding &finding : findUnexported(comparer.current))
    if (!known.contains(finding.symbol)) {
      finding.severity = Finding::Severity::Note;
      finding.cause.reset();
      comparer.report.add(std::move(finding));
    }
}

} // namespace tenon::compare
