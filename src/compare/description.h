// The binary interface of a source file on one target, as plain data. docs/abi-json.md explains it.
#pragma once

#include "abi/callconv/call_plan.h"
#include "abi/layout/thunk.h"

#include <array>
#include <cctype>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace tenon::described {

/// An index into one of the lists of a Description.
using Id = uint32_t;

/// Whether a name may have this letter.
inline bool isOfWord(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_';
}

/// A type, and how the source spells it there.
struct TypeUse {
  Id id = 0;
  std::string spelling;
};

/// The bytes of a value that travel in one location.
struct Piece {
  /// Such as "rdi", "ymm0" or "stack+32".
  std::string location;
  uint32_t offset = 0;
  uint32_t size = 0;
  abi::Carrier::Kind carrier = abi::Carrier::Kind::Integer;
  uint32_t lanes = 0;
  /// A second location, or nothing.
  std::string copy;
};

struct Argument {
  enum class Role : uint8_t { Declared, This, Hidden, Result };
  enum class Passing : uint8_t { Ignored, Value, StackCopy, Address };

  Role role = Role::Declared;
  std::string name;
  TypeUse type;
  Passing passing = Passing::Ignored;
  abi::Extension extension = abi::Extension::None;
  std::vector<Piece> pieces;
  std::string defaultValue;
  /// The length that a parameter has where it is written as an array, or zero.
  uint64_t arrayLength = 0;
};

struct Call {
  abi::Convention convention = abi::Convention::Default;
  std::vector<Argument> arguments;
  Argument result;
  bool isVariadic = false;
  uint64_t stackSize = 0;
  bool calleePops = false;
  bool calleePopsResultAddress = false;
  bool buildsInPlace = false;
};

struct Type {
  enum class Kind : uint8_t {
    Void,
    Bool,
    Integer,
    Float,
    Enum,
    Pointer,
    Reference,
    Array,
    Vector,
    Complex,
    Atomic,
    Record,
    Function,
    DataMemberPointer,
    MethodPointer,
  };

  Kind kind = Kind::Void;
  std::string name;
  uint64_t size = 0;
  uint64_t alignment = 1;
  bool isConst = false;
  /// Integers and enumerations.
  bool isSigned = false;
  uint32_t bits = 0;
  abi::FloatFormat format = abi::FloatFormat::Double;
  /// What it points to or is made of.
  std::optional<Id> element;
  uint64_t count = 0;
  /// Of a record or an enumeration that is complete.
  std::optional<Id> definition;
  /// Of a function type whose parts are all complete.
  std::optional<Call> call;
  /// What callers through a function type may assume.
  std::vector<std::string> promises;
  /// Of a specialisation, or a member of one: its name without the arguments that are types, and
  /// those types.
  std::string templateName;
  std::vector<Id> templateArguments;
  /// It cannot be instantiated, or Tenon cannot lay it out.
  bool isUnknown = false;
};

struct Declaration {
  /// With its namespaces and classes.
  std::string name;
  std::string file;
  unsigned line = 0;
  /// It was asked for, and is not here only because something else refers to it.
  bool isSelected = false;
  /// A program that includes the selection can depend on it.
  bool isUsed = false;
  /// Its visibility keeps other libraries from linking to it.
  bool isHidden = false;
  /// It is marked `dllexport` or `dllimport`, itself or through its class.
  bool isInDll = false;
  /// It or its class has an attribute that exports it, or a macro that does so under some flags.
  bool isMarkedForExport = false;
  /// The macros before its name that export it, or that stand for nothing under these flags.
  std::vector<std::string> marks;
};

/// Two ways to tell overloads apart. Typedefs may differ between versions of a header, and what
/// they stand for may differ between targets.
struct Signature {
  std::string written;
  std::string canonical;
};

struct Field {
  std::string name;
  TypeUse type;
  std::string access;
  uint64_t bitOffset = 0;
  std::optional<uint64_t> bitWidth;
  unsigned line = 0;
  bool isUsed = true;
  std::string initializer;
  /// It is not public, and a constructor that programs compile gives it no value.
  bool isLeftUnset = false;
  bool isMutable = false;
};

struct Base {
  Id record = 0;
  uint64_t offset = 0;
  bool isVirtual = false;
  std::string access;
  bool isUsed = true;
};

struct VirtualBase {
  Id record = 0;
  uint64_t offset = 0;
  /// Where a table has its offset: in bytes from where the vptr or the vbptr points.
  int64_t tableOffset = 0;
};

/// A run of bits in a complete object.
struct Span {
  enum class Kind : uint8_t { Field, TablePointer, Vtordisp, Padding };

  Kind kind = Kind::Padding;
  uint64_t bitOffset = 0;
  uint64_t bitSize = 0;
  /// The record that declares the field, or the virtual base of the vtordisp.
  Id record = 0;
  /// Into that record's fields, or into the object's tables.
  Id index = 0;
};

struct TableEntry {
  enum class Kind : uint8_t {
    Method,
    CompleteDestructor,
    DeletingDestructor,
    Unused,
    TypeInfo,
    OffsetToTop,
    VcallOffset,
    VbaseOffset,
  };

  Kind kind = Kind::Unused;
  int64_t offset = 0;
  /// The final overrider.
  std::optional<Id> function = {};
  std::string symbol = {};
  abi::ThisAdjustment thisAdjustment = {};
  abi::ReturnAdjustment returnAdjustment = {};
};

struct Table {
  enum class Kind : uint8_t { Vtable, Vftable, Vbtable };

  Kind kind = Kind::Vtable;
  std::string symbol;
  /// Where the object points to it, and the class whose pointer that is.
  uint64_t pointerOffset = 0;
  Id record = 0;
  /// The entry that is pointed to, from which slots count.
  uint32_t addressPoint = 0;
  std::vector<TableEntry> entries = {};
};

/// What programs compile in of a record, besides the members that they use.
struct RecordUses {
  /// They allocate, copy, free or index its objects.
  bool size = true;
  /// They initialise or assign it field by field, and so would leave out a new one.
  bool allFields = true;
  /// They have virtual tables of their own for it, or for classes derived from it.
  bool tables = true;
  bool derivation = true;

  bool operator==(const RecordUses &) const = default;
};

/// How programs make, copy and destroy the objects of a class.
struct Lifetime {
  enum Step : uint8_t { Construct, Copy, Move, CopyAssign, MoveAssign, Destroy, StepCount };
  enum class Way : uint8_t { Unavailable, Trivial, Memberwise, Inline, Library };

  std::array<Way, StepCount> ways = {};
  /// Those of "operator new", "operator delete" and their array forms that the class has.
  std::vector<std::string> allocators;
};

struct Record : Declaration {
  bool isProtocol() const { return keyword == "@protocol"; }

  std::string keyword;
  uint64_t size = 0;
  uint64_t alignment = 1;
  uint64_t sizeAsBase = 0;
  bool isTriviallyCopyable = true;
  bool hasTrivialDestructor = true;
  bool isAbstract = false;
  bool isFinal = false;
  std::vector<Base> bases;
  std::vector<VirtualBase> virtualBases;
  /// The members of anonymous structs and unions stand among them.
  std::vector<Field> fields;
  /// In order of offset.
  std::vector<Span> spans;
  std::vector<Table> tables;
  /// Only the virtual ones, unless the record is selected.
  std::vector<Id> methods;
  /// It is declared in a system header, and not by the library.
  bool isForeign = false;
  RecordUses uses;
  /// Of the library's own C++ classes.
  std::optional<Lifetime> lifetime;
  /// The symbol by which handlers and `dynamic_cast` know one of the library's own C++ classes.
  std::string typeInfo;
  /// The tables and the type information that only the library has.
  std::vector<std::string> symbols;
  /// Those to which an Objective-C class conforms.
  std::vector<std::string> protocols;
};

/// One of a function's symbols. Only constructors and destructors have several.
struct EntryPoint {
  std::string variant;
  std::string symbol;
  /// Unset if a type is incomplete, or the convention is unknown to Tenon.
  std::optional<Call> call = {};
  /// What a caller adds to the object's address to make `this`.
  uint64_t thisOffset = 0;
};

/// Where a virtual call finds its method, starting from an object of the method's class.
struct Slot {
  uint64_t index = 0;
  /// The virtual base that holds the table's pointer, and that pointer's offset from there or
  /// else from the object.
  std::optional<Id> virtualBase = {};
  uint64_t pointerOffset = 0;
};

struct Function : Declaration {
  enum class Kind : uint8_t { Free, Method, StaticMethod, Constructor, Destructor, Message };

  Kind kind = Kind::Free;
  std::optional<Id> record;
  /// Such as "ns::Sink::" and "put(int) const".
  std::string scope;
  Signature signature;
  std::string access;
  /// Each program that uses it has its own copy.
  bool isInline = false;
  bool isPure = false;
  bool isNoexcept = false;
  std::optional<Slot> slot;
  std::vector<Id> overrides;
  std::vector<EntryPoint> entryPoints;
  bool isFinal = false;
  /// It is a template's instantiation that is here only because something uses it.
  bool isImplicitInstance = false;
  /// What callers may assume, such as "noreturn", and what they must see to, such as "nonnull 1".
  std::vector<std::string> promises;
  std::vector<std::string> demands;
  /// A digest of the tokens of its definition, if the headers have one.
  std::string body;
};

struct Variable : Declaration {
  TypeUse type;
  std::string symbol;
  bool isInline = false;
  bool isThreadLocal = false;
  bool isImplicitInstance = false;
  /// What an attribute asks for, or zero.
  uint64_t alignment = 0;
  /// Programs do not call the function that would initialise this thread-local variable.
  bool isConstinit = false;
};

/// A macro, or a variable whose value programs compile in.
struct Constant : Declaration {
  bool isMacro = false;
  /// The parameters and tokens of a macro, or an initialiser whose value is not known.
  std::string definition;
  /// Empty if it is no constant expression.
  std::string value;
};

/// A class template, a function template, or a member of a class template.
struct Template : Declaration {
  /// As the source declares it.
  std::string spelling;
  /// All that the symbols of its instantiations depend on, without the parameters' names.
  std::string signature;
  /// Of a class: its bases, fields, constants and virtual methods. Of anything else: its definition
  /// and its default arguments.
  std::string contents;
  bool isClass = false;
  /// Programs may depend on instantiations that the library has and the headers do not show.
  bool isInLibrary = false;
};

struct Enumerator {
  std::string name;
  /// In decimal.
  std::string value;
  unsigned line = 0;
};

struct Enum : Declaration {
  Id type = 0;
  std::vector<Enumerator> enumerators;
};

struct Alias : Declaration {
  TypeUse type;
  /// What an attribute asks for, or zero.
  uint64_t alignment = 0;
};

/// How much a description says. Each has all that the one before it has.
enum class Revision : uint8_t {
  /// Layouts, tables, symbols and calls.
  Layouts = 1,
  /// What programs use, and what else they compile in.
  Uses,
};

/// A length for each list of a Description.
struct Lengths {
  size_t types = 0;
  size_t records = 0;
  size_t functions = 0;
  size_t variables = 0;
  size_t enums = 0;
  size_t aliases = 0;
  size_t constants = 0;
  size_t templates = 0;
};

struct Description {
  Lengths lengths() const {
    return {types.size(), records.size(), functions.size(), variables.size(),
            enums.size(), aliases.size(), constants.size(), templates.size()};
  }

  std::string target;
  Revision revision = Revision::Layouts;
  bool isMicrosoft = false;
  bool isCxx = false;
  bool isObjectiveC = false;
  /// Its `std::` types are those of another library than the target's.
  bool hasStandInLibrary = false;
  std::deque<Type> types;
  std::deque<Record> records;
  std::deque<Function> functions;
  std::deque<Variable> variables;
  std::deque<Enum> enums;
  std::deque<Alias> aliases;
  std::deque<Constant> constants;
  std::deque<Template> templates;
  /// The lists start with the selection and all that it refers to, which is this much. The rest is
  /// what else the library's headers declare, which a program includes with the selection.
  Lengths selectedPart;
  /// The names of the library's own files that were read, without their directories.
  std::vector<std::string> headers;
  /// The symbols that the built library exports, sorted, if it was named: "NAME" if a program can
  /// link to it, "NAME@VERSION" for each version, "NAME@@VERSION" for the default one, and
  /// "NAME:SIZE" for ELF's data.
  std::optional<std::vector<std::string>> exports;
  /// Headers of a directory that others include under a condition, and that do not compile alone.
  std::vector<std::string> unreadHeaders;
  /// At most one: the same headers in the other language, if they are valid as both C and C++.
  std::vector<Description> alternatives;
  /// The names that were asked for and not found.
  std::vector<std::string> missing;
};

} // namespace tenon::described
