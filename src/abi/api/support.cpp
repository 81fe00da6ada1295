// What the files that implement the C API share.
#include "abi/api/support.h"

#include "abi/layout/itanium_tables.h"
#include "abi/layout/record_layout.h"
#include "abi/mangle/itanium_names.h"
#include "abi/mangle/microsoft_names.h"
#include "abi/source/entry_points.h"

#include <unordered_set>

namespace tenon::abi {

bool succeeds(Context &context, const MaybeError &error) {
  if (error)
    context.fail(error->message);
  return !error;
}

bool hasOnly(Context &context, unsigned flags, unsigned allowed) {
  if (flags & ~allowed)
    context.fail("flag " + std::to_string(flags & ~allowed) + " does not apply here");
  return (flags & ~allowed) == 0;
}

bool isGiven(Context &context, const char *text) {
  if (!text)
    context.fail("a name is null");
  return text != nullptr;
}

bool isPlannable(const Class &owner) {
  if (!succeeds(*owner.context, checkComplete(owner)))
    return false;
  auto &checked = owner.context->model.cache<std::unordered_set<const Class *>>();
  if (!checked.contains(&owner) && !succeeds(*owner.context, checkTables(*owner.record)))
    return false;
  checked.insert(&owner);
  return true;
}

bool hasVariant(const Function &function, tenon_variant variant) {
  if (static_cast<unsigned>(variant) > TENON_VECTOR_DELETING)
    return succeeds(*function.context, Error{"there is no variant " + std::to_string(variant)});
  return succeeds(*function.context, checkVariant(function, static_cast<Variant>(variant)));
}

bool isLocal(const Variable &variable) {
  if (!variable.local)
    variable.context->fail("'" + spellingOf(*variable.name) + "' is not in a function");
  return variable.local.has_value();
}

Access accessOf(unsigned flags) {
  if (flags & TENON_PRIVATE)
    return Access::Private;
  return flags & TENON_PROTECTED ? Access::Protected : Access::Public;
}

const char *keepText(Context &context, std::string text) {
  return context.model.cache<std::unordered_set<std::string>>()
      .insert(std::move(text))
      .first->c_str();
}

std::string symbolOf(const Function &function, Variant variant) {
  return function.context->model.target().isMicrosoft() ? microsoft::symbolOf(function, variant)
                                                        : itanium::symbolOf(function, variant);
}

std::string symbolOf(const Variable &variable) {
  return variable.context->model.target().isMicrosoft() ? microsoft::symbolOf(variable)
                                                        : itanium::symbolOf(variable);
}

std::string guardSymbolOf(const Variable &variable) {
  return variable.context->model.target().isMicrosoft() ? microsoft::guardSymbol(variable)
                                                        : itanium::guardSymbol(variable);
}

tenon_adjustment adjustmentTo(Model &model, const Record &derived, const Record *virtualBase,
                              uint64_t offset) {
  auto fixed = static_cast<int64_t>(offset);
  if (!virtualBase)
    return {fixed, 0, 0, 0};
  if (!model.target().isMicrosoft())
    return {fixed, 0, vbaseOffsetOffset(model, derived, *virtualBase), model.target().pointerSize};
  // A vbtable's entries count from the vbptr.
  auto vbptr = static_cast<int64_t>(derived.vbptrOffset());
  return {vbptr + fixed, vbptr, vbtableEntrySize * vbtableIndexOf(model, derived, *virtualBase),
          vbtableEntrySize};
}

} // namespace tenon::abi
