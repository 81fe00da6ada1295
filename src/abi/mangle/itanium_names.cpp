// Symbols under section 5.1 of the Itanium C++ ABI.
#include "abi/mangle/itanium_names.h"

#include "abi/mangle/itanium_tags.h"
#include "abi/mangle/plain_names.h"
#include "abi/source/operators.h"
#include "abi/source/types.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tenon::abi::itanium {
namespace {

using Kind = SourceType::Kind;

/// In the order of Builtin.
constexpr std::array builtinCodes = {"v",  "b",     "c", "a", "h", "s", "t", "i",  "j",
                                     "l",  "m",     "x", "y", "n", "o", "w", "Du", "Ds",
                                     "Di", "DF16_", "f", "d", "e", "g", "Dn"};

std::string signedNumber(int64_t value) {
  auto bits = static_cast<uint64_t>(value);
  return value < 0 ? "n" + std::to_string(0 - bits) : std::to_string(bits);
}

/// Writes one symbol. Each part that it has written can later be replaced by its number.
std::string_view conventionQualifier(const Target &target, Convention convention) {
  switch (convention) {
  case Convention::SystemV:
    return "U8sysv_abi";
  case Convention::Win64:
    return "U6ms_abi";
  case Convention::StdCall:
    return "U7stdcall";
  case Convention::FastCall:
    return "U8fastcall";
  case Convention::ThisCall:
    return target.followsGcc() ? "U8thiscall" : "";
  case Convention::Swift:
    return "U9swiftcall";
  case Convention::SwiftAsync:
    return "U14swiftasynccall";
  default:
    return "";
  }
}

class ItaniumWriter {
public:
  explicit ItaniumWriter(std::string start = {}) : out(std::move(start)) {}

  void function(const Function &function, Variant variant) {
    if (function.isExternC)
      return ownName(function);
    const Tags ofResult = tagsOfType(*function.type->element);
    name(*function.name, {&function, variant, unmentionedBy(function, ofResult)});

    const bool outer = std::exchange(impliesTags_, impliesTags_ && ofResult.empty());
    if (function.name->pattern && function.is(Function::Kind::Ordinary))
      type(*function.declaredType().element);
    parameters(function.declaredType());
    impliesTags_ = outer;
  }

  void variable(const Variable &variable) {
    if (variable.local)
      return localVariable(variable, *variable.local);
    name(symbolNameOf(variable),
         {.impliedTags = unmentionedBy(variable, tagsOfType(*variable.type))});
  }

  void type(const SourceType &type) {
    if (type.is(Kind::Builtin) && !type.qualifiers.any()) {
      out += builtinCodes[static_cast<size_t>(type.builtin)];
    } else if (type.name && !type.qualifiers.any()) {
      namedType(*type.name);
    } else if (!refer(type)) {
      compoundType(type);
      written_.add(type);
    }
  }

  std::string out;

private:
  /// What the last part of a name needs to know of its declaration.
  struct Leaf {
    const Function *function = nullptr;
    Variant variant = Variant::Complete;
    /// Those of its result or its type that the rest of the symbol does not show.
    Tags impliedTags = {};
  };

  Tags tagsOfType(const SourceType &type) const {
    return impliesTags_ ? tagsMentionedBy(type, written_) : Tags();
  }

  template <typename Declared> Tags unmentionedBy(const Declared &declared, Tags tags) const {
    if (!tags.empty())
      for (const std::string &tag : tagsMentionedBy(declared, written_))
        tags.erase(tag);
    return tags;
  }

  /// All variants of a structor share their variables, which are named after the complete one.
  void localVariable(const Variable &variable, const LocalPlace &place) {
    Tags implied = tagsOfType(*variable.type);
    for (const std::string &tag : tagsSpelledBy(*place.function, written_))
      implied.erase(tag);
    out += 'Z';
    if (hasPlainSymbol(*place.function))
      ownName(*place.function);
    else
      function(*place.function, Variant::Complete);
    out += 'E';
    unqualifiedName(*variable.name, {.impliedTags = implied});
    if (place.namesakes == 0)
      return;
    const std::string number = std::to_string(place.namesakes - 1);
    out += number.size() == 1 ? "_" + number : "__" + number + "_";
  }

  /// Writes the code that stands for a name or a type, if it has one.
  template <typename Part> bool refer(const Part &part) {
    const std::string code = written_.codeFor(part);
    out += code;
    return !code.empty();
  }

  void name(const Name &name, const Leaf &leaf) {
    bool isNested = name.scope && !isStd(name.scope);
    if (isNested) {
      out += 'N';
      if (leaf.function) {
        qualifiers(leaf.function->type->traits.thisQualifiers);
        refQualifier(leaf.function->type->traits.refQualifier);
      }
    }
    components(name, leaf);
    if (isNested)
      out += 'E';
  }

  void components(const Name &name, const Leaf &leaf) {
    if (name.pattern) {
      prefix(*name.pattern, leaf);
      out += 'I';
      for (const TemplateArgument *each : name.arguments)
        argument(*each);
      out += 'E';
      return;
    }
    if (name.scope)
      prefix(*name.scope, {});
    unqualifiedName(name, leaf);
  }

  void prefix(const Name &name, const Leaf &leaf) {
    if (refer(name))
      return;
    components(name, leaf);
    written_.add(name);
  }

  void namedType(const Name &named) {
    if (refer(named))
      return;
    name(named, {});
    written_.add(named);
  }

  void sourceName(std::string_view text) { (out += std::to_string(text.size())) += text; }

  void ownName(const Function &function) {
    sourceName(std::string(prefixOfName(function)) + function.name->identifier);
  }

  void unqualifiedName(const Name &name, const Leaf &leaf) {
    if (!leaf.function)
      sourceName(name.identifier);
    else if (!specialName(*leaf.function, leaf.variant))
      ownName(*leaf.function);
    Tags own = leaf.impliedTags;
    own.insert(name.tags.begin(), name.tags.end());
    if (name.isTaggedNamespace)
      return;
    for (const std::string &tag : own) {
      out += 'B';
      sourceName(tag);
    }
  }

  bool specialName(const Function &function, Variant variant) {
    const std::string &identifier = function.name->identifier;
    if (function.is(Function::Kind::Constructor)) {
      out += variant == Variant::Base ? "C2" : "C1";
    } else if (function.is(Function::Kind::Destructor)) {
      out += variant == Variant::Base ? "D2" : variant == Variant::Complete ? "D1" : "D0";
    } else if (function.is(Function::Kind::Conversion)) {
      out += "cv";
      type(*function.declaredType().element);
    } else if (const Operator *named = findOperator(identifier)) {
      bool isUnary = function.type->parameters.size() + (function.hasThis() ? 1 : 0) == 1;
      out += isUnary && !named->itaniumUnary.empty() ? named->itaniumUnary : named->itanium;
    } else if (std::string_view suffix = literalSuffixOf(identifier); !suffix.empty()) {
      out += "li";
      sourceName(suffix);
    } else {
      return false;
    }
    return true;
  }

  void argument(const TemplateArgument &argument) {
    switch (argument.kind) {
    case TemplateArgument::Kind::Type:
      type(*argument.type);
      return;
    case TemplateArgument::Kind::Template:
      namedType(*argument.name);
      return;
    case TemplateArgument::Kind::Integer:
      out += 'L';
      type(*argument.type);
      out += (*modelTypeOf(*argument.type))->isSigned
                 ? signedNumber(argument.value)
                 : std::to_string(static_cast<uint64_t>(argument.value));
      break;
    case TemplateArgument::Kind::Variable:
    case TemplateArgument::Kind::Function:
      out += "XadL_Z";
      if (argument.function)
        function(*argument.function, Variant::Complete);
      else
        variable(*argument.variable);
      out += 'E';
      break;
    case TemplateArgument::Kind::Pack:
      out += 'J';
      for (const TemplateArgument *element : argument.elements)
        this->argument(*element);
      break;
    }
    out += 'E';
  }

  void qualifiers(Qualifiers given) {
    out += given.isRestrict ? "r" : "";
    out += given.isVolatile ? "V" : "";
    out += given.isConst ? "K" : "";
  }

  void refQualifier(RefQualifier given) {
    if (given != RefQualifier::None)
      out += given == RefQualifier::LValue ? 'R' : 'O';
  }

  /// Only the type of a function shows `roles`, and its name does not.
  void parameters(const SourceType &function, const SwiftParameters &roles = {}) {
    static constexpr std::string_view roleCodes[] = {"", "U21swift_indirect_result",
                                                     "U13swift_context", "U19swift_async_context",
                                                     "U18swift_error_result"};
    for (size_t index = 0; const SourceType *parameter : function.parameters) {
      out += roleCodes[static_cast<size_t>(roles.roleOf(index++))];
      type(*parameter);
    }
    if (function.traits.isVariadic)
      out += 'z';
    else if (function.parameters.empty())
      out += 'v';
  }

  void functionType(const SourceType &function) {
    const FunctionTraits &traits = function.traits;
    const Target &target = function.context->model.target();
    out += conventionQualifier(target, traits.convention);
    if (traits.registerCount != 0 && target.followsGcc())
      out += "U7regparmILi" + std::to_string(traits.registerCount) + "EE";
    qualifiers(traits.thisQualifiers);
    out += traits.isNoexcept ? "DoF" : "F";
    type(*function.element);
    parameters(function, traits.swift);
    refQualifier(traits.refQualifier);
    out += 'E';
  }

  /// What comes before the element of a type that has one.
  static std::string constructorCode(const SourceType &type) {
    std::string count = type.count ? std::to_string(type.count) : "";
    switch (type.kind) {
    case Kind::Pointer:
      return "P";
    case Kind::LValueReference:
      return "R";
    case Kind::RValueReference:
      return "O";
    case Kind::Array:
      return "A" + count + "_";
    case Kind::Atomic:
      return "U7_Atomic";
    case Kind::Vector:
      return "Dv" + count + "_";
    default:
      return "C";
    }
  }

  void compoundType(const SourceType &compound) {
    if (compound.qualifiers.any()) {
      qualifiers(compound.qualifiers);
      type(*compound.unqualified);
    } else if (compound.is(Kind::TemplateParameter)) {
      out += "T" + (compound.count ? std::to_string(compound.count - 1) : "") + "_";
    } else if (compound.is(Kind::Function)) {
      functionType(compound);
    } else if (compound.is(Kind::MemberPointer)) {
      out += 'M';
      type(*compound.owner->type);
      memberType(*compound.element);
    } else {
      out += constructorCode(compound);
      type(*compound.element);
    }
  }

  /// A method's type counts as belonging to its class, so it is never the same as another type.
  void memberType(const SourceType &member) {
    if (!member.is(Kind::Function))
      return type(member);
    functionType(member);
    written_.addUnique();
  }

  Substitutions written_;
  /// This is off in the signature of a function whose result has tags.
  bool impliesTags_ = true;
};

std::string callOffset(int64_t fixed, int64_t position) {
  return position ? "v" + signedNumber(fixed) + "_" + signedNumber(position) + "_"
                  : "h" + signedNumber(fixed) + "_";
}

std::string symbolForType(std::string start, const SourceType &type) {
  ItaniumWriter writer(std::move(start));
  writer.type(type);
  return std::move(writer.out);
}

} // namespace

std::string symbolOf(const Function &function, Variant variant) {
  if (hasPlainSymbol(function))
    return plainSymbolOf(function) + suffixOnLinux(function, variant);
  ItaniumWriter writer("_Z");
  writer.function(function, variant);
  return writer.out + suffixOnLinux(function, variant);
}

std::string symbolOf(const Variable &variable) {
  const Name &name = *variable.name;
  const bool isPlain = !name.scope && !name.pattern && name.tags.empty() &&
                       tagsMentionedBy(*variable.type, {}).empty();
  if (variable.isExternC || isPlain)
    return name.identifier;
  ItaniumWriter writer("_Z");
  writer.variable(variable);
  return std::move(writer.out);
}

std::string guardSymbol(const Variable &variable) {
  ItaniumWriter writer("_ZGV");
  writer.variable(variable);
  return std::move(writer.out);
}

std::string thunkSymbol(const Function &method, Variant variant, const Thunk &thunk) {
  const ReturnAdjustment &result = thunk.returnAdjustment;
  std::string offsets =
      callOffset(thunk.thisAdjustment.fixed, thunk.thisAdjustment.vcallOffsetOffset);
  if (!result.isEmpty())
    offsets = "c" + offsets + callOffset(result.fixed, result.vbaseOffsetOffset);
  ItaniumWriter writer("_ZT" + offsets);
  writer.function(method, variant);
  return std::move(writer.out);
}

std::string vtableSymbol(const Class &owner) {
  return symbolForType("_ZTV", *owner.type);
}

std::string vttSymbol(const Class &owner) {
  return symbolForType("_ZTT", *owner.type);
}

std::string constructionVtableSymbol(const Class &owner, Subobject base) {
  ItaniumWriter writer("_ZTC");
  writer.type(*owner.type);
  writer.out += std::to_string(base.offset) + "_";
  writer.type(*classOf(*base.record).type);
  return std::move(writer.out);
}

std::string typeInfoSymbol(const SourceType &type) {
  return "_ZTI" + typeInfoText(type);
}

std::string typeInfoText(const SourceType &type) {
  return symbolForType("", dynamicFormOf(type));
}

} // namespace tenon::abi::itanium
