// Comparing types and calls.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::compare {
namespace {

using TypeKind = described::Type::Kind;

/// Kinds that differ only in the source are one here.
TypeKind representationOf(TypeKind kind) {
  if (kind == TypeKind::Enum)
    return TypeKind::Integer;
  return kind == TypeKind::Reference ? TypeKind::Pointer : kind;
}

/// Without its qualifiers and its keyword.
llvm::StringRef tagNameOf(const described::Type &type) {
  llvm::StringRef name = type.name;
  for (const llvm::StringRef word : {"const ", "volatile ", "struct ", "class ", "union ", "enum "})
    name.consume_front(word);
  return name;
}

std::string argumentText(const described::Argument &argument, size_t index) {
  if (argument.role == described::Argument::Role::Result)
    return "the result";
  return "argument " + (argument.name.empty() ? std::to_string(index + 1) : argument.name);
}

/// Whether it points to something that may be written to. Nothing if it points to no object.
std::optional<bool> pointsToWritable(const described::Description &all, described::Id id) {
  const described::Type &type = all.types[id];
  if (representationOf(type.kind) != TypeKind::Pointer || !type.element ||
      all.types[*type.element].kind == TypeKind::Function)
    return std::nullopt;
  return !all.types[*type.element].isConst;
}

class CallComparer {
public:
  CallComparer(Comparer &comparer, const Subject &subject, Callee callee)
      : comparer_(comparer), subject_(subject), callee_(callee) {}

  Cause compare(const described::Call &before, const described::Call &after) {
    note(subject().expectSame(Rule::Call, "the calling convention", wordFor(before.convention),
                              wordFor(after.convention)));
    if (before.isVariadic != after.isVariadic)
      note(subject().breaks(Rule::Call,
                            after.isVariadic ? "it became variadic" : "it is no longer variadic"));
    if (!isHarmlessNewResult(before.result, after.result))
      compareArguments(before.result, after.result, 0);
    if (note(subject().expectSame(Rule::Call, "the number of arguments", before.arguments.size(),
                                  after.arguments.size())))
      return first_;
    for (const auto [index, was, is] : llvm::enumerate(before.arguments, after.arguments))
      compareArguments(was, is, index);
    compareOrder(before, after);
    return first_;
  }

private:
  Subject subject() const { return subject_.because(first_); }

  bool note(Cause cause) {
    keepFirst(first_, cause);
    return cause.has_value();
  }

  /// A caller does not mind what is left in a register that calls may change.
  bool isHarmlessNewResult(const described::Argument &was, const described::Argument &is) const {
    return callee_ == Callee::Library && comparer_.old.types[was.type.id].kind == TypeKind::Void &&
           is.passing == described::Argument::Passing::Value &&
           llvm::none_of(is.pieces, [](const described::Piece &piece) {
             return piece.location.starts_with("st");
           });
  }

  void compareArguments(const described::Argument &was, const described::Argument &is,
                        size_t index) {
    const std::string what = argumentText(was, index);
    const bool isThis = was.role == described::Argument::Role::This;
    if (!isThis && !note(comparer_.compareUses(subject(), Rule::Call, what, was.type, is.type)))
      compareWriting(was, is, what);
    const std::string before = travelText(was);
    if (const std::string after = travelText(is); before != after)
      note(subject()
               .because(comparer_.compareHeld(was.type.id, is.type.id))
               .expectSame(Rule::Call, "the place of " + what, before, after));
  }

  void compareWriting(const described::Argument &was, const described::Argument &is,
                      const std::string &what) {
    const std::optional<bool> before = pointsToWritable(comparer_.old, was.type.id);
    const std::optional<bool> after = pointsToWritable(comparer_.current, is.type.id);
    if (!before || !after || before == after)
      return;
    const bool isResult = was.role == described::Argument::Role::Result;
    const bool goesToLibrary =
        callee_ == Callee::Either || isResult == (callee_ == Callee::Program);
    const bool goesToProgram = callee_ == Callee::Either || !goesToLibrary;
    if (*after && goesToLibrary)
      note(subject().breaks(Rule::Promise,
                            what + " no longer points to const, so the library may write there"));
    else if (!*after && goesToProgram)
      note(subject().breaks(Rule::Promise,
                            what + " now points to const, and old programs may write there"));
  }

  /// Parameters of one type that change places leave no trace but in their names.
  void compareOrder(const described::Call &before, const described::Call &after) {
    const auto has = [](const described::Call &call, const std::string &name) {
      return !name.empty() && std::ranges::find(call.arguments, name, &described::Argument::name) !=
                                  call.arguments.end();
    };
    for (const auto [was, is] : llvm::zip(before.arguments, after.arguments))
      if (!first_ && was.name != is.name && has(after, was.name) && has(before, is.name))
        note(subject().breaks(Rule::Call,
                              "argument " + is.name + " is now where " + was.name + " was"));
  }

  Comparer &comparer_;
  const Subject &subject_;
  Callee callee_;
  Cause first_;
};

} // namespace

bool isNamed(const described::Declaration &declaration) {
  const llvm::StringRef name = declaration.name;
  return !name.contains("(unnamed") && !name.contains("(lambda") &&
         !name.contains("(anonymous struct") && !name.contains("(anonymous union") &&
         !name.contains("(anonymous class");
}

Comparer::Comparer(const described::Description &old, const described::Description &current)
    : old(old), current(current), oldLinkage(old), newLinkage(current) {
  for (const described::Type &type : current.types)
    if (type.kind == TypeKind::Record || type.kind == TypeKind::Enum)
      newTags_.insert(tagNameOf(type));
  for (const described::Record &record : current.records)
    newTags_.insert(record.name);
}

bool Comparer::areAlike(described::Id before, described::Id after) {
  check(before < old.types.size() && after < current.types.size(),
        "each type belongs to its own description");
  // A record may hold a pointer to a function that takes the record.
  if (const auto [known, isNew] = alike_.try_emplace({before, after}, true); !isNew)
    return known->second;
  const bool answer = findAlike(old.types[before], current.types[after]);
  alike_[{before, after}] = answer;
  return answer;
}

bool Comparer::findAlike(const described::Type &was, const described::Type &is) {
  if (representationOf(was.kind) != representationOf(is.kind))
    return false;
  if (was.kind == is.kind && (was.kind == TypeKind::Record || was.kind == TypeKind::Enum)) {
    if (!areTagsAlike(was, is))
      return false;
    if (was.kind == TypeKind::Record)
      return true;
  }
  if (was.isUnknown || is.isUnknown)
    return was.name == is.name;
  if (was.kind == TypeKind::Function)
    return areCallbacksAlike(was, is);
  if (was.kind == TypeKind::DataMemberPointer || was.kind == TypeKind::MethodPointer)
    if (crossesAbis() || was.size != is.size)
      return false;
  if (!was.element || !is.element)
    // The ABI picks an enumeration's sign, and its enumerators are compared by value.
    return was.size == is.size && was.format == is.format && was.bits == is.bits &&
           (was.isSigned == is.isSigned || was.kind == TypeKind::Enum || is.kind == TypeKind::Enum);
  if (old.types[*was.element].kind == TypeKind::Void ||
      current.types[*is.element].kind == TypeKind::Void)
    return was.size == is.size;
  return areAlike(*was.element, *is.element) && was.count == is.count;
}

bool Comparer::areTagsAlike(const described::Type &was, const described::Type &is) {
  const llvm::StringRef name = tagNameOf(was);
  if ((old.hasStandInLibrary || current.hasStandInLibrary) && was.kind == TypeKind::Record &&
      name.starts_with("std::") && standInType.empty())
    standInType = name;
  // A type that is still there has not been renamed: another has taken its place.
  if (name != tagNameOf(is) && !name.contains('(') && newTags_.contains(name))
    return false;
  if (comparesUses() && !was.templateName.empty()) {
    const bool isOwn = was.definition && is.definition &&
                       (was.kind == TypeKind::Enum || !old.records[*was.definition].isForeign);
    // Where the layouts are not there to compare, or are another library's, the arguments decide.
    bool isSame = was.templateName == is.templateName &&
                  was.templateArguments.size() == is.templateArguments.size();
    if (isSame)
      for (const auto [before, after] : llvm::zip(was.templateArguments, is.templateArguments))
        isSame &= areAlike(before, after);
    if (!isSame && !isOwn)
      return false;
  }
  if (was.definition && is.definition)
    (was.kind == TypeKind::Enum ? enumPairs : recordPairs)
        .insert({*was.definition, *is.definition});
  // A template may just not be instantiated any more.
  else if (was.definition && was.kind == TypeKind::Record && (!name.contains('<') || is.isUnknown))
    opaqueRecords.insert(*was.definition);
  return true;
}

bool Comparer::areCallbacksAlike(const described::Type &was, const described::Type &is) {
  if (comparesUses() && was.promises != is.promises)
    return false;
  if (!was.call || !is.call)
    return was.name == is.name;
  // The difference is reported where the type is used, so these findings are mere details.
  const described::Declaration nobody;
  return !compareCalls(Subject(report, nobody, nullptr).onlyIf(false), *was.call, *is.call,
                       Callee::Program);
}

Cause Comparer::aliasBehind(llvm::StringRef spelling) const {
  const auto isOfWord = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  while (!(spelling = spelling.drop_until(isOfWord)).empty()) {
    const llvm::StringRef word = spelling.take_while(isOfWord);
    if (const auto found = changedAliases.find(word); found != changedAliases.end())
      return found->second;
    spelling = spelling.drop_front(word.size());
  }
  return std::nullopt;
}

Cause Comparer::compareUses(const Subject &about, Rule rule, const llvm::Twine &what,
                            const described::TypeUse &before, const described::TypeUse &after) {
  if (areAlike(before.id, after.id))
    return std::nullopt;
  const described::Type &was = old.types[before.id];
  const described::Type &is = current.types[after.id];
  if (before.spelling != after.spelling)
    return about.expectSame(rule, "the type of " + what, before.spelling, after.spelling);
  const Subject subject = about.because(aliasBehind(before.spelling));
  if (was.name != is.name)
    return subject.expectSame(rule, "the type of " + what, was.name, is.name);
  if (was.size != is.size)
    return subject.expectSame(rule, "the size of " + what + " (" + was.name + ")", was.size,
                              is.size);
  return subject.breaks(rule,
                        "the type of " + what + " (" + was.name + ") is represented differently");
}

Cause Comparer::compareCalls(const Subject &subject, const described::Call &before,
                             const described::Call &after, Callee callee) {
  return CallComparer(*this, subject, callee).compare(before, after);
}

Cause Comparer::compareHeld(described::Id before, described::Id after) {
  const described::Type &was = old.types[before];
  const described::Type &is = current.types[after];
  if (was.kind != is.kind)
    return std::nullopt;
  if ((was.kind == TypeKind::Array || was.kind == TypeKind::Atomic) && was.element && is.element)
    return compareHeld(*was.element, *is.element);
  if (was.kind != TypeKind::Record || !was.definition || !is.definition || !areAlike(before, after))
    return std::nullopt;
  return compareRecords({*was.definition, *is.definition});
}

Cause Comparer::compareRecords(Pair pair) {
  if (const auto [known, isNew] = recordCauses_.try_emplace(pair); !isNew)
    return known->second;
  recordPairs.insert(pair);
  const described::Record &before = old.records[pair.first];
  const described::Record &after = current.records[pair.second];
  const Subject subject = Subject(report, before, &after).onlyIf(before.isUsed);
  Cause cause = compareLayouts(*this, subject, before, after);
  keepFirst(cause, compareLifetimes(*this, subject.because(cause), before, after));
  const Cause ofTables = compareTables(*this, subject, pair, cause);
  tableCauses[pair] = ofTables;
  compareInterfaces(*this, subject, before, after);
  recordCauses_[pair] = cause;
  return cause;
}

} // namespace tenon::compare
