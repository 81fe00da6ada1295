// What GCC takes a value for on 32-bit x86, where its registers and its alignment depend on that.
#pragma once

#include "abi/model/type.h"

namespace tenon::abi {

/// GCC calls this a machine mode. A struct has that of a member which fills it, so that
/// `struct { float f; }` is a float. Any other aggregate of 1, 2, 4 or 8 bytes is an integer,
/// unless a part of it is a block.
struct MachineMode {
  enum class Kind : uint8_t { Block, Integer, Float, Complex, Vector };

  Kind kind = Kind::Block;
  /// The scalar that a Float, a Complex or a Vector is.
  const Type *scalar = nullptr;

  bool is(Kind other) const { return kind == other; }
};

/// A vector counts as one only if the target has registers for it.
MachineMode machineModeOf(const Target &target, const Type &type);

} // namespace tenon::abi
