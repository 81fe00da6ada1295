// Pairing and comparing functions.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {
namespace {

using described::Function;

class FunctionIndex {
public:
  explicit FunctionIndex(const described::Description &all) : all_(all) {
    for (described::Id id = 0; id < all.functions.size(); ++id) {
      const Function &function = all.functions[id];
      for (const std::string &key : keysOf(function))
        byKey_.try_emplace(key, id);
    }
    byKey_.erase("");
  }

  std::optional<described::Id> find(const Function &function) const {
    for (const std::string &key : keysOf(function))
      if (const auto found = byKey_.find(key); found != byKey_.end())
        return found->second;
    return std::nullopt;
  }

  /// The method with which a superclass or a protocol answers the message.
  std::optional<described::Id> findInherited(const Function &message,
                                             const described::Record *owner) const {
    if (owner)
      for (const std::string &protocol : owner->protocols)
        if (const auto found = byKey_.find("<" + protocol + ">::" + message.signature.written);
            found != byKey_.end())
          return found->second;
    while (owner && !owner->bases.empty()) {
      owner = &all_.records[owner->bases.front().record];
      if (const auto found = byKey_.find(owner->name + "::" + message.signature.written);
          found != byKey_.end())
        return found->second;
    }
    return std::nullopt;
  }

private:
  /// The symbol comes first: it is what an old program looks for. Overloads may share one by a
  /// label.
  static std::array<std::string, 4> keysOf(const Function &function) {
    check(!function.entryPoints.empty(), "a described function has an entry point");
    const std::string &symbol = function.entryPoints.front().symbol;
    const std::string canonical = qualifiedText(function, TypeNames::Canonical);
    return {symbol + " " + canonical, symbol, canonical, qualifiedText(function)};
  }

  const described::Description &all_;
  llvm::StringMap<described::Id> byKey_;
};

/// The first of its symbols that old programs may link to, or nothing.
llvm::StringRef neededSymbolOf(const Comparer &comparer, const Function &was) {
  if (was.isUsed && comparer.oldLinkage.isProvided(was))
    for (const described::EntryPoint &entry : was.entryPoints)
      if (comparer.oldLinkage.isCalled(was, entry) && !comparer.oldLinkage.lacks(entry.symbol))
        return entry.symbol;
  return {};
}

void reportRemoved(Comparer &comparer, const Function &was) {
  if (was.kind == Function::Kind::Message) {
    comparer.aboutMissing(was).reports(
        !comparer.old.records[*was.record].isProtocol() || was.isPure, Rule::Symbol,
        "it was removed, and old programs may send it");
    return;
  }
  const llvm::StringRef symbol = neededSymbolOf(comparer, was);
  // Whether the library may still have an instantiation is a question about its template.
  if (symbol.empty() || was.isImplicitInstance)
    return;
  const Subject subject = comparer.aboutMissing(was);
  if (comparer.newLinkage.keepsUndeclared(symbol))
    subject.notes(Rule::Symbol, "it is no longer declared, but the library still exports it");
  else
    subject.withSymbol(symbol).breaks(Rule::Symbol,
                                      "it was removed, and old programs need " + symbol);
}

class FunctionComparer {
public:
  FunctionComparer(Comparer &comparer, const Function &was, const Function &is)
      : comparer_(comparer), was_(was), is_(is), subject_(comparer.report, was, &is),
        needed_(neededSymbolOf(comparer, was)) {}

  void compare() {
    const bool isSent = was_.kind == Function::Kind::Message;
    if (!was_.isUsed)
      return;
    if (comparer_.comparesUses())
      compareInlineCode();
    if (needed_.empty() && !was_.slot && !isSent)
      return;
    if (!was_.slot && isKeptBeside()) {
      subject_.notes(Rule::Symbol,
                     "it is declared differently, but the library still exports " + needed_);
      return;
    }
    compareEntryPoints();
    if (!needed_.empty())
      compareProviders();
    comparePromises();
  }

private:
  bool hasSymbol(llvm::StringRef symbol) const {
    return llvm::any_of(is_.entryPoints, [&](const auto &entry) { return entry.symbol == symbol; });
  }

  /// Whether the library keeps the old function beside the one that the headers now declare.
  bool isKeptBeside() const {
    if (!hasSymbol(needed_))
      return comparer_.newLinkage.keepsUndeclared(needed_);
    const llvm::StringRef version = comparer_.oldLinkage.detailOf(needed_, "@@");
    return !version.empty() && comparer_.newLinkage.has((needed_ + "@" + version).str()) &&
           comparer_.newLinkage.detailOf(needed_, "@@") != version;
  }

  bool isOverridable() const {
    if (!was_.record)
      return false;
    const described::Record &owner = comparer_.old.records[*was_.record];
    return was_.kind == Function::Kind::Message ||
           (was_.slot && !was_.isFinal && owner.uses.derivation);
  }

  Subject subject() const { return subject_.because(first_); }

  void compareEntryPoints() {
    for (const described::EntryPoint &was : was_.entryPoints) {
      const auto is =
          std::ranges::find(is_.entryPoints, was.variant, &described::EntryPoint::variant);
      // The variants of a constructor would repeat each other's findings.
      if (first_)
        return;
      const bool isLinked = !needed_.empty() && comparer_.oldLinkage.isCalled(was_, was);
      if (is == is_.entryPoints.end()) {
        if (isLinked)
          first_ = subject_.withSymbol(was.symbol)
                       .breaks(Rule::Symbol, "old programs need " + was.symbol + ", which is gone");
        continue;
      }
      compareCalls(was, *is);
      if (isLinked)
        keepFirst(first_, subject()
                              .withSymbol(was.symbol)
                              .expectSame(Rule::Symbol, "the symbol", was.symbol, is->symbol));
    }
  }

  void compareCalls(const described::EntryPoint &was, const described::EntryPoint &is) {
    if (was.call && is.call)
      first_ = comparer_.compareCalls(subject_.withSymbol(needed_), *was.call, *is.call,
                                      isOverridable() ? Callee::Either : Callee::Library);
    else if (was.call)
      first_ = subject_.breaks(Rule::Call, "its calls can no longer be compared: a type became "
                                           "incomplete, or the convention is unknown");
    else if (was_.isSelected && &was == &was_.entryPoints.front())
      subject_.notes(Rule::NotCompared, "its calls were not compared: a type is incomplete, or the "
                                        "convention is unknown");
    keepFirst(first_, subject().expectSame(Rule::Call, "the offset of 'this' in the object",
                                           was.thisOffset, is.thisOffset));
  }

  void compareProviders() {
    const Linkage &linkage = comparer_.newLinkage;
    const Subject about = subject().withSymbol(needed_);
    if (!was_.isImplicitInstance && is_.isImplicitInstance && linkage.isProvided(is_) &&
        comparer_.comparesUses() && !linkage.exports(needed_))
      about.breaks(
          Rule::Symbol,
          "it is no longer instantiated explicitly, so the library need not have its symbol");
    else if (linkage.isProvided(is_) || !linkage.isVisible(is_) || (was_.isInDll && !is_.isInDll))
      compareExports(comparer_, about.because(causeInClass()), was_, is_, needed_);
    else if (!linkage.exports(needed_))
      about.breaks(Rule::Symbol, llvm::Twine("it became ") + (is_.isPure ? "pure" : "inline") +
                                     ", so the library need not have its symbol");
  }

  Cause causeInClass() const {
    const auto found = comparer_.unexportedClasses.find(
        llvm::StringRef(was_.scope).drop_back(was_.scope.empty() ? 0 : 2));
    return found == comparer_.unexportedClasses.end() ? Cause() : found->second;
  }

  void comparePromises() {
    const auto promises = [](const Function &function, llvm::StringRef word) {
      return llvm::is_contained(function.promises, word) ||
             (word == "nothrow" && function.isNoexcept);
    };
    if (was_.isNoexcept && !is_.isNoexcept && !promises(is_, "nothrow"))
      subject().breaks(Rule::Promise, "it may now throw, and old programs are not ready to catch");
    if (!was_.isNoexcept && is_.isNoexcept && isOverridable())
      subject().breaks(Rule::Promise, "it became noexcept, and old programs' overrides may throw");
    if (!comparer_.comparesUses())
      return;
    if (was_.kind == Function::Kind::Message && was_.isPure && !is_.isPure)
      subject().breaks(Rule::Promise,
                       "it became optional, and old programs send it without asking");
    if (!was_.isFinal && is_.isFinal && isOverridable())
      subject().breaks(Rule::Promise, "it became final, and old programs may override it");
    if (was_.isFinal && !is_.isFinal && !comparer_.current.records[*is_.record].isFinal)
      subject().breaks(Rule::Promise, "it is no longer final, and old programs call it directly");
    const auto lost =
        llvm::find_if(was_.promises, [&](const auto &word) { return !promises(is_, word); });
    if (lost != was_.promises.end())
      subject().breaks(Rule::Promise, "it is no longer " + *lost + ", which old programs count on");
    for (const std::string &word : is_.demands)
      if (!llvm::is_contained(was_.demands, word))
        subject().breaks(Rule::Promise,
                         "it became " + word + ", which old programs do not allow for");
  }

  void compareInlineCode() {
    if (!was_.body.empty() && was_.body != is_.body && was_.isInline &&
        !hasTemplateArguments(was_.scope) && !was_.isImplicitInstance)
      subject_.notes(Rule::InlineCode,
                     is_.isInline ? "its inline code changed, and old programs keep theirs"
                                  : "it is no longer inline, and old programs keep their code");
    const std::optional<described::Call> &before = was_.entryPoints.front().call;
    const std::optional<described::Call> &after = is_.entryPoints.front().call;
    if (!before || !after)
      return;
    for (const auto [index, was, is] :
         llvm::enumerate(llvm::ArrayRef(before->arguments).take_front(after->arguments.size()),
                         llvm::ArrayRef(after->arguments).take_front(before->arguments.size())))
      if (!was.defaultValue.empty() && was.defaultValue != is.defaultValue)
        subject_.notes(Rule::Value,
                       "the default of " + argumentText(was, index) +
                           (is.defaultValue.empty() ? " is gone" : " is now " + is.defaultValue) +
                           ", and old programs pass " + was.defaultValue);
  }

  Comparer &comparer_;
  const Function &was_;
  const Function &is_;
  Subject subject_;
  llvm::StringRef needed_;
  Cause first_;
};

} // namespace

void pairFunctions(Comparer &comparer) {
  const FunctionIndex before(comparer.old);
  const FunctionIndex after(comparer.current);
  const auto oldRecords = indexByName(comparer.old.records);
  const auto newRecords = indexByName(comparer.current.records);
  llvm::StringMap<llvm::SmallVector<described::Id, 1>> added;
  for (described::Id id = 0; id < comparer.current.functions.size(); ++id) {
    const Function &is = comparer.current.functions[id];
    if (before.find(is))
      continue;
    added[is.name].push_back(id);
    // A class that declares a method again answers the messages that old programs sent it.
    if (is.kind == Function::Kind::Message)
      if (const auto was = before.findInherited(
              is, oldRecords.lookup(comparer.current.records[*is.record].name)))
        comparer.functionPairs.insert({*was, id});
  }
  for (described::Id id = 0; id < comparer.old.functions.size(); ++id) {
    const Function &was = comparer.old.functions[id];
    if (!was.isUsed)
      continue;
    std::optional<described::Id> is = after.find(was);
    if (!is && was.kind == Function::Kind::Message)
      is = after.findInherited(was, newRecords.lookup(comparer.old.records[*was.record].name));
    // A lone new overload is this function with other parameters.
    if (const auto overloads = added.find(was.name);
        !is && !was.isInline && !was.isImplicitInstance && overloads != added.end() &&
        overloads->second.size() == 1)
      is = overloads->second.front();
    if (is)
      comparer.functionPairs.insert({id, *is});
    else
      reportRemoved(comparer, was);
  }
}

void compareFunctions(Comparer &comparer, const Function &was, const Function &is) {
  FunctionComparer(comparer, was, is).compare();
}

} // namespace tenon::compare
