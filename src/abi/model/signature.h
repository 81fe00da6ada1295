// The type of a function, as a calling convention sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace tenon::abi {

struct Type;

enum class Convention : uint8_t {
  /// The target's own C convention.
  Default,
  SystemV,
  Win64,
  VectorCall,
  /// Arguments travel as in the target's C convention; the callee saves more registers.
  PreserveMost,
  PreserveAll,
  Aapcs64,
  /// `aarch64_vector_pcs`: the callee saves whole vector registers.
  Aapcs64Vector,
  /// Of 32-bit x86.
  Cdecl,
  StdCall,
  FastCall,
  ThisCall,
  /// Values are split as in the target's C convention, and the pieces get more registers.
  PreserveNone,
  IntelOclBicc,
  /// Intel's `__regcall`.
  RegCall,
  Swift,
  SwiftAsync,
};

/// A pointer that Swift's conventions keep in a register of its own.
enum class SwiftRole : uint8_t { None, IndirectResult, Context, AsyncContext, ErrorResult };

struct Signature {
  const Type *result = nullptr;
  /// Everything that is passed: `this`, hidden arguments and, at a call, the variadic ones.
  std::vector<const Type *> parameters;
  bool isVariadic = false;
  /// How many parameters stand before the `...` of a variadic signature.
  uint32_t requiredCount = 0;
  Convention convention = Convention::Default;
  /// The first parameter is `this`.
  bool isInstanceMethod = false;
  /// The argument of `regparm`, on 32-bit x86.
  std::optional<uint8_t> registerCount = std::nullopt;
  /// Linux: in the place of the target's, for a function that is compiled for other features.
  std::optional<uint8_t> vectorRegisterSize = std::nullopt;
  /// By parameter. It may end early.
  std::vector<SwiftRole> swiftRoles = {};

  SwiftRole swiftRoleOf(size_t index) const {
    return index < swiftRoles.size() ? swiftRoles[index] : SwiftRole::None;
  }
  bool operator==(const Signature &) const = default;
};

} // namespace tenon::abi
