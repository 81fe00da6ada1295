// Comparing types.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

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

/// Whether pointers to the two are the same to a program: one is `void` and the other no pointer,
/// or both are characters.
bool takesAnyBytes(const described::Type &was, const described::Type &is) {
  if (was.kind == TypeKind::Void || is.kind == TypeKind::Void)
    return was.kind != TypeKind::Pointer && is.kind != TypeKind::Pointer;
  return was.kind == TypeKind::Integer && is.kind == TypeKind::Integer && was.bits == 8 &&
         is.bits == 8;
}

} // namespace

bool isNamed(const described::Declaration &declaration) {
  const llvm::StringRef name = declaration.name;
  return !name.contains("()::") && !name.contains("(unnamed") && !name.contains("(lambda") &&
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
  const auto addTail = [&](const auto &list, size_t selected) {
    for (const described::Declaration &each : llvm::drop_begin(list, selected))
      merelyIncluded_.insert(&each);
  };
  addTail(old.records, old.selectedPart.records);
  addTail(old.functions, old.selectedPart.functions);
  addTail(old.variables, old.selectedPart.variables);
  addTail(old.templates, old.selectedPart.templates);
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
  if (representationOf(was.kind) == TypeKind::Pointer &&
      takesAnyBytes(old.types[*was.element], current.types[*is.element]))
    return was.size == is.size;
  // An array whose bound was unknown may be given one.
  return areAlike(*was.element, *is.element) && (was.count == is.count || was.count == 0);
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
    // Equal layouts are not enough: a container may keep its elements behind `void *`.
    bool isSame = was.templateName == is.templateName &&
                  was.templateArguments.size() == is.templateArguments.size();
    if (isSame)
      for (const auto [before, after] : llvm::zip(was.templateArguments, is.templateArguments))
        isSame &= areAlike(before, after);
    if (!isSame)
      return false;
  }
  if (was.definition && is.definition)
    (was.kind == TypeKind::Enum ? enumPairs : recordPairs)
        .insert({*was.definition, *is.definition});
  // A template may just not be instantiated any more.
  else if (was.definition && was.kind == TypeKind::Record &&
           (!hasTemplateArguments(name) || is.isUnknown))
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
  return !compareCalls(Subject(report, nobody, nullptr).onlyIf(/*matters=*/false), *was.call,
                       *is.call, Callee::Program);
}

Cause Comparer::aliasBehind(llvm::StringRef spelling) const {
  while (!(spelling = spelling.drop_until(described::isOfWord)).empty()) {
    const llvm::StringRef word = spelling.take_while(described::isOfWord);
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

Cause Comparer::compareWriting(const Subject &subject, const llvm::Twine &what,
                               described::Id before, described::Id after, Flow flow) const {
  const described::Type &was = old.types[before];
  const described::Type &is = current.types[after];
  if (representationOf(was.kind) != TypeKind::Pointer || !was.element || !is.element)
    return std::nullopt;
  const bool wasConst = old.types[*was.element].isConst;
  const bool isConst = current.types[*is.element].isConst;
  if (wasConst && !isConst && flow != Flow::ToProgram)
    return subject.breaks(Rule::Promise,
                          what + " no longer points to const, so the library may write there");
  if (!wasConst && isConst && flow != Flow::ToLibrary)
    return subject.breaks(Rule::Promise,
                          what + " now points to const, and old programs may write there");
  return compareWriting(subject, what, *was.element, *is.element, flow);
}

bool Comparer::isOutOfSight(const described::Declaration &was) {
  const llvm::StringRef header = llvm::sys::path::filename(was.file);
  if (!merelyIncluded_.contains(&was) || llvm::binary_search(current.headers, header))
    return false;
  droppedHeaders.insert(header);
  return true;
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
