// Scopes, exceptions and guards in the C API.
#include "emit/api/special_members.h"
#include "emit/api/symbols.h"
#include "emit/core/coercion.h"
#include "emit/core/guards.h"
#include "emit/core/types.h"

namespace tenon::emit::api {

namespace {

/// A part of Body: what the innermost handler caught.
struct Caught {
  llvm::Value *value = nullptr;
};

/// A part of the module.
struct Guards {
  llvm::DenseMap<llvm::GlobalVariable *, Guard> byVariable;
};

CatchClause clauseFor(Body &body, const tenon_type *handle) {
  CatchClause clause;
  if (!handle || !body.accepts(handle))
    return clause;
  const abi::SourceType &declared = *abi::unwrap(handle);
  const abi::SourceType &caught = declared.isReference() ? *declared.element : declared;
  clause.isReference = declared.isReference();
  clause.type = body.emitter.objectType(caught);
  if (!clause.type)
    return clause;
  if (!clause.isReference && livesInMemory(*clause.type)) {
    body.emitter.fail("a class must be caught by reference");
    return clause;
  }
  describeCaught(body.emitter, caught, clause);
  clause.parameter = clause.isReference ? body.allocate(body.module.pointerType())
                                        : body.allocate(memoryType(body.module, *clause.type),
                                                        llvm::Align(clause.type->alignment));
  return clause;
}

llvm::Value *loadCaught(Body &body, const CatchClause &clause) {
  if (!clause.parameter)
    return nullptr;
  if (clause.isReference)
    return clause.parameter.load(body.builder, body.module.pointerType());
  llvm::Value *stored = clause.parameter.load(body.builder, memoryType(body.module, *clause.type));
  return toValueForm(body.module, body.builder, stored, *clause.type);
}

} // namespace

extern "C" {

bool tenon_emit_scope(tenon_body *handle, tenon_code code, void *data) {
  Body *body = open(handle);
  if (body)
    body->runInScope(code, data);
  return body && !body->emitter.hasFailed();
}

bool tenon_emit_cleanup(tenon_body *handle, tenon_code code, void *data) {
  Body *body = open(handle);
  if (!body)
    return false;
  body->scopes().push({RunsOn::ExitAndUnwind, {}, [body, code, data](auto, bool) {
                         ++body->openCleanups;
                         body->runInScope(code, data);
                         --body->openCleanups;
                       }});
  return true;
}

bool tenon_emit_try(tenon_body *handle, tenon_code code, const tenon_catch *clauses, size_t count,
                    void *data) {
  Body *body = open(handle);
  if (!body)
    return false;
  if (!clauses || count == 0) {
    body->emitter.fail("a try block needs a handler");
    return false;
  }
  llvm::SmallVector<CatchClause, 2> described;
  for (size_t index = 0; index < count; ++index) {
    if (!clauses[index].type && index + 1 != count)
      body->emitter.fail("the handler that catches everything must be the last");
    described.push_back(clauseFor(*body, clauses[index].type));
  }
  if (body->emitter.hasFailed())
    return false;

  emitTry(
      *body, described, [&] { body->run(code, data); },
      [&](size_t index) {
        llvm::Value *outer =
            std::exchange(body->get<Caught>().value, loadCaught(*body, described[index]));
        body->run(clauses[index].handler, data);
        body->get<Caught>().value = outer;
      });
  return !body->emitter.hasFailed();
}

LLVMValueRef tenon_body_caught(tenon_body *handle) {
  Body *body = open(handle);
  if (body && !body->get<Caught>().value)
    return body->emitter.fail("this is not the handler of a type");
  return body ? llvm::wrap(body->get<Caught>().value) : nullptr;
}

bool tenon_emit_throw_scalar(tenon_body *handle, const tenon_type *typeHandle, LLVMValueRef value) {
  Body *body = open(handle, typeHandle);
  const abi::Type *type = body ? body->emitter.objectType(*abi::unwrap(typeHandle)) : nullptr;
  if (!type)
    return false;
  const abi::SourceType &source = *abi::unwrap(typeHandle);
  llvm::Value *scalar = !livesInMemory(*type) && !source.isReference()
                            ? body->take(value, valueType(body->module, *type), "the thrown value")
                            : body->emitter.fail("the thrown type is not a scalar");
  if (!scalar)
    return false;
  emitThrow(*body, describeThrown(body->emitter, source, *type), [&](Address object) {
    object.store(body->builder, toMemoryForm(body->module, body->builder, scalar, *type));
  });
  return !body->emitter.hasFailed();
}

bool tenon_emit_throw_object(tenon_body *handle, const tenon_function *constructor,
                             const LLVMValueRef *arguments, size_t count) {
  std::optional<Construction> construction =
      takeConstruction(handle, constructor, arguments, count);
  if (!construction)
    return false;
  Body &body = *construction->body;
  const abi::Class &owner = *construction->constructor->owner;
  emitThrow(body, describeThrown(body.emitter, *owner.type, *owner.record->type),
            [&](Address object) { construction->runAt(object); });
  return !body.emitter.hasFailed();
}

bool tenon_emit_rethrow(tenon_body *handle) {
  Body *body = open(handle);
  if (body)
    emitRethrow(*body);
  return body != nullptr;
}

bool tenon_emit_once(tenon_body *handle, LLVMValueRef variable, tenon_code code, void *data) {
  Body *body = open(handle);
  if (!body)
    return false;
  auto *global = llvm::dyn_cast_or_null<llvm::GlobalVariable>(llvm::unwrap(variable));
  if (!global || global->getParent() != &body->module.ir || global->isDeclarationForLinker()) {
    body->emitter.fail("a guard needs a global variable that the module defines");
    return false;
  }
  Guard &known = body->module.get<Guards>().byVariable[global];
  if (!known.state)
    known = defineGuard(body->module, global->getName().str() + ".guard", *global,
                        global->isThreadLocal() ? GuardKind::Local : GuardKind::ThreadSafe);
  const Guard guard = known;
  emitOnce(*body, guard, [&] { body->runInScope(code, data); });
  return !body->emitter.hasFailed();
}

} // extern "C"

} // namespace tenon::emit::api
