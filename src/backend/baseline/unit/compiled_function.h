// What compiling a function leaves for the tables that describe it. Offsets are in its section.
#pragma once

#include "backend/baseline/object/object_file.h"

#include "llvm/ADT/STLExtras.h"

namespace llvm {
class BasicBlock;
class Constant;
class DbgLabelRecord;
class DbgVariableRecord;
class DILocation;
class Function;
class LandingPadInst;
} // namespace llvm

namespace tenon::backend::baseline {

/// The code from here to the next of these comes from one place in the source, or from none.
struct SourceRun {
  uint32_t offset;
  bool beginsEpilogue;
  const llvm::DILocation *location;
  /// The block that begins here, if one does.
  const llvm::BasicBlock *block;
};

struct VariablePlace {
  enum Kind : uint8_t { Unknown, InFrame, BehindPointerInFrame };
  const llvm::DbgVariableRecord *record;
  Kind kind;
  int32_t offset;
};

/// A call whose exceptions the function takes.
struct GuardedCall {
  uint32_t begin;
  uint32_t end;
  const llvm::LandingPadInst *pad;
  uint32_t padOffset;
};

struct CompiledFunction {
  const llvm::Function &ir;
  Section &section;
  uint32_t begin = 0;
  uint32_t end = 0;
  /// Where `push rbp` is.
  uint32_t frameSetUp = 0;
  /// The instructions that run after the frame has been left, as their begins and ends.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 2> exits = {};

  llvm::SmallVector<GuardedCall, 8> guardedCalls = {};
  /// A type's number is its place here, from 1. A null pointer catches everything.
  llvm::SmallVector<const llvm::Constant *, 4> caughtTypes = {};

  llvm::SmallVector<SourceRun, 64> runs = {};
  llvm::SmallVector<VariablePlace, 16> variables = {};
  llvm::SmallVector<std::pair<const llvm::DbgLabelRecord *, uint32_t>, 2> labels = {};

  unsigned numberOfType(const llvm::Constant &type) {
    const auto *known = llvm::find(caughtTypes, &type);
    if (known != caughtTypes.end())
      return known - caughtTypes.begin() + 1;
    caughtTypes.push_back(&type);
    return caughtTypes.size();
  }
};

} // namespace tenon::backend::baseline
