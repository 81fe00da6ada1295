// The C API: contexts, names and template arguments.
#include "abi/api/support.h"
#include "abi/model/triples.h"

#include <algorithm>

namespace tenon::abi {
namespace {

/// `describe` fills in an argument of that kind.
template <typename Describe>
const tenon_argument *argumentOf(Context *context, TemplateArgument::Kind kind, Describe describe) {
  return guarded(context, [&] {
    TemplateArgument argument;
    argument.context = context;
    argument.kind = kind;
    describe(argument);
    return wrap(context->take(makeArgument(std::move(argument))));
  });
}

unsigned machineFlagsOf(const Target &target) {
  constexpr unsigned ofX86 = TENON_AVX | TENON_AVX512 | TENON_REGCALL4;
  if (target.isX86Linux())
    return ofX86 | TENON_SSE2 | TENON_ALIGN_DOUBLE | TENON_REG_STRUCT_RETURN;
  return target.isAArch64() ? 0 : ofX86;
}

void applyMachineFlags(Target &target, unsigned flags) {
  if (flags & (TENON_SSE2 | TENON_AVX | TENON_AVX512)) {
    target.hasMmx = target.hasSse2 = true;
    target.vectorRegisterSize = flags & TENON_AVX512 ? 64 : flags & TENON_AVX ? 32 : 16;
  }
  target.hasRegCall4 = (flags & TENON_REGCALL4) != 0;
  if (flags & TENON_ALIGN_DOUBLE)
    target.doubleAlignment = target.maxBitIntAlignment = 8;
  if (flags & TENON_REG_STRUCT_RETURN)
    target.returnsRecordsInRegisters = true;
}

} // namespace

extern "C" {

tenon_context *tenon_context_create(const char *target, unsigned flags) {
  std::optional<Target> known = targetNamed(target ? target : "");
  constexpr unsigned dialects = TENON_MSVC_DIALECT | TENON_CLANG_DIALECT;
  if (!known || known->isMinGw() || (flags & ~(dialects | machineFlagsOf(*known))) ||
      (flags & dialects) == dialects)
    return nullptr;
  applyMachineFlags(*known, flags);
  if (flags & dialects)
    known->dialect = flags & TENON_MSVC_DIALECT ? Dialect::Msvc : Dialect::Clang;
  return wrap(new Context(*known));
}

void tenon_context_destroy(tenon_context *context) {
  delete unwrap(context);
}

const char *tenon_error(const tenon_context *context) {
  if (!context)
    return "there is no context: its target or its flags may be unknown";
  const std::string &error = unwrap(context)->error;
  return error.empty() ? nullptr : error.c_str();
}

const tenon_name *tenon_name_get(tenon_context *context, const tenon_name *scope,
                                 const char *path) {
  Context *owner = unwrap(context);
  return guarded(owner, [&]() -> const tenon_name * {
    if ((scope && !belongsTo(*owner, scope)) || !isGiven(*owner, path))
      return nullptr;
    return wrap(owner->take(parseName(*owner, unwrap(scope), path)));
  });
}

const tenon_name *tenon_name_within(const tenon_name *scope, const char *path) {
  return tenon_name_get(wrap(contextOf(scope)), scope, path);
}

const tenon_name *tenon_name_specialize(const tenon_name *name,
                                        const tenon_argument *const *arguments, size_t count) {
  Context *context = contextOf(name);
  return guarded(context, [&] {
    auto all = unwrapAll(*context, arguments, count);
    return all ? wrap(context->take(specialize(*unwrap(name), *all))) : nullptr;
  });
}

bool tenon_name_add_tag(const tenon_name *name, const char *tag, bool is_namespace) {
  Context *context = contextOf(name);
  return guarded(context, [&] {
    if (!tag || !isIdentifier(tag)) {
      // Any symbol may mention the name, and would lack the tag.
      context->markBroken("'" + std::string(tag ? tag : "") + "' is not a valid tag");
      return false;
    }
    const Name &tagged = unwrap(name)->pattern ? *unwrap(name)->pattern : *unwrap(name);
    tagged.isTaggedNamespace = is_namespace;
    auto place = std::ranges::lower_bound(tagged.tags, std::string(tag));
    if (place == tagged.tags.end() || *place != tag)
      tagged.tags.insert(place, tag);
    return true;
  });
}

const tenon_argument *tenon_argument_type(const tenon_type *type) {
  return argumentOf(contextOf(type), TemplateArgument::Kind::Type, [&](TemplateArgument &made) {
    made.type = &withoutUsualConvention(*unwrap(type), Callee::Function);
  });
}

const tenon_argument *tenon_argument_integer(const tenon_type *type, int64_t value) {
  return argumentOf(contextOf(type), TemplateArgument::Kind::Integer, [&](TemplateArgument &made) {
    made.type = unwrap(type);
    made.value = value;
  });
}

const tenon_argument *tenon_argument_template(const tenon_name *name, tenon_class_kind kind) {
  Context *context = contextOf(name);
  if (context && static_cast<unsigned>(kind) > TENON_UNION)
    return context->fail("a template must make structs, classes or unions");
  return argumentOf(context, TemplateArgument::Kind::Template, [&](TemplateArgument &made) {
    made.name = unwrap(name);
    made.value = kind;
  });
}

const tenon_argument *tenon_argument_variable(const tenon_variable *variable) {
  if (variable && unwrap(variable)->local)
    return contextOf(variable)->fail("a function's variable cannot be a template argument");
  return argumentOf(contextOf(variable), TemplateArgument::Kind::Variable,
                    [&](TemplateArgument &made) { made.variable = unwrap(variable); });
}

const tenon_argument *tenon_argument_function(const tenon_function *function) {
  return argumentOf(contextOf(function), TemplateArgument::Kind::Function,
                    [&](TemplateArgument &made) { made.function = unwrap(function); });
}

const tenon_argument *tenon_argument_pack(tenon_context *context,
                                          const tenon_argument *const *arguments, size_t count) {
  auto all = context ? unwrapAll(*unwrap(context), arguments, count) : std::nullopt;
  if (!all)
    return nullptr;
  return argumentOf(unwrap(context), TemplateArgument::Kind::Pack,
                    [&](TemplateArgument &made) { made.elements = *all; });
}

} // extern "C"
} // namespace tenon::abi
