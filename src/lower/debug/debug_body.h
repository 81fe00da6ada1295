// The scopes and the current line of the function that is being lowered.
#pragma once

#include "lower/body.h"
#include "lower/debug/debug_unit.h"

namespace tenon::lower {

/// A part of each body that has a subprogram.
class DebugBody {
public:
  explicit DebugBody(Body &body) : debug(body.unit.get<DebugUnit>()), body_(body) {}

  void begin(llvm::DISubprogram *described) { blocks_.push_back({described, {}}); }
  llvm::DISubprogram *subprogram() const {
    return llvm::cast<llvm::DISubprogram>(blocks_[0].scope);
  }

  void pushBlock(clang::SourceLocation location) {
    blocks_.push_back({blocks_.back().scope, location});
  }
  void popBlock() { blocks_.pop_back(); }
  /// The scope for a name that is declared here.
  llvm::DILocalScope *declarationScope();

  llvm::DILocation *locationAt(const SourcePosition &position) const;
  void moveTo(clang::SourceLocation location);

  DebugUnit &debug;
  /// How many bounds of variable-length arrays have been given a variable.
  unsigned boundCount = 0;

private:
  /// A block shares its parent's scope until it declares a name. Most never do.
  struct Block {
    llvm::DILocalScope *scope;
    /// Where it starts, as long as it has no scope of its own.
    clang::SourceLocation pending;
  };

  Body &body_;
  llvm::SmallVector<Block, 8> blocks_;
};

/// Null if the function has no debug information.
inline DebugBody *debugBodyOf(Body &body) {
  return body.find<DebugBody>();
}

/// The same, and null too where there are only line tables.
inline DebugBody *fullDebugBodyOf(Body &body) {
  return body.unit.options.hasReducedDebugInfo() ? debugBodyOf(body) : nullptr;
}

} // namespace tenon::lower
