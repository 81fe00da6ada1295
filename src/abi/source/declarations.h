// Declarations as source code has them: with the names and types that symbols spell out.
#pragma once

#include "abi/callconv/structors.h"
#include "abi/model/error.h"
#include "abi/model/record.h"
#include "abi/model/signature.h"

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace tenon::abi {

class Context;
struct Class;
struct Function;
struct Name;
struct SourceType;
struct Variable;

/// Everything here belongs to one Context. Equal names, arguments and types have equal addresses.
struct Owned {
  Context *context = nullptr;
};

/// How large something is when written out in full. Limits on this keep symbols and stacks finite.
struct Complexity {
  uint32_t parts = 1;
  uint32_t depth = 1;
};

struct TemplateArgument : Owned {
  enum class Kind : uint8_t { Type, Integer, Template, Variable, Function, Pack };

  Kind kind = Kind::Type;
  /// Type, and the type of an Integer.
  const SourceType *type = nullptr;
  /// Integer. For a Template, its `Class::Keyword`.
  int64_t value = 0;
  const Name *name = nullptr;
  const Variable *variable = nullptr;
  const Function *function = nullptr;
  std::vector<const TemplateArgument *> elements;
  Complexity complexity;
};

struct Name : Owned {
  /// Null in the global namespace.
  const Name *scope = nullptr;
  /// Or an operator, such as "operator+". A conversion is "operator", a constructor is "" and a
  /// destructor is "~".
  std::string identifier;
  /// Set for a specialisation: the template's own name, and its arguments.
  const Name *pattern = nullptr;
  std::vector<const TemplateArgument *> arguments;
  /// Sorted. A namespace's are inherited by its members, and never spelled in its own name.
  mutable std::vector<std::string> tags;
  mutable bool isTaggedNamespace = false;
  Complexity complexity;
};

/// In the order of `tenon_builtin`.
enum class Builtin : uint8_t {
  Void,
  Bool,
  Char,
  SignedChar,
  UnsignedChar,
  Short,
  UnsignedShort,
  Int,
  UnsignedInt,
  Long,
  UnsignedLong,
  LongLong,
  UnsignedLongLong,
  Int128,
  UnsignedInt128,
  WideChar,
  Char8,
  Char16,
  Char32,
  Float16,
  Float,
  Double,
  LongDouble,
  Float128,
  NullPointer,
};

struct Qualifiers {
  bool isConst = false;
  bool isVolatile = false;
  bool isRestrict = false;

  bool any() const { return isConst || isVolatile || isRestrict; }
  auto operator<=>(const Qualifiers &) const = default;
};

enum class RefQualifier : uint8_t { None, LValue, RValue };

/// Whether a function type is called with `this`, which the type itself does not say.
enum class Callee : uint8_t { Function, Method };

/// The parameters that have roles under Swift's conventions.
struct SwiftParameters {
  /// How many of the first ones are indirect results.
  uint8_t indirectResults = 0;
  /// Each is the parameter's index plus one, or zero if there is none.
  uint8_t context = 0;
  uint8_t asyncContext = 0;
  uint8_t errorResult = 0;

  SwiftRole roleOf(size_t index) const {
    if (index < indirectResults)
      return SwiftRole::IndirectResult;
    if (index + 1 == context)
      return SwiftRole::Context;
    if (index + 1 == asyncContext)
      return SwiftRole::AsyncContext;
    return index + 1 == errorResult ? SwiftRole::ErrorResult : SwiftRole::None;
  }
  auto operator<=>(const SwiftParameters &) const = default;
};

/// What a function type has besides its result and parameters.
struct FunctionTraits {
  Qualifiers thisQualifiers;
  RefQualifier refQualifier = RefQualifier::None;
  Convention convention = Convention::Default;
  /// The argument of `regparm`, or zero.
  uint8_t registerCount = 0;
  SwiftParameters swift = {};
  bool isVariadic = false;
  bool isNoexcept = false;

  /// Only a method can have such a type.
  bool qualifiesThis() const { return thisQualifiers.any() || refQualifier != RefQualifier::None; }
  auto operator<=>(const FunctionTraits &) const = default;
};

struct SourceType : Owned {
  enum class Kind : uint8_t {
    Builtin,
    Pointer,
    LValueReference,
    RValueReference,
    MemberPointer,
    Array,
    Vector,
    Complex,
    Atomic,
    Enum,
    Class,
    Function,
    TemplateParameter,
  };

  Kind kind = Kind::Builtin;
  /// An array has none: they go to its elements.
  Qualifiers qualifiers;
  /// Itself, if it has no qualifiers.
  const SourceType *unqualified = nullptr;
  Builtin builtin = Builtin::Void;
  /// A pointee, an element, an enumeration's underlying type, or a function's result.
  const SourceType *element = nullptr;
  /// Of elements, or the index of a template parameter.
  uint64_t count = 0;
  /// Enum and Class.
  const Name *name = nullptr;
  /// Class, and the class of a member pointer.
  const Class *owner = nullptr;
  /// Function. They have decayed, and lost their own qualifiers.
  std::vector<const SourceType *> parameters;
  /// The parameters as they were given, which Microsoft's symbols spell out. Under that ABI alone,
  /// types that differ in nothing else are different objects with one `canonical`.
  std::vector<const SourceType *> writtenParameters;
  const SourceType *canonical = nullptr;
  FunctionTraits traits;
  bool mentionsTemplateParameter = false;
  Complexity complexity;

  bool is(Kind other) const { return kind == other; }
  bool is(Builtin other) const { return is(Kind::Builtin) && builtin == other; }
  bool isReference() const { return is(Kind::LValueReference) || is(Kind::RValueReference); }
};

enum class Access : uint8_t { Public, Protected, Private };

/// Where a static variable is declared within a function. See `tenon_local_numbers`.
struct LocalPlace {
  /// Microsoft's number for a function's outermost block.
  static constexpr uint32_t outermostBlock = 2;

  const Function *function = nullptr;
  uint32_t position = 0;
  uint32_t namesakes = 0;
  uint32_t block = outermostBlock;

  bool operator==(const LocalPlace &) const = default;
};

struct Variable : Owned {
  const Name *name = nullptr;
  const SourceType *type = nullptr;
  /// Set for a static data member.
  const Class *owner = nullptr;
  Access access = Access::Public;
  bool isExternC = false;
  /// Set for a function's static variable. The scope of its name is then the function's name.
  std::optional<LocalPlace> local = {};
};

struct Function : Owned {
  enum class Kind : uint8_t { Ordinary, Constructor, Destructor, Conversion };

  Kind kind = Kind::Ordinary;
  const Name *name = nullptr;
  const SourceType *type = nullptr;
  /// For an instance of a template: its type before the arguments were put in.
  const SourceType *patternType = nullptr;
  const Class *owner = nullptr;
  Access access = Access::Public;
  bool isStatic = false;
  bool isVirtual = false;
  bool isPure = false;
  bool isDeleted = false;
  /// Only a destructor can be. It counts as defaulted and inline too.
  bool isImplicit = false;
  bool isDefaulted = false;
  bool isInline = false;
  bool isExplicit = false;
  bool isExternC = false;
  /// Constructors: how many of the last parameters have default arguments.
  size_t defaultCount = 0;
  std::vector<const Function *> overrides;
  /// Set for a virtual method once its class is complete. Its `handle` is this Function.
  const Method *method = nullptr;

  bool is(Kind other) const { return kind == other; }
  bool hasThis() const { return owner && !isStatic; }
  Callee callee() const { return hasThis() ? Callee::Method : Callee::Function; }
  /// Its type as it was declared, with any template parameters.
  const SourceType &declaredType() const { return patternType ? *patternType : *type; }
  /// How many arguments a call in C++ must give.
  size_t requiredCount() const { return type->parameters.size() - defaultCount; }
  bool isUserProvided() const { return !isDefaulted && !isDeleted; }
};

struct DataMember : Owned {
  const Class *owner = nullptr;
  std::string name;
  const SourceType *type = nullptr;
  Access access = Access::Public;
  bool hasInitializer = false;
  bool isMutable = false;
  /// In `owner->record->fields`.
  size_t index = 0;
};

/// What a special member function comes to, whether it is declared or not.
enum class Special : uint8_t { Trivial, NonTrivial, Deleted };

enum class Operation : uint8_t { Other, Copy, Move, CopyAssignment, MoveAssignment };

/// A copy constructor, a move constructor or a copy assignment.
struct Copier {
  Operation operation = Operation::Copy;
  /// Of the object that its parameter refers to.
  Qualifiers source;
  Special outcome = Special::Trivial;
  /// Null for an implicit one.
  const Function *declared = nullptr;
};

struct Class : Owned {
  enum class Keyword : uint8_t { Struct, Class, Union };

  const Name *name = nullptr;
  Keyword keyword = Keyword::Struct;
  const SourceType *type = nullptr;
  /// Its `handle` is this Class.
  Record *record = nullptr;
  /// Microsoft: the model of its member pointers was chosen, and is in `record->facts`.
  bool hasChosenInheritance = false;
  bool isDllImported = false;
  /// The first step of its description that failed. It then never completes.
  MaybeError failure;

  /// Each in the order of declaration.
  std::vector<const DataMember *> fields;
  std::vector<Function *> functions;
  /// The names of classes and of class templates.
  std::vector<const Name *> friends;
  /// The virtual functions, by the number of their name, parameters and qualifiers.
  std::unordered_map<uint64_t, const Function *> virtualMethods;
  /// Never null once the class is complete.
  const Function *destructor = nullptr;
  /// Its declaration says whether it may throw. Otherwise that follows from the bases and fields.
  bool destructorHasSpecification = false;

  // Set on completion.
  std::vector<Copier> copiers;
  /// A base or a field, at any depth, has a non-trivial copy or move constructor.
  bool holdsNonTrivialCopier = false;
  /// How many subobjects its non-virtual part has, itself included.
  uint64_t partCount = 1;
  /// The longest chain of bases and members below it.
  uint32_t depth = 0;
};

inline const Class &classOf(const Record &record) {
  return checked(static_cast<const Class *>(record.handle),
                 "a context's records come from classes");
}
inline const Function &functionOf(const Method &method) {
  return checked(static_cast<const Function *>(method.handle),
                 "a context's methods come from functions");
}
inline const Method &methodOf(const Function &function) {
  return checked(function.method, "only a virtual function of a complete class is in a table");
}

} // namespace tenon::abi
