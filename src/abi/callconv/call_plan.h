// Where the arguments and the result of a call travel.
#pragma once

#include "abi/model/signature.h"
#include "abi/model/target.h"

#include <optional>
#include <string>

namespace tenon::abi {

/// A register, or a place in the argument area.
struct Location {
  enum class Kind : uint8_t { General, Vector, X87, Stack };
  /// Of x86-64. The first eight are also 32-bit x86's, and AArch64's go by their numbers.
  enum GeneralRegister : uint8_t { Rax, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9 };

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

/// How one argument or the result travels.
struct Passing {
  enum class Mode : uint8_t {
    /// Nothing travels.
    Ignored,
    /// A scalar that LLVM places by itself, given its own type.
    Direct,
    /// The value's bytes are reread as the carriers of the pieces.
    Coerced,
    /// The bytes are copied into the argument area, at the location of the one piece.
    OnStack,
    /// The one piece is the address of a copy that the caller makes, or of the result's storage.
    ByReference,
  };
  enum class Extension : uint8_t { None, Sign, Zero };

  Mode mode = Mode::Ignored;
  /// How a narrow integer fills 32 bits.
  Extension extension = Extension::None;
  /// A __vectorcall aggregate, whose pieces take the vector registers that the scalars left.
  bool isVectorAggregate = false;
  /// On 32-bit x86: it has been granted registers, which LLVM is told by `inreg`.
  bool isGrantedRegisters = false;
  /// An AArch64 composite, whose pieces take consecutive registers or else all go to the stack.
  bool isBlock = false;
  /// System V: it is all padding, so without its registers it would take no room on the stack.
  bool needsNoStack = false;
  /// Of the copy, for OnStack and ByReference. On AArch64 also of any other argument's slot.
  uint32_t alignment = 0;
  std::vector<Piece> pieces;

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
  /// An OnStack argument cannot be copied, so the caller must construct it in the argument area.
  bool buildsInPlace = false;
};

/// All the types of `signature` must be complete.
CallPlan planCall(const Target &target, const Signature &signature);

/// Whether `convention` places arguments by the rules of Win64 on `target`.
bool followsWin64(const Target &target, Convention convention);

} // namespace tenon::abi
