// A function body that is being built: its blocks, its stack slots and its scopes.
#pragma once

#include "emit/core/function/address.h"
#include "emit/core/module/module_builder.h"

#include <memory>

namespace tenon::emit {

class Scopes;

/// The builder always has an open block. After a terminator that is a dead block, so nobody needs
/// to ask before emitting; `finish` removes what cannot be reached.
class FunctionBuilder {
public:
  /// Makes the entry block of the empty function `ir`, and points `builder` at it. If `ir` has
  /// blocks already, it is someone else's: code goes where `builder` is, at the end of a block, and
  /// `finish` leaves the builder where that code ends.
  FunctionBuilder(ModuleBuilder &module, llvm::Function &ir, llvm::IRBuilder<> &builder);
  ~FunctionBuilder();

  /// A stack slot in the entry block.
  Address allocate(llvm::Type *type, llvm::Align alignment, const llvm::Twine &name = "");
  Address allocate(llvm::Type *type, const llvm::Twine &name = "");
  /// Code inserted before this instruction runs once, on entry, after the stack slots.
  llvm::Instruction *entryPoint() const { return entryPoint_; }

  /// A block that joins the function when it is entered.
  llvm::BasicBlock *makeBlock(const llvm::Twine &name = "") const;
  /// Continues in `block`. If the current block is still open, it falls through.
  void enter(llvm::BasicBlock *block);
  /// Like `enter`, for a block whose predecessors are all known. If it has none it is deleted, and
  /// the code that follows is unreachable.
  void enterIfUsed(llvm::BasicBlock *block);
  /// Branches to `block`, running no cleanups, unless this point is unreachable. Ends the block.
  void branch(llvm::BasicBlock *block);
  /// Says that control does not go on from here: adds `unreachable` unless the block has its
  /// terminator, and opens a dead block.
  void endBlock();
  /// False only where no path can arrive.
  bool isReachable() const { return builder.GetInsertBlock() != dead_; }

  /// For whoever is about to emit a terminator.
  void checkAtEndOfBlock() const;

  Scopes &scopes() const { return *scopes_; }

  /// Completes the function. All scopes must have been left.
  void finish();

  ModuleBuilder &module;
  llvm::Function &ir;
  llvm::IRBuilder<> &builder;
  /// Kept by `receiveResultAddress`, where the address is not an argument of `ir`.
  llvm::Value *loadedResultAddress = nullptr;
  /// Kept by `receiveParameter`: what a `swift_error_result` parameter points to.
  Address swiftError = {};

private:
  void leaveDeadBlock();

  llvm::Instruction *slotsEnd_ = nullptr;
  llvm::Instruction *entryPoint_ = nullptr;
  llvm::BasicBlock *dead_ = nullptr;
  bool hasDeadCode_ = false;
  bool isGuest_;
  std::unique_ptr<Scopes> scopes_;
};

/// Joins paths that each bring a value, or none.
class Merge {
public:
  explicit Merge(FunctionBuilder &function, const llvm::Twine &name = "")
      : function_(function), block_(function.makeBlock(name)) {}

  /// Ends the current path at the join.
  void arrive(llvm::Value *value = nullptr);
  /// Continues after the join, and returns the value that arrived.
  llvm::Value *finish();

private:
  FunctionBuilder &function_;
  llvm::BasicBlock *block_;
  llvm::Type *type_ = nullptr;
  llvm::SmallVector<std::pair<llvm::Value *, llvm::BasicBlock *>, 2> incoming_;
};

} // namespace tenon::emit
