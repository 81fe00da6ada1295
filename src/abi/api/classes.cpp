// The C API: describing classes, and their layout.
#include "abi/source/classes.h"

#include "abi/api/support.h"
#include "abi/layout/subobjects.h"

#include <algorithm>

namespace tenon::abi {
namespace {

constexpr unsigned fieldFlags =
    accessFlags | TENON_PACKED | TENON_NO_UNIQUE_ADDRESS | TENON_INITIALIZED | TENON_MUTABLE;
constexpr unsigned methodFlags = accessFlags | TENON_VIRTUAL | TENON_PURE | TENON_STATIC |
                                 TENON_DELETED | TENON_DEFAULTED | TENON_INLINE;

/// Runs one step of the description of a class. Once a step has failed, the class is not what its
/// caller meant, so each later one fails with the same message.
template <typename Step> auto describing(tenon_class *handle, Step step) {
  return guarded(contextOf(handle), [&] {
    Class &owner = *unwrap(handle);
    Context &context = *owner.context;
    using Outcome = decltype(step(context));
    if (!succeeds(context, owner.failure))
      return Outcome();
    const Outcome outcome = step(context);
    if (!outcome && !owner.record->isComplete)
      owner.failure = Error{context.error};
    return outcome;
  });
}

bool applyOption(Class &owner, tenon_class_option option, uint64_t value) {
  LayoutOptions &options = owner.record->options;
  switch (option) {
  case TENON_OPTION_ALIGNMENT:
    if (value != 0 && !isValidAlignment(value))
      return false;
    options.explicitAlignment = value;
    return true;
  case TENON_OPTION_PACK:
    if (value > 16 || (value != 0 && !isValidAlignment(value)))
      return false;
    options.packing = static_cast<uint32_t>(value);
    return true;
  case TENON_OPTION_PACKED:
    options.isPacked = value != 0;
    return true;
  case TENON_OPTION_MS_STRUCT:
    options.isMsStruct = value != 0;
    return true;
  case TENON_OPTION_EMPTY_BASES:
    options.hasEmptyBases = value != 0;
    return true;
  case TENON_OPTION_NOVTABLE:
    owner.record->facts.isNoVtable = value != 0;
    return true;
  case TENON_OPTION_DLLIMPORT:
    owner.isDllImported = value != 0;
    return true;
  case TENON_OPTION_VTORDISP:
    if (value > 2)
      return false;
    options.vtordisp = static_cast<VtordispMode>(value);
    return true;
  case TENON_OPTION_INHERITANCE:
    if (value > 3 ||
        (owner.hasChosenInheritance && static_cast<Inheritance>(value) != inheritanceOf(owner)))
      return false;
    owner.hasChosenInheritance = true;
    owner.record->facts.inheritance = static_cast<Inheritance>(value);
    return true;
  }
  return false;
}

const tenon_field *addDataMember(tenon_class *owner, const char *name, const tenon_type *type,
                                 Field field, unsigned flags) {
  return describing(owner, [&](Context &context) -> const tenon_field * {
    if (!belongsTo(context, type) || !hasOnly(context, flags, fieldFlags))
      return nullptr;
    DataMember member;
    member.name = name ? name : "";
    member.type = unwrap(type);
    member.access = accessOf(flags);
    member.hasInitializer = (flags & TENON_INITIALIZED) != 0;
    member.isMutable = (flags & TENON_MUTABLE) != 0;
    field.isUnnamed = field.isBitField() && member.name.empty();
    field.isPacked = (flags & TENON_PACKED) != 0;
    field.noUniqueAddress = (flags & TENON_NO_UNIQUE_ADDRESS) != 0;
    return wrap(context.take(addField(*unwrap(owner), std::move(member), field)));
  });
}

const tenon_function *addMemberFunction(tenon_class *owner, Function::Kind kind, const Name *name,
                                        const tenon_type *type, unsigned flags,
                                        size_t defaultCount = 0) {
  Context *context = contextOf(owner, type);
  const unsigned allowed = methodFlags | (kind == Function::Kind::Constructor ? TENON_EXPLICIT : 0);
  if (!context || !name || !hasOnly(*context, flags, allowed))
    return nullptr;
  Function method;
  method.context = context;
  method.kind = kind;
  method.name = name;
  method.type = unwrap(type);
  method.access = accessOf(flags);
  method.isStatic = (flags & TENON_STATIC) != 0;
  method.isVirtual = (flags & TENON_VIRTUAL) != 0;
  method.isPure = (flags & TENON_PURE) != 0;
  method.isDeleted = (flags & TENON_DELETED) != 0;
  method.isDefaulted = (flags & TENON_DEFAULTED) != 0;
  method.isInline = (flags & TENON_INLINE) != 0;
  method.isExplicit = (flags & TENON_EXPLICIT) != 0;
  method.defaultCount = defaultCount;
  return wrap(context->take(addMethod(*unwrap(owner), std::move(method))));
}

const Name *memberNameIn(const tenon_class *owner, const char *text) {
  Context *context = contextOf(owner);
  if (!isGiven(*context, text))
    return nullptr;
  const Name *name = context->take(parseName(*context, unwrap(owner)->name, text));
  if (name && name->scope != unwrap(owner)->name)
    return context->fail("the name of a member cannot be qualified");
  return name;
}

const Name *structorNameIn(const tenon_class *owner, const char *text) {
  return &nameIn(*unwrap(owner)->context, unwrap(owner)->name, text);
}

const Class *completeClassOf(const Class *owner) {
  return succeeds(*owner->context, checkComplete(*owner)) ? owner : nullptr;
}

std::optional<BaseRoute> uniqueRoute(const tenon_class *derived, const tenon_class *base) {
  if (!completeClassOf(unwrap(derived)))
    return std::nullopt;
  const Record &whole = *unwrap(derived)->record;
  const Record &part = *unwrap(base)->record;
  SubobjectGraph graph(whole);
  auto count = std::ranges::count(graph.nodes(), &part, &SubobjectNode::record);
  if (count == 1)
    return findRoute(whole, part);
  contextOf(derived)->fail("'" + part.name +
                           (count ? "' is an ambiguous base of '" : "' is not a base of '") +
                           whole.name + "'");
  return std::nullopt;
}

} // namespace

extern "C" {

tenon_class *tenon_class_declare(const tenon_name *name, tenon_class_kind kind) {
  Context *context = contextOf(name);
  return guarded(context, [&]() -> tenon_class * {
    if (static_cast<unsigned>(kind) > TENON_C_UNION)
      return context->fail("there is no kind of class " + std::to_string(kind));
    Class::Keyword keyword = kind == TENON_CLASS ? Class::Keyword::Class : Class::Keyword::Struct;
    if (kind == TENON_UNION || kind == TENON_C_UNION)
      keyword = Class::Keyword::Union;
    return wrap(context->take(
        declareClass(*unwrap(name), keyword, kind < TENON_C_STRUCT ? Language::Cxx : Language::C)));
  });
}

bool tenon_class_set_option(tenon_class *owner, tenon_class_option option, uint64_t value) {
  return describing(owner, [&](Context &context) {
    if (!succeeds(context, checkOpen(*unwrap(owner))))
      return false;
    return applyOption(*unwrap(owner), option, value) ||
           succeeds(context, Error{"option " + std::to_string(option) + " cannot be set to " +
                                   std::to_string(value)});
  });
}

bool tenon_class_add_base(tenon_class *owner, const tenon_class *base, unsigned flags) {
  return describing(owner, [&](Context &context) {
    return belongsTo(context, base) && hasOnly(context, flags, accessFlags | TENON_VIRTUAL) &&
           succeeds(context,
                    addBase(*unwrap(owner), *unwrap(base),
                            flags & TENON_VIRTUAL ? BaseKind::Virtual : BaseKind::NonVirtual,
                            accessOf(flags)));
  });
}

const tenon_field *tenon_class_add_field(tenon_class *owner, const char *name,
                                         const tenon_type *type, uint64_t alignment,
                                         unsigned flags) {
  return addDataMember(owner, name, type, {.explicitAlignment = alignment}, flags);
}

const tenon_field *tenon_class_add_bit_field(tenon_class *owner, const char *name,
                                             const tenon_type *type, uint64_t width,
                                             unsigned flags) {
  return addDataMember(owner, name, type, {.bitWidth = width}, flags);
}

const tenon_function *tenon_class_add_method(tenon_class *owner, const char *name,
                                             const tenon_type *type, unsigned flags) {
  return describing(owner, [&](Context &) {
    return addMemberFunction(owner, Function::Kind::Ordinary, memberNameIn(owner, name), type,
                             flags);
  });
}

const tenon_function *tenon_class_add_constructor(tenon_class *owner, const tenon_type *type,
                                                  unsigned flags) {
  return tenon_class_add_constructor_with_defaults(owner, type, 0, flags);
}

const tenon_function *tenon_class_add_constructor_with_defaults(tenon_class *owner,
                                                                const tenon_type *type,
                                                                size_t default_count,
                                                                unsigned flags) {
  return describing(owner, [&](Context &) {
    return addMemberFunction(owner, Function::Kind::Constructor, structorNameIn(owner, ""), type,
                             flags, default_count);
  });
}

const tenon_function *tenon_class_add_destructor(tenon_class *owner, unsigned flags) {
  return describing(owner, [&](Context &context) -> const tenon_function * {
    const unsigned specification = flags & (TENON_NOEXCEPT | TENON_THROWING);
    if (specification == (TENON_NOEXCEPT | TENON_THROWING))
      return context.fail("a destructor cannot be both noexcept and throwing");
    const tenon_type *nothing = tenon_type_builtin(wrap(&context), TENON_VOID);
    const tenon_type *type = tenon_type_function(
        nothing, nullptr, 0, specification == TENON_THROWING ? 0 : TENON_NOEXCEPT);
    const tenon_function *destructor = addMemberFunction(
        owner, Function::Kind::Destructor, structorNameIn(owner, "~"), type, flags ^ specification);
    if (destructor)
      unwrap(owner)->destructorHasSpecification = specification != 0;
    return destructor;
  });
}

const tenon_variable *tenon_class_add_variable(tenon_class *owner, const char *name,
                                               const tenon_type *type, unsigned flags) {
  return describing(owner, [&](Context &context) -> const tenon_variable * {
    const Name *own = belongsTo(context, type) ? memberNameIn(owner, name) : nullptr;
    if (!own || !hasOnly(context, flags, accessFlags))
      return nullptr;
    return wrap(context.take(
        declareVariable({{&context}, own, unwrap(type), unwrap(owner), accessOf(flags)})));
  });
}

bool tenon_class_add_friend(tenon_class *owner, const tenon_name *name) {
  return describing(owner, [&](Context &context) {
    return belongsTo(context, name) && succeeds(context, addFriend(*unwrap(owner), *unwrap(name)));
  });
}

bool tenon_class_complete(tenon_class *owner) {
  return describing(
      owner, [&](Context &context) { return succeeds(context, completeClass(*unwrap(owner))); });
}

const tenon_function *tenon_class_destructor(const tenon_class *owner) {
  return guarded(contextOf(owner), [&] {
    return completeClassOf(unwrap(owner)) ? wrap(unwrap(owner)->destructor) : nullptr;
  });
}

const tenon_class_layout *tenon_class_get_layout(const tenon_class *owner) {
  Context *context = contextOf(owner);
  return guarded(context, [&]() -> const tenon_class_layout * {
    if (!completeClassOf(unwrap(owner)))
      return nullptr;
    const Record &record = *unwrap(owner)->record;
    const RecordLayout &layout = record.layout;
    return &(answerFor<tenon_class_layout>(*context, owner) = {
                 layout.size, layout.alignment, layout.nonVirtualSize, layout.nonVirtualAlignment,
                 layout.isPolymorphic, record.facts.hasTrivialDestructor,
                 record.facts.isDestroyedByCallee});
  });
}

const tenon_field_layout *tenon_field_get_layout(const tenon_field *field) {
  Context *context = contextOf(field);
  return guarded(context, [&]() -> const tenon_field_layout * {
    const DataMember *member = unwrap(field);
    if (!completeClassOf(member->owner))
      return nullptr;
    const Field &placed = member->owner->record->fields[member->index];
    const BitFieldAccess &access = placed.access;
    return &(answerFor<tenon_field_layout>(*context, field) =
                 placed.isBitField()
                     ? tenon_field_layout{access.offset, access.size, access.shift, access.width}
                     : tenon_field_layout{placed.offset(), placed.type->size, 0, 0});
  });
}

const tenon_adjustment *tenon_class_base_adjustment(const tenon_class *derived,
                                                    const tenon_class *base) {
  Context *context = contextOf(derived, base);
  return guarded(context, [&]() -> const tenon_adjustment * {
    std::optional<BaseRoute> route = uniqueRoute(derived, base);
    if (!route)
      return nullptr;
    return &(answerFor<tenon_adjustment>(*context, derived, base) = adjustmentTo(
                 context->model, *unwrap(derived)->record, route->virtualBase, route->offset));
  });
}

int64_t tenon_class_base_offset(const tenon_class *derived, const tenon_class *base) {
  return guarded(contextOf(derived, base), [&]() -> int64_t {
    std::optional<BaseRoute> route = uniqueRoute(derived, base);
    if (!route)
      return -1;
    const Record *shared = route->virtualBase;
    return static_cast<int64_t>(
        route->offset + (shared ? unwrap(derived)->record->offsetOfVirtualBase(*shared) : 0));
  });
}

} // extern "C"
} // namespace tenon::abi
