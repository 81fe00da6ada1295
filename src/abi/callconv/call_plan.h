// Where the arguments and the result of a call travel.
//
// A plan answers two questions about each value. Its pieces say where the bytes are at the moment
// of the call, which is all that a JIT compiler or a debugger needs. Its way says how a front end
// must present the value so that LLVM puts the bytes there.
//
//   struct Mixed { float f; int i; double d; }      under System V
//   way      Coerced
//   pieces   bytes 0 to 7 as an i64 in rdi, and bytes 8 to 15 as a double in xmm0
//
// Every planner first classifies a value, which gives its way and the kind of register that each
// piece wants, and then hands out the registers and the stack.
#pragma once

#include "abi/model/signature.h"
#include "abi/model/target.h"

#include <optional>
#include <string>
#include <variant>

namespace tenon::abi {

/// A register, or a place in the argument area.
struct Location {
  enum class Kind : uint8_t { General, Vector, X87, Stack };
  /// Of x86-64. The first eight are also 32-bit x86's, and AArch64's go by their numbers.
  enum GeneralRegister : uint8_t {
    Rax,
    Rcx,
    Rdx,
    Rbx,
    Rsp,
    Rbp,
    Rsi,
    Rdi,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15
  };

  Kind kind = Kind::Stack;
  /// The register's number, or the offset in bytes from the stack pointer just before the call.
  uint64_t index = 0;

  bool operator==(const Location &) const = default;
};

/// Such as "rdi", "ecx", "xmm1", "st0", "x8", "v1" or "stack+32".
std::string nameOf(Location location, Architecture architecture);

/// The machine type in which some bytes of a value travel.
struct Carrier {
  enum class Kind : uint8_t { Integer, Pointer, Half, BFloat, Float, Double, X87, Quad };

  Kind kind = Kind::Integer;
  /// Of one lane.
  uint32_t bits = 64;
  /// Zero for a scalar.
  uint32_t lanes = 0;

  uint32_t size() const { return (bits * (lanes ? lanes : 1) + 7) / 8; }
  bool operator==(const Carrier &) const = default;
};

/// The bytes of a value that travel in one location.
struct Piece {
  uint32_t offset = 0;
  Carrier carrier;
  Location location;
  /// Win64 repeats a variadic floating-point argument in a general register.
  std::optional<Location> copy = std::nullopt;
  /// The location holds the address of a copy of the bytes.
  bool isAddress = false;
};

/// How a narrow integer fills 32 bits.
enum class Extension : uint8_t { None, Sign, Zero };

/// Whether a convention of 32-bit x86 lets a value have registers, which LLVM is told by `inreg`.
enum class Grant : uint8_t { None, Registers };

/// How one argument or the result travels.
struct Passing {
  /// Nothing travels, and there are no pieces.
  struct Ignored {};
  /// A scalar that LLVM places by itself, given its own type.
  struct Direct {
    Extension extension = Extension::None;
    Grant grant = Grant::None;
  };
  /// The value's bytes are reread as the carriers of the pieces, each of which LLVM places alone.
  struct Coerced {
    /// Where the value would be if its registers were taken. To GCC, a record that is all padding
    /// takes registers but no room on the stack.
    enum class Overflow : uint8_t { OnStack, Nowhere };

    Extension extension = Extension::None;
    Grant grant = Grant::None;
    Overflow overflow = Overflow::OnStack;
  };
  /// An AArch64 composite argument. Its bytes are reread as carriers too, which take consecutive
  /// registers or else all go to the stack.
  struct Block {};
  /// A __vectorcall aggregate argument. Its bytes are reread as carriers too, which take the vector
  /// registers that the scalars left.
  struct VectorAggregate {};
  /// An argument's bytes are copied into the argument area, at the location of the one piece.
  struct OnStack {};
  /// The one piece is the address of a copy that the caller makes, or of the result's storage.
  struct ByReference {
    Grant grant = Grant::None;
  };

  std::variant<Ignored, Direct, Coerced, Block, VectorAggregate, OnStack, ByReference> way;
  /// Of the copy, for OnStack and ByReference. On AArch64 also of any other argument's slot.
  uint32_t alignment = 0;
  std::vector<Piece> pieces;
  /// 32-bit x86: how many registers, or else words of the stack, stay unused before this value.
  /// LLVM is given an idle argument for each.
  uint32_t idleWords = 0;
  Grant idleGrant = Grant::None;

  /// Whether the way is one of `Ways`.
  template <typename... Ways> bool is() const { return (std::holds_alternative<Ways>(way) || ...); }
  /// Calls the one of `cases` that takes the way. Leaving a way out is an error at compile time.
  template <typename... Cases> auto match(Cases... cases) const {
    struct AllCases : Cases... {
      using Cases::operator()...;
    };
    return std::visit(AllCases{cases...}, way);
  }

  Extension extension() const;
  Grant grant() const;
  bool startsOnStack() const {
    return !pieces.empty() && pieces.front().location.kind == Location::Kind::Stack;
  }
};

struct CallPlan {
  /// Never Default.
  Convention convention = Convention::SystemV;
  Passing result;
  std::vector<Passing> parameters;
  /// The address of a ByReference result comes after `this`, and not before everything.
  bool resultFollowsThis = false;
  /// The size of the argument area, with Win64's home space.
  uint64_t stackSize = 0;
  /// How many vector registers hold arguments: what a System V variadic call puts in AL.
  uint8_t vectorRegisterCount = 0;
  /// The callee removes the argument area from the stack.
  bool calleePops = false;
  /// The callee removes only the result's address from the stack.
  bool calleePopsResultAddress = false;
  /// An OnStack argument cannot be copied, so the caller must construct it in the argument area.
  bool buildsInPlace = false;
  /// Where a convention is LLVM's own, a planner may know how to present each value and yet not
  /// where some of them go. No location can then be trusted.
  bool isLocated = true;
  /// Set if LLVM would crash on the call or miscompile it. It names what the call has.
  const char *obstacle = nullptr;
};

/// All the types of `signature` must be complete.
CallPlan planCall(const Target &target, const Signature &signature);

/// The sets of rules by which arguments are placed. Each has one planner and one kind of `va_list`,
/// and serves several conventions.
enum class CallRules : uint8_t { SystemV, Win64, I386, Win32, Aapcs64, Aapcs64Microsoft };
CallRules rulesOf(const Target &target, Convention convention);

/// Whether parameter `index` is a `swift_indirect_result` that travels as a result's address does.
bool isSwiftResultAddress(const Signature &signature, size_t index);

/// What `Convention::Default` stands for on `target`.
Convention defaultConventionOf(const Target &target);

} // namespace tenon::abi
