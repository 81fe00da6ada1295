// Scopes and exceptions in the C API.
#include "abi/source/copiers.h"
#include "emit/api/calls.h"
#include "emit/api/constructors.h"
#include "emit/api/implicit_members.h"
#include "emit/core/call/coercion.h"
#include "emit/core/module/types.h"
#include "emit/cxx/destruction.h"

namespace tenon::emit::api {
namespace {

/// A part of Body: what the innermost handler caught. It is null in one that catches everything.
struct Caught : Scoped {
  llvm::Value *value;
};

CatchClause clauseFor(Body &body, const tenon_type *handle) {
  CatchClause clause;
  if (!handle || !body.accepts(handle))
    return clause;
  const abi::SourceType &declared = *abi::unwrap(handle);
  const abi::SourceType &caught = declared.isReference() ? *declared.element : declared;
  const abi::Type *type = body.emitter.objectType(caught);
  if (!type)
    return clause;
  clause.type = {type, caught.unqualified};
  clause.isReference = declared.isReference();
  if (clause.isReference) {
    clause.parameter = body.allocate(body.module.pointerType());
    return clause;
  }
  clause.parameter = allocateFor(body, *type);
  if (!livesInMemory(*type))
    return clause;
  if (!caught.is(abi::SourceType::Kind::Class))
    body.emitter.fail("an array or an atomic object must be caught by reference");
  else if (!body.emitter.requireConcrete(*caught.owner))
    return clause;
  else if (const abi::Copier *chosen = abi::selectCopier(*caught.owner, abi::Operation::Copy, {});
           !chosen || chosen->outcome == abi::Special::Deleted)
    body.emitter.fail(quoted(caught.owner->name) + " cannot be copied");
  else if (const abi::Function *copier = exceptionCopierOf(body.emitter, *caught.owner))
    clause.copy = [&body, copier, parameter = clause.parameter](Address source) {
      constructObject(body, *copier, parameter, llvm::wrap(source.pointer));
    };
  return clause;
}

/// What the handler is given. A parameter of class type is destroyed with its scope.
llvm::Value *receiveCaught(Body &body, const CatchClause &clause) {
  if (!clause.type)
    return nullptr;
  if (clause.isReference)
    return clause.parameter.load(body.builder, body.module.pointerType());
  const abi::Type &type = *clause.type->model;
  if (needsDestruction(type))
    body.scopes().push(destructionOf(body, {clause.parameter, &type}));
  const Operand value = operandAt(body, clause.parameter, type);
  return value.scalar ? value.scalar : value.memory.pointer;
}

} // namespace

extern "C" {

bool tenon_emit_scope(tenon_body *handle, tenon_code code, void *data) {
  return opening(handle).then([&](Body &body) { body.runInScope(code, data); });
}

bool tenon_emit_cleanup(tenon_body *handle, tenon_code code, void *data) {
  return opening(handle).then([&](Body &body) {
    body.scopes().push({RunsOn::ExitAndUnwind, {}, [&body, code, data](auto, bool) {
                          ++body.openCleanups;
                          body.runInScope(code, data);
                          --body.openCleanups;
                        }});
  });
}

bool tenon_emit_try(tenon_body *handle, tenon_code code, const tenon_catch *clauses, size_t count,
                    void *data) {
  return opening(handle).then([&](Body &body) {
    if (!clauses || count == 0) {
      body.emitter.fail("a try block needs a handler");
      return;
    }
    llvm::SmallVector<CatchClause, 2> described;
    for (size_t index = 0; index < count; ++index) {
      if (!clauses[index].type && index + 1 != count)
        body.emitter.fail("the handler that catches everything must be the last");
      described.push_back(clauseFor(body, clauses[index].type));
    }
    if (body.emitter.hasFailed())
      return;
    emitTry(
        body, described, [&] { body.run(code, data); },
        [&](size_t index) {
          const Body::Binding<Caught> caught(body, {{}, receiveCaught(body, described[index])});
          body.run(clauses[index].handler, data);
        });
  });
}

LLVMValueRef tenon_body_caught(tenon_body *handle) {
  return opening(handle).then([](Body &body) -> LLVMValueRef {
    const Caught *caught = body.find<Caught>();
    return caught && caught->value ? llvm::wrap(caught->value)
                                   : body.emitter.fail("this is not the handler of a type");
  });
}

bool tenon_emit_throw_scalar(tenon_body *handle, const tenon_type *typeHandle, LLVMValueRef value) {
  return opening(handle, typeHandle).then([&](Body &body) {
    const abi::SourceType &source = *abi::unwrap(typeHandle);
    const abi::Type *type = body.emitter.objectType(source);
    llvm::Value *scalar = type && !livesInMemory(*type) && !source.isReference()
                              ? body.take(value, valueType(body.module, *type), "the thrown value")
                              : body.emitter.fail("the thrown type is not a scalar");
    if (scalar)
      emitThrow(body, {type, source.unqualified},
                [&](Address object) { storeOperand(body, scalar, *type, object); });
  });
}

bool tenon_emit_throw_object(tenon_body *handle, const tenon_function *constructor,
                             const LLVMValueRef *arguments, size_t count) {
  return opening(handle, constructor).then([&](Body &body) {
    if (const auto construction = takeConstruction(body, constructor, arguments, count))
      emitThrow(body, {construction->owner().record->type, construction->owner().type},
                [&](Address object) { construction->runAt(object); });
  });
}

bool tenon_emit_rethrow(tenon_body *handle) {
  return opening(handle).then([](Body &body) { emitRethrow(body); });
}

} // extern "C"

} // namespace tenon::emit::api
