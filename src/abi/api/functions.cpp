// The C API: functions and variables, their symbols, and how they are called.
#include "abi/api/support.h"
#include "abi/callconv/plan_limits.h"
#include "abi/layout/itanium_tables.h"
#include "abi/layout/microsoft_tables.h"
#include "abi/source/classes.h"
#include "abi/source/entry_points.h"
#include "abi/source/methods.h"

namespace tenon::abi {
namespace {

/// A plan, and the arrays that it points into.
struct KeptCallPlan {
  tenon_call_plan plan = {};
  std::vector<tenon_value_plan> arguments;
  std::deque<std::vector<tenon_piece>> pieces;
};

std::vector<tenon_piece> publicPiecesOf(const Passing &passing, const Type &type) {
  bool isWhole = passing.is<Passing::OnStack, Passing::ByReference>();
  std::vector<tenon_piece> pieces;
  for (const Piece &piece : passing.pieces) {
    uint64_t rest = type.size - piece.offset;
    uint64_t size = isWhole ? rest : std::min<uint64_t>(piece.carrier.size(), rest);
    bool isAddress = piece.isAddress || passing.is<Passing::ByReference>();
    for (std::optional<Location> location : {std::optional(piece.location), piece.copy})
      if (location)
        pieces.push_back({piece.offset, size, location->index,
                          static_cast<tenon_location_kind>(location->kind), isAddress});
  }
  return pieces;
}

tenon_value_plan publicPlanOf(KeptCallPlan &kept, const Passing &passing, const SourceType &source,
                              const Type &type, Role role) {
  const std::vector<tenon_piece> &pieces = kept.pieces.emplace_back(publicPiecesOf(passing, type));
  return {wrap(&source),
          pieces.data(),
          pieces.size(),
          static_cast<tenon_role>(role),
          static_cast<tenon_extension>(passing.extension()),
          passing.alignment};
}

const tenon_call_plan *publicPlanOf(Context &context, const Result<EntryPoint> &found) {
  if (!found)
    return context.fail(found.error().message);
  const EntryPoint &entry = *found;
  const Signature &signature = entry.signature;
  auto &kept =
      answerFor<KeptCallPlan>(context, entry.result, entry.parameters, entry.roles,
                              signature.isVariadic, signature.requiredCount, signature.convention,
                              signature.registerCount.value_or(0), signature.swiftRoles);
  if (kept.plan.result.type)
    return &kept.plan;

  CallPlan plan = planCall(context.model.target(), signature);
  if (!locatesEveryByte(context.model.target(), signature, plan))
    return context.fail(
        plan.isLocated ? "the call cannot be planned: no register or slot of its convention holds "
                         "one of its vectors"
                       : "the call cannot be planned: only LLVM knows where its convention puts "
                         "one of its values");
  for (size_t index = 0; index < entry.parameters.size(); ++index)
    kept.arguments.push_back(publicPlanOf(kept, plan.parameters[index], *entry.parameters[index],
                                          *signature.parameters[index], entry.roles[index]));
  kept.plan = {publicPlanOf(kept, plan.result, *entry.result, *signature.result, Role::Declared),
               kept.arguments.data(),
               kept.arguments.size(),
               plan.stackSize,
               plan.vectorRegisterCount,
               plan.calleePops,
               plan.buildsInPlace,
               plan.calleePopsResultAddress};
  return &kept.plan;
}

tenon_dispatch dispatchOf(const Function &function, tenon_variant variant) {
  Model &model = function.context->model;
  bool isDestructor = function.is(Function::Kind::Destructor);
  if (!model.target().isMicrosoft())
    return {
        {}, vtableSlotOf(model, methodOf(function)) + (variant == TENON_DELETING ? 1 : 0), variant};
  const MethodLocation &location = locationOf(model, methodOf(function));
  return {adjustmentTo(model, *function.owner->record, location.virtualBase, location.vfptrOffset),
          location.slot, isDestructor ? TENON_VECTOR_DELETING : variant};
}

} // namespace

extern "C" {

const tenon_function *tenon_function_declare(const tenon_name *name, const tenon_type *type,
                                             unsigned flags) {
  Context *context = contextOf(name, type);
  return guarded(context, [&]() -> const tenon_function * {
    if (!hasOnly(*context, flags, TENON_EXTERN_C | TENON_INLINE))
      return nullptr;
    Function function;
    function.context = context;
    function.name = unwrap(name);
    function.type = unwrap(type);
    function.isExternC = (flags & TENON_EXTERN_C) != 0;
    function.isInline = (flags & TENON_INLINE) != 0;
    return wrap(context->take(declareFunction(std::move(function))));
  });
}

const tenon_variable *tenon_variable_declare(const tenon_name *name, const tenon_type *type,
                                             unsigned flags) {
  Context *context = contextOf(name, type);
  return guarded(context, [&]() -> const tenon_variable * {
    if (!hasOnly(*context, flags, TENON_EXTERN_C))
      return nullptr;
    return wrap(context->take(declareVariable(
        {{context}, unwrap(name), unwrap(type), nullptr, Access::Public, flags != 0})));
  });
}

const tenon_variable *tenon_variable_declare_local(const tenon_function *function, const char *name,
                                                   const tenon_type *type,
                                                   const tenon_local_numbers *numbers) {
  Context *context = contextOf(function, type);
  return guarded(context, [&]() -> const tenon_variable * {
    if (!isGiven(*context, name))
      return nullptr;
    Variable variable{{context}, &nameIn(*context, unwrap(function)->name, name), unwrap(type)};
    variable.local = numbers ? LocalPlace{unwrap(function), numbers->position, numbers->namesakes,
                                          numbers->block}
                             : LocalPlace{unwrap(function)};
    return wrap(context->take(declareVariable(variable)));
  });
}

const tenon_function *tenon_function_specialize(const tenon_function *pattern,
                                                const tenon_argument *const *arguments,
                                                size_t count) {
  Context *context = contextOf(pattern);
  return guarded(context, [&] {
    auto all = unwrapAll(*context, arguments, count);
    return all ? wrap(context->take(specialize(*unwrap(pattern), *all))) : nullptr;
  });
}

const tenon_name *tenon_function_name(const tenon_function *function) {
  return guarded(contextOf(function), [&] { return wrap(unwrap(function)->name); });
}

const char *tenon_function_symbol(const tenon_function *function, tenon_variant variant) {
  Context *context = contextOf(function);
  return guarded(context, [&]() -> const char * {
    if (!hasVariant(*unwrap(function), variant))
      return nullptr;
    return keepText(*context, symbolOf(*unwrap(function), static_cast<Variant>(variant)));
  });
}

const char *tenon_variable_symbol(const tenon_variable *variable) {
  Context *context = contextOf(variable);
  return guarded(context, [&] { return keepText(*context, symbolOf(*unwrap(variable))); });
}

const char *tenon_variable_guard_symbol(const tenon_variable *variable) {
  Context *context = contextOf(variable);
  return guarded(context, [&] {
    return isLocal(*unwrap(variable)) ? keepText(*context, guardSymbolOf(*unwrap(variable)))
                                      : nullptr;
  });
}

int64_t tenon_function_this_offset(const tenon_function *method, tenon_variant variant) {
  return guarded(contextOf(method), [&]() -> int64_t {
    const Function *function = unwrap(method);
    if (!hasVariant(*function, variant) || (function->isVirtual && !isPlannable(*function->owner)))
      return -1;
    return static_cast<int64_t>(
        thisOffsetOf(function->context->model, function->method, static_cast<Variant>(variant)));
  });
}

const tenon_dispatch *tenon_function_dispatch(const tenon_function *method, tenon_variant variant) {
  Context *context = contextOf(method);
  return guarded(context, [&]() -> const tenon_dispatch * {
    const Function *function = unwrap(method);
    if (!hasVariant(*function, variant))
      return nullptr;
    if (!function->isVirtual || variant == TENON_BASE)
      return context->fail("'" + spellingOf(*function->name) + "' is in no table");
    if (!isPlannable(*function->owner))
      return nullptr;
    return &(answerFor<tenon_dispatch>(*context, method, variant) = dispatchOf(*function, variant));
  });
}

const tenon_call_plan *tenon_function_call_plan(const tenon_function *function,
                                                tenon_variant variant,
                                                const tenon_type *const *extra,
                                                size_t extra_count) {
  Context *context = contextOf(function);
  return guarded(context, [&]() -> const tenon_call_plan * {
    auto all = unwrapAll(*context, extra, extra_count);
    if (!all || !hasVariant(*unwrap(function), variant))
      return nullptr;
    return publicPlanOf(*context,
                        entryPointOf(*unwrap(function), static_cast<Variant>(variant), *all));
  });
}

const tenon_call_plan *tenon_type_call_plan(const tenon_type *type, const tenon_type *const *extra,
                                            size_t extra_count) {
  Context *context = contextOf(type);
  return guarded(context, [&] {
    auto all = unwrapAll(*context, extra, extra_count);
    return all ? publicPlanOf(*context, entryPointOf(*unwrap(type), *all)) : nullptr;
  });
}

} // extern "C"
} // namespace tenon::abi
