// The scopes and the current line of the function that is being lowered.
#pragma once

#include "lower/context/body.h"
#include "lower/debug/debug_unit.h"
#include "lower/debug/named_parts.h"

#include "clang/AST/StmtCXX.h"

namespace tenon::lower {

/// A part of each body that has a subprogram.
class DebugBody {
public:
  explicit DebugBody(Body &body) : debug(body.unit.get<DebugUnit>()), body_(body) {}

  void begin(llvm::DISubprogram *described) { blocks_.push_back({described, {}, 0}); }
  llvm::DISubprogram *subprogram() const { return blocks_[0].scope->getSubprogram(); }

  void pushBlock(clang::SourceLocation location) {
    blocks_.push_back({blocks_.back().scope, location, names_.size()});
  }
  void popBlock() {
    for (const size_t outer = blocks_.pop_back_val().outerNames; names_.size() > outer;)
      names_.pop_back();
  }
  /// The scope for a name that is declared here.
  llvm::DILocalScope *declarationScope();

  /// Starts a scope that lasts to the end of the current block.
  void beginInnerScope(clang::SourceLocation location);
  /// Called before a local is described. If it hides another, its scope starts only here.
  void introduce(const clang::NamedDecl *decl);

  llvm::DILocation *locationAt(const SourcePosition &position) const;
  void moveTo(clang::SourceLocation location);
  void moveToNoLine();

  DebugUnit &debug;
  /// While this is set, all code belongs to the current line.
  bool isLineHeld = false;
  /// True until a coroutine's own statements begin. Sema gives some of the code before them the
  /// line of the first `co_await`, where a breakpoint would then stop too early.
  bool isSettingUpCoroutine = false;
  llvm::SmallDenseMap<const clang::Decl *, llvm::DILocalVariable *, 8> parameters;
  llvm::DILocalVariable *objectParameter = nullptr;
  /// With their ways from the closure.
  llvm::SmallVector<std::pair<llvm::DILocalVariable *, DebugPath>, 0> captures;
  /// How many bounds of variable-length arrays have been given a variable.
  unsigned boundCount = 0;

private:
  /// A block shares its parent's scope until it declares a name. Most never do.
  struct Block {
    llvm::DILocalScope *scope;
    /// Where it starts, as long as it has no scope of its own.
    clang::SourceLocation pending;
    size_t outerNames;
  };

  Body &body_;
  llvm::SmallVector<Block, 8> blocks_;
  /// Those of the locals that are in scope.
  llvm::SmallSetVector<const clang::IdentifierInfo *, 16> names_;
  /// An expression's location is set again after each of its operands.
  struct RecentLocation {
    clang::SourceLocation location;
    llvm::DILocalScope *scope = nullptr;
    llvm::DILocation *described = nullptr;
  };
  std::array<RecentLocation, 31> recent_;
};

/// Null unless `body` is that of a coroutine.
inline const clang::CoroutineBodyStmt *coroutineOf(const Body &body) {
  const clang::FunctionDecl *function = body.functionDecl();
  return function ? llvm::dyn_cast_or_null<clang::CoroutineBodyStmt>(function->getBody()) : nullptr;
}

/// Null if the function has no debug information.
inline DebugBody *debugBodyOf(Body &body) {
  return body.find<DebugBody>();
}

/// The same, and null too where there are only line tables.
inline DebugBody *fullDebugBodyOf(Body &body) {
  return body.unit.options.hasReducedDebugInfo() ? debugBodyOf(body) : nullptr;
}

} // namespace tenon::lower
