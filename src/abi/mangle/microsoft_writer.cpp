// Writes the names and types within a Microsoft symbol.
#include "abi/mangle/microsoft_writer.h"

#include "abi/mangle/plain_names.h"
#include "abi/source/operators.h"
#include "abi/source/types.h"

#include <algorithm>
#include <array>

namespace tenon::abi::microsoft {
namespace {

using Kind = SourceType::Kind;

constexpr size_t maxBackReferences = 10;

/// In the order of Builtin. The ABI has no code for the empty ones.
constexpr std::array<std::string_view, 25> builtinCodes = {
    "X",  "_N", "D",  "C",  "E",  "F",  "G", "H", "I", "J", "K", "_J", "_K",
    "_L", "_M", "_W", "_Q", "_S", "_U", "",  "M", "N", "O", "",  "$$T"};

char keywordCode(Class::Keyword keyword) {
  return "UVT"[static_cast<size_t>(keyword)];
}

char conventionCode(const Target &target, Convention convention) {
  switch (convention) {
  case Convention::ThisCall:
    return 'E';
  case Convention::StdCall:
    return 'G';
  case Convention::FastCall:
    return 'I';
  case Convention::VectorCall:
    return 'Q';
  case Convention::RegCall:
    return target.hasRegCall4 ? 'x' : 'w';
  case Convention::Swift:
    return 'S';
  case Convention::SwiftAsync:
    return 'W';
  case Convention::PreserveMost:
    return 'U';
  case Convention::PreserveNone:
    return 'V';
  default:
    return 'A';
  }
}

bool is32Bit(const SourceType &type) {
  return type.context->model.target().pointerSize == 4;
}

bool isIndirect(const SourceType &type) {
  return type.is(Kind::Pointer) || type.is(Kind::MemberPointer) || type.isReference();
}

/// A row of the table in docs/internals/symbols.md: what comes before the code of `type` in each
/// `Writer::Place`. A star stands for the letter of its qualifiers.
std::array<std::string_view, 4> prefixesOf(const SourceType &type) {
  if (type.is(Kind::Array))
    return {"", "A", "$$B", "$$B"};
  if (type.is(Kind::Function)) {
    const std::string_view alone = type.traits.qualifiesThis() ? "$$A8@@" : "$$A6";
    return {alone, "6", alone, alone};
  }
  // A pointer shows its qualifiers in its own first letter.
  if (type.qualifiers.any() && !isIndirect(type))
    return {"", "*", "$$C*", type.is(Builtin::Void) ? "" : "?*"};
  return {"", "*", "", type.name || type.is(Kind::Vector) ? "?*" : ""};
}

/// Only a class with virtual bases has a complete destructor apart from its base destructor.
bool destroysVirtualBases(const Function &function, Variant variant) {
  auto bringsVirtual = [](const Base &base) {
    return base.isVirtual || !base.record->layout.virtualBases.empty();
  };
  return function.is(Function::Kind::Destructor) && variant == Variant::Complete &&
         std::ranges::any_of(function.owner->record->bases, bringsVirtual);
}

/// Empty for an ordinary identifier.
std::string_view specialCodeOf(const Function &function, Variant variant) {
  if (function.is(Function::Kind::Constructor))
    return "?0";
  if (function.is(Function::Kind::Conversion))
    return "?B";
  if (variant >= Variant::Deleting)
    return variant == Variant::Deleting ? "?_G" : "?_E";
  if (function.is(Function::Kind::Destructor))
    return destroysVirtualBases(function, variant) ? "?_D" : "?1";
  const Operator *named = findOperator(function.name->identifier);
  return named ? named->microsoft : "";
}

/// The class of <immintrin.h> that a vector is known as, after its keyword's code. Or empty.
std::string intrinsicNameOf(const SourceType &vector) {
  Result<const Type *> element = modelTypeOf(*vector.element);
  uint64_t bits = (*element)->size * 8 * vector.count;
  std::string name = "__m" + std::to_string(bits);
  if (vector.element->is(Builtin::LongLong) && bits >= 64)
    return "T" + name + (bits == 64 ? "" : "i");
  if (bits < 128)
    return "";
  return vector.element->is(Builtin::Float)    ? "T" + name
         : vector.element->is(Builtin::Double) ? "U" + name + "d"
                                               : "";
}

} // namespace

void Writer::number(int64_t value) {
  auto magnitude = static_cast<uint64_t>(value);
  if (value < 0) {
    out += '?';
    magnitude = 0 - magnitude;
  }
  if (magnitude >= 1 && magnitude <= 10) {
    out += static_cast<char>('0' + magnitude - 1);
    return;
  }
  std::string digits = "@";
  do
    digits.insert(digits.begin(), static_cast<char>('A' + magnitude % 16));
  while ((magnitude /= 16) != 0);
  out += digits;
}

void Writer::identifier(const std::string &text) {
  if (auto known = std::ranges::find(identifiers_, text); known != identifiers_.end()) {
    out += static_cast<char>('0' + (known - identifiers_.begin()));
    return;
  }
  if (identifiers_.size() < maxBackReferences)
    identifiers_.push_back(text);
  (out += text) += '@';
}

void Writer::name(const Name &name, const Function *function, Variant variant) {
  unqualifiedName(name, function, variant);
  for (const Name *scope = name.scope; scope; scope = scope->scope)
    unqualifiedName(*scope, nullptr, Variant::Complete);
  out += '@';
}

void Writer::specialization(const Name &name, const Function *function, Variant variant) {
  Writer inner("?$");
  if (function)
    inner.unnumbered_ = std::move(unnumbered_);
  inner.unqualifiedName(*name.pattern, function, variant);
  bool followsPack = false;
  for (const TemplateArgument *each : name.arguments) {
    bool isPack = each->kind == TemplateArgument::Kind::Pack;
    inner.out += std::exchange(followsPack, isPack) && isPack ? "$$Z" : "";
    inner.argument(*each);
  }

  // A class counts as one identifier, and a function as none.
  if (function)
    unnumbered_ = std::move(inner.unnumbered_);
  if (function || unnumbered_.contains(&name)) {
    (out += inner.out) += '@';
    return;
  }
  identifier(inner.out);
  if (name.context->model.target().dialect != Dialect::Msvc &&
      std::ranges::count(identifiers_, inner.out) == 0)
    unnumbered_.insert(&name);
}

void Writer::unqualifiedName(const Name &name, const Function *function, Variant variant) {
  if (name.pattern) {
    specialization(name, function, variant);
  } else if (std::string_view code = function ? specialCodeOf(*function, variant) : "";
             !code.empty()) {
    out += code;
  } else if (std::string_view suffix = literalSuffixOf(name.identifier); !suffix.empty()) {
    out += "?__K";
    identifier(std::string(suffix));
  } else {
    identifier(name.identifier);
  }
}

void Writer::argument(const TemplateArgument &argument) {
  switch (argument.kind) {
  case TemplateArgument::Kind::Type:
    return type(*argument.type, Place::TemplateArgument);
  case TemplateArgument::Kind::Integer:
    out += "$0";
    return number(argument.value);
  case TemplateArgument::Kind::Template:
    out += keywordCode(static_cast<Class::Keyword>(argument.value));
    return name(*argument.name);
  case TemplateArgument::Kind::Variable:
    out += "$1?";
    return variable(*argument.variable);
  case TemplateArgument::Kind::Function:
    out += "$1?";
    return function(*argument.function, Variant::Complete);
  case TemplateArgument::Kind::Pack:
    break;
  }
  if (argument.elements.empty())
    out += "$$V";
  for (const TemplateArgument *element : argument.elements)
    this->argument(*element);
}

void Writer::function(const Function &function, Variant variant) {
  name(*function.name, &function, variant);
  if (function.owner) {
    bool isVirtual = function.isVirtual && !destroysVirtualBases(function, variant);
    const char *byAccess = function.isStatic ? "SKC" : isVirtual ? "UME" : "QIA";
    out += byAccess[static_cast<size_t>(function.access)];
  } else {
    out += 'Y';
  }
  signature(function, variant);
}

void Writer::signature(const Function &function, Variant variant) {
  functionHead(*function.type, function.callee());
  if (variant >= Variant::Deleting) {
    // void *(unsigned flags)
    out += is32Bit(*function.type) ? "PAXI@Z" : "PEAXI@Z";
    return;
  }
  if (destroysVirtualBases(function, variant))
    out += 'X';
  else if (function.is(Function::Kind::Constructor) || function.is(Function::Kind::Destructor))
    out += '@';
  else
    type(*function.type->element, Place::Result);
  parameters(*function.type);
  // A function's own `noexcept` is not in its symbol.
  out += 'Z';
}

void Writer::localName(const std::string &text, const LocalPlace &place) {
  const Function &owner = *place.function;
  identifier(text);
  out += '?';
  number(place.block);
  out += "??";
  // A C function has no type here, unless its own symbol shows its convention.
  if (hasPlainSymbol(owner) && !(owner.isExternC && hasSizeSuffix(owner))) {
    name(*owner.name);
    out += '9';
  } else {
    function(owner, Variant::Base);
  }
  out += '@';
}

void Writer::variable(const Variable &variable) {
  if (variable.local) {
    localName(variable.name->identifier, *variable.local);
    out += '4';
  } else {
    name(*variable.name);
    out += variable.owner ? "210"[static_cast<size_t>(variable.access)] : '3';
  }
  const SourceType &declared = *variable.type;
  if (declared.is(Kind::Array)) {
    // It is written as a pointer to its first element.
    qualifiers(qualifiersOf(declared), 'P');
    type(*declared.element, Place::Pointee);
    qualifiers(declared.element->is(Kind::Array) ? Qualifiers{} : qualifiersOf(declared));
    return;
  }
  type(declared, Place::Parameter);
  if (!isIndirect(declared))
    return qualifiers(declared.qualifiers);
  width(declared, declared.qualifiers);
  qualifiers(qualifiersOf(*declared.element), declared.is(Kind::MemberPointer) ? 'Q' : 'A');
  if (declared.is(Kind::MemberPointer))
    name(*declared.owner->name);
}

/// Four letters in a row stand for none, const, volatile and both.
void Writer::qualifiers(Qualifiers qualifiers, char first) {
  out += static_cast<char>(first + (qualifiers.isConst ? 1 : 0) + (qualifiers.isVolatile ? 2 : 0));
}

/// `__ptr64` and `__restrict`.
void Writer::width(const SourceType &type, Qualifiers qualifiers) {
  out += is32Bit(type) ? "" : "E";
  out += qualifiers.isRestrict ? "I" : "";
}

void Writer::convention(const SourceType &function, Callee callee) {
  out += conventionCode(function.context->model.target(), conventionOf(function, callee));
}

void Writer::type(const SourceType &type, Place place) {
  const std::array<std::string_view, 4> prefixes = prefixesOf(type);
  for (const char letter : prefixes[static_cast<size_t>(place)])
    letter == '*' ? qualifiers(type.qualifiers) : out.push_back(letter);

  switch (type.kind) {
  case Kind::Builtin:
    if (builtinCodes[static_cast<size_t>(type.builtin)].empty())
      return extensionType(type);
    out += builtinCodes[static_cast<size_t>(type.builtin)];
    return;
  case Kind::Pointer:
  case Kind::LValueReference:
  case Kind::RValueReference:
  case Kind::MemberPointer:
    return pointerType(type);
  case Kind::Array:
    return arrayType(type);
  case Kind::Vector:
  case Kind::Complex:
  case Kind::Atomic:
    return extensionType(type);
  case Kind::Enum:
    out += "W4";
    return name(*type.name);
  case Kind::Class:
    out += keywordCode(type.owner->keyword);
    return name(*type.name);
  case Kind::Function:
    return functionType(type, type.traits.qualifiesThis() ? Callee::Method : Callee::Function);
  case Kind::TemplateParameter:
    break;
  }
  brokenRule("a Microsoft symbol has only types whose template arguments are put in");
}

void Writer::pointerType(const SourceType &pointer) {
  const SourceType &pointee = *pointer.element;
  if (pointer.isReference())
    out += pointer.is(Kind::LValueReference) ? "A" : "$$Q";
  else
    qualifiers(pointer.qualifiers, 'P');
  if (pointee.is(Kind::Function))
    out += pointer.qualifiers.isRestrict ? "I" : "";
  else
    width(pointer, pointer.qualifiers);
  if (!pointer.is(Kind::MemberPointer))
    return type(pointee, Place::Pointee);

  if (pointee.is(Kind::Function)) {
    out += '8';
    name(*pointer.owner->name);
    return functionType(pointee, Callee::Method);
  }
  qualifiers(qualifiersOf(pointee), 'Q');
  name(*pointer.owner->name);
  type(pointee, Place::Parameter);
}

void Writer::arrayType(const SourceType &array) {
  std::vector<uint64_t> bounds;
  const SourceType *element = &array;
  for (; element->is(Kind::Array); element = element->element)
    bounds.push_back(element->count);
  out += 'Y';
  number(static_cast<int64_t>(bounds.size()));
  for (uint64_t bound : bounds)
    number(static_cast<int64_t>(bound));
  type(*element, Place::TemplateArgument);
}

/// MSVC has no such types. Clang writes them as classes in a namespace of its own.
void Writer::extensionType(const SourceType &extension) {
  if (std::string intrinsic = extension.is(Kind::Vector) ? intrinsicNameOf(extension) : "";
      !intrinsic.empty()) {
    out += intrinsic.front();
    identifier(intrinsic.substr(1));
    out += '@';
    return;
  }
  out += extension.is(Kind::Vector) ? 'T' : 'U';
  if (!extension.element) {
    identifier(extension.is(Builtin::Float16) ? "_Float16" : "__float128");
  } else {
    Writer inner("?$");
    inner.identifier(extension.is(Kind::Vector)   ? "__vector"
                     : extension.is(Kind::Atomic) ? "_Atomic"
                                                  : "_Complex");
    inner.type(*extension.element, Place::TemplateArgument);
    if (extension.is(Kind::Vector)) {
      inner.out += "$0";
      inner.number(static_cast<int64_t>(extension.count));
    }
    identifier(inner.out);
  }
  identifier("__clang");
  out += '@';
}

void Writer::functionHead(const SourceType &function, Callee callee) {
  const FunctionTraits &traits = function.traits;
  if (callee == Callee::Method) {
    width(function, traits.thisQualifiers);
    if (traits.refQualifier != RefQualifier::None)
      out += traits.refQualifier == RefQualifier::LValue ? 'G' : 'H';
    qualifiers(traits.thisQualifiers);
  }
  convention(function, callee);
}

void Writer::functionType(const SourceType &function, Callee callee) {
  functionHead(function, callee);
  type(*function.element, Place::Result);
  parameters(function);
  out += function.traits.isNoexcept ? "_E" : "Z";
}

void Writer::parameters(const SourceType &function) {
  for (size_t index = 0; index < function.parameters.size(); ++index)
    parameter(*function.writtenParameters[index], *function.parameters[index]);
  out += function.traits.isVariadic ? 'Z' : function.parameters.empty() ? 'X' : '@';
}

/// An array or a function is a pointer, but not the same parameter type as one. An array's is
/// const.
void Writer::parameter(const SourceType &written, const SourceType &decayed) {
  bool hasDecayed = written.is(Kind::Array) || written.is(Kind::Function);
  const SourceType &shown =
      hasDecayed ? qualified(decayed, {.isConst = written.is(Kind::Array)}) : written;
  std::pair key(shown.canonical, hasDecayed);
  if (auto known = std::ranges::find(parameters_, key); known != parameters_.end()) {
    out += static_cast<char>('0' + (known - parameters_.begin()));
    return;
  }
  size_t start = out.size();
  type(shown, Place::Parameter);
  if (out.size() - start > 1 && parameters_.size() < maxBackReferences)
    parameters_.push_back(key);
}

} // namespace tenon::abi::microsoft
