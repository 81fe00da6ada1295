// Comparing two versions of a call.
#include "compare/comparer.h"

#include "llvm/ADT/STLExtras.h"

namespace tenon::compare {
namespace {

/// Such as "Shape" or "id<Listener>", for a pointer to an Objective-C object.
llvm::StringRef objectTypeOf(const described::Description &all, described::Id id) {
  const described::Type &type = all.types[id];
  if (!all.isObjectiveC || !type.element ||
      all.types[*type.element].kind != described::Type::Kind::Void)
    return {};
  const llvm::StringRef name = all.types[*type.element].name;
  return name.ends_with("void") ? "" : name;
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
    return callee_ == Callee::Library &&
           comparer_.old.types[was.type.id].kind == described::Type::Kind::Void &&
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
      compareTargets(was, is, what);
    const std::string before = travelText(was);
    if (const std::string after = travelText(is); before != after)
      note(subject()
               .because(comparer_.compareHeld(was.type.id, is.type.id))
               .expectSame(Rule::Call, "the place of " + what, before, after));
  }

  /// What the types leave unsaid about what a pointer points to.
  void compareTargets(const described::Argument &was, const described::Argument &is,
                      const std::string &what) {
    const bool isResult = was.role == described::Argument::Role::Result;
    Flow flow = isResult == (callee_ == Callee::Program) ? Flow::ToLibrary : Flow::ToProgram;
    if (callee_ == Callee::Either)
      flow = Flow::BothWays;
    note(comparer_.compareWriting(subject(), what, was.type.id, is.type.id, flow));
    if (was.arrayLength != 0 && is.arrayLength > was.arrayLength)
      note(subject().expectSame(Rule::Call, "the length of " + what, was.arrayLength,
                                is.arrayLength));
    // In Objective-C, `id` asks nothing of an object and promises nothing about it.
    const llvm::StringRef before = objectTypeOf(comparer_.old, was.type.id);
    const llvm::StringRef after = objectTypeOf(comparer_.current, is.type.id);
    if (!before.empty() && !after.empty() && (isResult ? before : after) != "id")
      note(subject().expectSame(Rule::Call, "the class of " + what, before, after));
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

Cause Comparer::compareCalls(const Subject &subject, const described::Call &before,
                             const described::Call &after, Callee callee) {
  return CallComparer(*this, subject, callee).compare(before, after);
}

} // namespace tenon::compare
