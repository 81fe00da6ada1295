// Declaring functions, methods and variables.
#include "abi/source/classes.h"
#include "abi/source/operators.h"

#include <unordered_set>

namespace tenon::abi {
namespace {

Error errorAbout(const Name &name, std::string_view fault) {
  return {"'" + spellingOf(name) + "' " + std::string(fault)};
}

/// What tells overloads apart. A conversion's result is part of its name.
Key overloadKeyOf(const Function &function, const Name *name) {
  const SourceType &type = *function.type->canonical;
  const SourceType *result = function.is(Function::Kind::Conversion) ? type.element : nullptr;
  return Key(name, function.name->identifier, result, type.parameters, type.traits.thisQualifiers,
             type.traits.refQualifier, type.traits.isVariadic);
}

/// The nearest method of that signature on each way through the bases.
void findOverridden(const Record &record, uint64_t signature,
                    std::unordered_set<const Record *> &seen,
                    std::vector<const Function *> &found) {
  for (const Base &base : record.bases) {
    if (!base.record->layout.isPolymorphic || !seen.insert(base.record).second)
      continue;
    const auto &methods = classOf(*base.record).virtualMethods;
    if (auto method = methods.find(signature); method != methods.end())
      found.push_back(method->second);
    else
      findOverridden(*base.record, signature, seen, found);
  }
}

bool mayReplaceResult(const SourceType &own, const SourceType &overridden) {
  auto leadsToClass = [](const SourceType &type) {
    return (type.is(SourceType::Kind::Pointer) || type.isReference()) &&
           type.element->is(SourceType::Kind::Class);
  };
  return own.canonical == overridden.canonical ||
         (own.kind == overridden.kind && leadsToClass(own) && leadsToClass(overridden));
}

const char *faultInFunction(const Function &function) {
  const SourceType &type = *function.type;
  if (!type.is(SourceType::Kind::Function))
    return "is not given a function type";
  bool isStructor =
      function.is(Function::Kind::Constructor) || function.is(Function::Kind::Destructor);
  if (type.traits.qualifiesThis() && (!function.hasThis() || isStructor))
    return "cannot have qualifiers on `this`";
  if (isStructor && !type.element->is(Builtin::Void))
    return "must have a void result";
  if (!function.is(Function::Kind::Ordinary) && !function.hasThis())
    return "must have `this`";
  if (function.is(Function::Kind::Conversion) && !type.parameters.empty())
    return "cannot have parameters";
  if (function.defaultCount > type.parameters.size())
    return "has more default arguments than parameters";
  if (function.defaultCount != 0 && function.isDefaulted)
    return "cannot both be defaulted and have default arguments";
  if (function.isExternC && (function.name->pattern || !isIdentifier(function.name->identifier)))
    return "cannot be extern \"C\"";
  return nullptr;
}

const char *faultInVirtual(const Function &method) {
  if (!method.isVirtual)
    return method.isPure ? "is pure, but not virtual" : nullptr;
  if (method.isStatic || method.is(Function::Kind::Constructor) ||
      method.type->mentionsTemplateParameter)
    return "cannot be virtual";
  for (const Function *overridden : method.overrides) {
    if (!mayReplaceResult(*method.type->element, *overridden->type->element))
      return "has a result that is not covariant with that of the method it overrides";
    if (method.type->traits.convention != overridden->type->traits.convention ||
        method.type->traits.registerCount != overridden->type->traits.registerCount)
      return "has another calling convention than the method it overrides";
  }
  return nullptr;
}

const char *faultInPlace(const LocalPlace &place) {
  if (!place.function->isUserProvided())
    return "cannot be in a function that is defaulted or deleted";
  if (place.function->type->mentionsTemplateParameter)
    return "must be in an instance of the template";
  if (place.namesakes > place.position || place.block < LocalPlace::outermostBlock)
    return "cannot have those numbers";
  return nullptr;
}

bool isAllocationFunction(const Name &name) {
  const Operator *named = findOperator(name.identifier);
  return named && (named->spelling.starts_with("new") || named->spelling.starts_with("delete"));
}

/// Templates that differ only in their results are different templates.
std::string functionKeyOf(const Function &function) {
  const SourceType &declared = function.declaredType();
  return overloadKeyOf(function, function.name).bytes +
         Key(declared.mentionsTemplateParameter ? declared.canonical : nullptr).bytes;
}

} // namespace

uint64_t signatureNumberOf(const Function &method) {
  auto &numbers = method.context->methodSignatures;
  return numbers.try_emplace(overloadKeyOf(method, nullptr).bytes, numbers.size()).first->second;
}

Result<const Function *> declareFunction(Function function) {
  if (!function.owner && function.name->identifier == "operator")
    function.kind = Function::Kind::Conversion;
  function.type = &withoutUsualConvention(*function.type, function.callee());
  if (const char *fault = faultInFunction(function))
    return errorAbout(*function.name, fault);
  const Function &known =
      function.context->functions.try_emplace(functionKeyOf(function), function).first->second;
  if (known.type->canonical != function.type->canonical || known.isExternC != function.isExternC ||
      known.owner != function.owner || known.isInline != function.isInline)
    return errorAbout(*function.name, "is declared in two ways");
  return &known;
}

Result<const Function *> addMethod(Class &owner, Function method) {
  if (MaybeError error = checkOpen(owner))
    return *error;
  if (!owner.record->facts.isCxx)
    return errorAbout(*owner.name, "is a C type, and cannot have methods");
  method.owner = &owner;
  method.isStatic |= isAllocationFunction(*method.name);
  if (method.name->identifier == "operator")
    method.kind = Function::Kind::Conversion;
  method.type = &withoutUsualConvention(*method.type, method.callee());
  if (const char *fault = faultInFunction(method))
    return errorAbout(*method.name, fault);
  // Microsoft's compilers ignore a convention on a constructor.
  if (method.is(Function::Kind::Constructor) && owner.context->model.target().isMicrosoft()) {
    FunctionTraits traits = method.type->traits;
    traits.convention = Convention::Default;
    method.type = *functionType(*method.type->element, method.type->writtenParameters, traits);
  }

  uint64_t signature = signatureNumberOf(method);
  std::unordered_set<const Record *> seen;
  findOverridden(*owner.record, signature, seen, method.overrides);
  method.isVirtual |= !method.overrides.empty();
  if (const char *fault = faultInVirtual(method))
    return errorAbout(*method.name, fault);

  auto [entry, isNew] = owner.context->functions.try_emplace(functionKeyOf(method), method);
  if (!isNew)
    return errorAbout(*method.name, "is declared twice");
  Function &added = entry->second;
  owner.functions.push_back(&added);
  if (added.isVirtual)
    owner.virtualMethods.emplace(signature, &added);
  if (added.is(Function::Kind::Destructor))
    owner.destructor = &added;
  return &added;
}

Result<const Function *> specialize(const Function &pattern, Arguments arguments) {
  if (pattern.isVirtual || pattern.isExternC || pattern.is(Function::Kind::Destructor))
    return errorAbout(*pattern.name, "cannot be a template");
  Result<const Name *> name = specialize(*pattern.name, arguments);
  if (!name)
    return name.error();
  Result<const SourceType *> type = substitute(*pattern.type, arguments);
  if (!type)
    return type.error();
  Function instance = pattern;
  instance.name = *name;
  instance.type = *type;
  instance.patternType = pattern.type;
  return declareFunction(std::move(instance));
}

Result<const Variable *> declareVariable(const Variable &variable) {
  const SourceType &type = *variable.type;
  if (!isIdentifier(variable.name->identifier) || (variable.isExternC && variable.name->pattern))
    return errorAbout(*variable.name, "cannot name this variable");
  if (type.is(SourceType::Kind::Function) || type.is(Builtin::Void) ||
      type.mentionsTemplateParameter)
    return errorAbout(*variable.name, "must be an object or a reference");
  if (const char *fault = variable.local ? faultInPlace(*variable.local) : nullptr)
    return errorAbout(*variable.name, fault);
  // Two variables at one position would share Microsoft's guard.
  const Key key =
      variable.local ? Key(variable.local->function, variable.local->position) : Key(variable.name);
  const Variable &known =
      variable.context->variables.try_emplace(key.bytes, variable).first->second;
  if (known.name != variable.name)
    return errorAbout(*variable.name, "has the position of '" + spellingOf(*known.name) + "'");
  if (known.type->canonical != type.canonical || known.isExternC != variable.isExternC ||
      known.owner != variable.owner || known.local != variable.local)
    return errorAbout(*variable.name, "is declared in two ways");
  return &known;
}

} // namespace tenon::abi
