// Which symbols programs need from a library, and which the library has.
#include "compare/symbols.h"

#include "compare/comparison.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {

using FunctionKind = described::Function::Kind;

Linkage::Linkage(const described::Description &all) : all_(all) {
  const auto scan = [&](const auto &list) {
    for (const auto &each : list) {
      exportsAnything_ |= each.isSelected && !each.isInline && !each.isHidden;
      marksExports |= each.isMarkedForExport && !each.isInline;
    }
  };
  scan(all.functions);
  scan(all.variables);
  if (!all.exports)
    return;
  for (const described::Function &function : all.functions)
    declared_.insert(function.entryPoints.front().symbol);
  for (const described::Variable &variable : all.variables)
    declared_.insert(variable.symbol);
}

bool Linkage::isProvided(const described::Function &function) const {
  // A DLL exports the inline functions that it marks, and programs import them.
  return function.kind != FunctionKind::Message && isVisible(function) &&
         (!function.isInline || function.isInDll) &&
         (!function.isPure || function.kind == FunctionKind::Destructor);
}

bool Linkage::isProvided(const described::Variable &variable) const {
  return !variable.isInline && isVisible(variable);
}

bool Linkage::isCalled(const described::Function &function,
                       const described::EntryPoint &entry) const {
  // A derived class has a deleting destructor of its own, and Microsoft's compiler writes the
  // complete one where it is called.
  if (entry.variant == "deleting")
    return false;
  if (entry.variant != "complete" || function.entryPoints.size() == 1)
    return true;
  return !all_.isMicrosoft && !(function.record && all_.records[*function.record].isAbstract);
}

bool Linkage::has(llvm::StringRef entry) const {
  return all_.exports && llvm::binary_search(*all_.exports, entry);
}

bool Linkage::isLinkable(llvm::StringRef symbol) const {
  // A 32-bit DLL exports a C function without the underscore of its symbol.
  return has(symbol) || (llvm::StringRef(all_.target).starts_with("i") &&
                         symbol.consume_front("_") && has(symbol));
}

llvm::ArrayRef<std::string> Linkage::entriesFrom(const std::string &prefix) const {
  if (!all_.exports || all_.isMicrosoft)
    return {};
  return llvm::ArrayRef(*all_.exports)
      .drop_front(llvm::lower_bound(*all_.exports, prefix) - all_.exports->begin())
      .take_while([&](const std::string &each) { return each.starts_with(prefix); });
}

std::vector<std::string> Linkage::versionsOf(llvm::StringRef symbol) const {
  std::vector<std::string> versions;
  llvm::copy_if(entriesFrom(symbol.str() + "@"), std::back_inserter(versions),
                [](llvm::StringRef each) { return !each.contains("@@"); });
  return versions;
}

llvm::StringRef Linkage::detailOf(llvm::StringRef symbol, llvm::StringRef separator) const {
  const std::string prefix = (symbol + separator).str();
  const llvm::ArrayRef<std::string> entries = entriesFrom(prefix);
  return entries.empty() ? "" : llvm::StringRef(entries.front()).drop_front(prefix.size());
}

void Linkage::forEachNeeded(
    llvm::function_ref<void(const described::Declaration &, const described::Function *,
                            const std::string &)>
        visit) const {
  for (const described::Function &function : all_.functions)
    // The DLL's own build may leave out an inline function that it never needed.
    if (function.isUsed && isProvided(function) && function.body.empty())
      for (const described::EntryPoint &entry : function.entryPoints)
        if (isCalled(function, entry))
          visit(function, &function, entry.symbol);
  for (const described::Variable &variable : all_.variables)
    if (variable.isUsed && isProvided(variable))
      visit(variable, nullptr, variable.symbol);
  for (const described::Record &record : all_.records)
    if (record.isUsed && isVisible(record))
      for (const std::string &symbol : record.symbols)
        visit(record, nullptr, symbol);
}

std::vector<Finding> findUnexported(const described::Description &all) {
  if (!all.exports)
    return {};
  Report report;
  const Linkage linkage(all);
  const described::Declaration *previous = nullptr;
  linkage.forEachNeeded([&](const described::Declaration &declaration,
                            const described::Function *function, const std::string &symbol) {
    if (linkage.isLinkable(symbol) || std::exchange(previous, &declaration) == &declaration)
      return;
    const Subject subject =
        function ? Subject(report, *function, nullptr) : Subject(report, declaration, nullptr);
    subject.withSymbol(symbol).breaks(Rule::Symbol, "the library does not export " + symbol);
  });
  return std::move(report.findings);
}

} // namespace tenon::compare
