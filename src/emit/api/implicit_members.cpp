// Finding the constructors of a class, which may be ones that it does not declare.
#include "emit/api/implicit_members.h"

#include "abi/source/copiers.h"

namespace tenon::emit::api {
namespace {

struct ImplicitConstructors {
  llvm::DenseMap<const abi::SourceType *, llvm::DenseMap<const abi::Class *, const abi::Function *>>
      byType;
};

const abi::Function &implicitConstructor(Emitter &emitter, const abi::Class &owner,
                                         abi::Types parameters) {
  abi::Context &context = emitter.context;
  const abi::SourceType *type =
      *abi::functionType(abi::builtinType(context, abi::Builtin::Void), parameters, {});
  // The context keeps it, since the caller may hold its handle for longer than the emitter.
  const abi::Function *&known = context.model.cache<ImplicitConstructors>().byType[type][&owner];
  if (!known) {
    abi::Function constructor;
    constructor.context = &context;
    constructor.kind = abi::Function::Kind::Constructor;
    constructor.name = &abi::nameIn(context, owner.name, "");
    constructor.type = type;
    constructor.owner = &owner;
    constructor.isDefaulted = constructor.isInline = true;
    known = &context.keep(std::move(constructor));
  }
  return *known;
}

/// Without a `copier` that can be used this fails, and gives a stand-in.
const abi::Function &constructorFor(Emitter &emitter, const abi::Class &owner,
                                    const abi::Copier *copier) {
  if (!copier || copier->outcome == abi::Special::Deleted)
    emitter.fail(quoted(owner.name) + " cannot be copied");
  const abi::Copier chosen = copier ? *copier : abi::Copier();
  if (chosen.declared)
    return *chosen.declared;
  const abi::SourceType *reference = *abi::indirectType(
      chosen.operation == abi::Operation::Move ? abi::SourceType::Kind::RValueReference
                                               : abi::SourceType::Kind::LValueReference,
      abi::qualified(*owner.type, chosen.source));
  return implicitConstructor(emitter, owner, {&reference, 1});
}

} // namespace

const abi::Function *defaultConstructorOf(Emitter &emitter, const abi::Class &owner) {
  bool declaresAny = false;
  for (const abi::Function *function : owner.functions) {
    if (!function->is(abi::Function::Kind::Constructor))
      continue;
    if (function->requiredCount() == 0)
      return function;
    declaresAny = true;
  }
  if (declaresAny)
    return emitter.fail(quoted(owner.name) + " has no default constructor");
  return &implicitConstructor(emitter, owner, {});
}

const abi::Function &moveConstructorOf(Emitter &emitter, const abi::Class &owner,
                                       abi::Qualifiers source) {
  const abi::Copier *copier = abi::selectCopier(owner, abi::Operation::Move, source);
  return copier && copier->outcome != abi::Special::Deleted
             ? constructorFor(emitter, owner, copier)
             : copyConstructorOf(emitter, owner, {.isConst = true});
}

const abi::Function &copyConstructorOf(Emitter &emitter, const abi::Class &owner,
                                       abi::Qualifiers source) {
  const abi::Copier *copier = abi::selectCopier(owner, abi::Operation::Copy, source);
  return constructorFor(emitter, owner,
                        copier ? copier : abi::selectCopier(owner, abi::Operation::Copy, {}));
}

const abi::Function *exceptionCopierOf(Emitter &emitter, const abi::Class &owner) {
  const abi::Copier *copier = abi::selectCopier(owner, abi::Operation::Copy, {});
  if (!copier || copier->outcome != abi::Special::NonTrivial)
    return nullptr;
  const abi::Function &constructor = constructorFor(emitter, owner, copier);
  return needsNoDefaults(emitter, constructor, 1) ? &constructor : nullptr;
}

bool needsNoDefaults(Emitter &emitter, const abi::Function &function, size_t argumentCount) {
  if (argumentCount < function.requiredCount() || argumentCount >= function.type->parameters.size())
    return true;
  emitter.fail("a constructor of " + quoted(function.owner->name) +
               " must be given all its arguments: their default values are unknown");
  return false;
}

} // namespace tenon::emit::api
