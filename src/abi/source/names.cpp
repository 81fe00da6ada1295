// Names and template arguments, each made once.
#include "abi/source/operators.h"
#include "abi/source/types.h"

#include <algorithm>

namespace tenon::abi {
namespace {

constexpr Complexity maxComplexity{.parts = 1U << 20, .depth = 256};

bool isIntegerType(const SourceType &type) {
  return type.is(SourceType::Kind::Enum) ||
         (type.is(SourceType::Kind::Builtin) && type.builtin >= Builtin::Bool &&
          type.builtin <= Builtin::Char32);
}

/// The types and names within `argument`.
std::vector<Complexity> partsOfArgument(const TemplateArgument &argument) {
  std::vector<Complexity> parts;
  if (argument.type)
    parts.push_back(argument.type->complexity);
  if (argument.name)
    parts.push_back(argument.name->complexity);
  if (const Variable *variable = argument.variable)
    parts.insert(parts.end(), {variable->name->complexity, variable->type->complexity});
  if (const Function *function = argument.function)
    parts.insert(parts.end(), {function->name->complexity, function->type->complexity});
  for (const TemplateArgument *element : argument.elements)
    parts.push_back(element->complexity);
  return parts;
}

const char *faultInArgument(const TemplateArgument &argument) {
  using Kind = TemplateArgument::Kind;
  if (argument.kind == Kind::Integer && !isIntegerType(*argument.type))
    return "the type of an integer argument must be an integer or an enumeration";
  if (argument.type && argument.type->mentionsTemplateParameter)
    return "a template argument cannot depend on a template parameter";
  if (argument.name && argument.name->pattern)
    return "a specialisation is not a template";
  if (const Function *function = argument.function)
    if (function->hasThis() || function->type->mentionsTemplateParameter)
      return "a function as a template argument can neither be a template nor have `this`";
  auto isPack = [](const TemplateArgument *element) { return element->kind == Kind::Pack; };
  return std::ranges::any_of(argument.elements, isPack) ? "a pack cannot hold a pack" : nullptr;
}

} // namespace

MaybeError addComplexity(Complexity &whole, Complexity part) {
  whole.parts += part.parts;
  whole.depth = std::max(whole.depth, part.depth + 1);
  if (whole.parts > maxComplexity.parts || whole.depth > maxComplexity.depth)
    return Error{"a name or a type is too large, or nested too deeply"};
  return std::nullopt;
}

bool isIdentifier(std::string_view text) {
  auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
  auto isAllowed = [&](char letter) {
    return isDigit(letter) || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || letter == '_' || letter == '$' ||
           static_cast<unsigned char>(letter) >= 0x80;
  };
  return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isAllowed);
}

std::string spellingOf(const Name &name) {
  std::string own = name.identifier;
  if (name.scope && (own.empty() || own == "~"))
    own += name.scope->identifier;
  return (name.scope ? spellingOf(*name.scope) + "::" : "") + own + (name.pattern ? "<...>" : "");
}

const Name &nameIn(Context &context, const Name *scope, std::string_view identifier) {
  std::string text(identifier);
  auto [entry, isNew] = context.names.try_emplace(Key(scope, text).bytes);
  Name &name = entry->second;
  if (isNew) {
    name.context = &context;
    name.scope = scope;
    name.identifier = std::move(text);
    if (scope)
      name.complexity = {scope->complexity.parts + 1, scope->complexity.depth + 1};
  }
  return name;
}

Result<const Name *> parseName(Context &context, const Name *scope, std::string_view path) {
  while (true) {
    if (scope && !isIdentifier(scope->identifier))
      return Error{"'" + spellingOf(*scope) + "' cannot be a scope"};
    size_t end = path.find("::");
    std::string part(path.substr(0, end));
    if (const Operator *found = findOperator(part))
      part = "operator " + std::string(found->spelling);
    else if (!isIdentifier(part) && !isIdentifier(literalSuffixOf(part)))
      return Error{"'" + part + "' is not a name"};
    scope = &nameIn(context, scope, part);
    Complexity whole;
    if (MaybeError error = addComplexity(whole, scope->complexity))
      return *error;
    if (end == std::string_view::npos)
      return scope;
    path.remove_prefix(end + 2);
  }
}

Result<const Name *> specialize(const Name &pattern, Arguments arguments) {
  if (pattern.pattern)
    return Error{"'" + spellingOf(pattern) + "' has its arguments already"};
  if (arguments.empty())
    return Error{"'" + spellingOf(pattern) + "' needs an argument, if only an empty pack"};
  Name name = pattern;
  name.pattern = &pattern;
  name.arguments.assign(arguments.begin(), arguments.end());
  name.tags.clear();
  for (const TemplateArgument *argument : arguments)
    if (MaybeError error = addComplexity(name.complexity, argument->complexity))
      return *error;
  // No text is that long, which keeps these keys apart from those of plain names.
  Key key(&pattern, SIZE_MAX, name.arguments);
  return &pattern.context->names.try_emplace(key.bytes, std::move(name)).first->second;
}

Result<const TemplateArgument *> makeArgument(TemplateArgument argument) {
  if (const char *fault = faultInArgument(argument))
    return Error{fault};
  if (argument.type)
    argument.type = argument.kind == TemplateArgument::Kind::Integer ? argument.type->unqualified
                                                                     : argument.type->canonical;
  for (Complexity part : partsOfArgument(argument))
    if (MaybeError error = addComplexity(argument.complexity, part))
      return *error;
  Key key(argument.kind, argument.type, argument.value, argument.name, argument.variable,
          argument.function, argument.elements);
  Context &context = *argument.context;
  return &context.arguments.try_emplace(key.bytes, std::move(argument)).first->second;
}

} // namespace tenon::abi
