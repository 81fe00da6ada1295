// The compile unit of the debug information: its files, its names and what it has described.
#pragma once

#include "lower/context/unit.h"
#include "lower/debug/line_finder.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DIBuilder.h"

namespace tenon::lower {

struct SourcePosition {
  llvm::DIFile *file = nullptr;
  unsigned line = 0;
  unsigned column = 0;
};

class DebugUnit : private clang::PrintingCallbacks {
public:
  explicit DebugUnit(Unit &unit);
  virtual ~DebugUnit() = default;

  /// The main file and line 0 for an invalid location.
  SourcePosition positionOf(clang::SourceLocation location);
  llvm::DILocation *locationIn(llvm::DILocalScope *scope, unsigned line, unsigned column) const;
  /// The unqualified name, with its template arguments.
  std::string nameOf(const clang::NamedDecl *decl) const;

  bool isCodeView() const { return unit.options.EmitCodeView; }
  /// False where there are only line tables.
  bool hasTypes() const { return unit.options.hasReducedDebugInfo(); }
  /// Making a node unique takes a search of all its kind, which only an optimiser and CodeView's
  /// writer repay: they tell lines apart by their nodes.
  bool sharesLocalNodes() const { return unit.isOptimizing() || isCodeView(); }
  /// From a call's description, a debugger finds arguments that optimised code no longer holds.
  bool describesCalls() const {
    return unit.isOptimizing() && hasTypes() && unit.options.DebugCallSiteInfo &&
           unit.options.DwarfVersion >= 4;
  }

  Unit &unit;
  llvm::DIBuilder builder;
  clang::PrintingPolicy policy;
  llvm::DICompileUnit *compileUnit = nullptr;

  llvm::DenseMap<void *, llvm::DIType *> types;
  /// Records, enumerations, interfaces, namespaces and methods, by first declaration.
  llvm::DenseMap<const clang::Decl *, llvm::DINode *> declarations;
  /// The latest code that was made of each function, by its first declaration.
  llvm::DenseMap<const clang::Decl *, llvm::DISubprogram *> definitions;
  /// The functions that are marked `nodebug`.
  llvm::SmallPtrSet<const llvm::Function *, 8> hiddenFunctions;
  /// Members are described last, so that types which refer to each other cause no recursion.
  std::vector<std::pair<const clang::RecordDecl *, llvm::DICompositeType *>> recordsToFill;

  /// The variables that the unit defines, by first declaration.
  llvm::DenseMap<const clang::Decl *, llvm::WeakVH> globals;
  llvm::GlobalVariable *globalOf(const clang::Decl *variable) const;
  /// The variables that code names. One that is a local of another function has its user's scope.
  llvm::SetVector<std::pair<const clang::VarDecl *, llvm::DIScope *>> usedVariables;
  /// LLVM shows a static local throughout its function. Those that share their name with another
  /// variable there are therefore described as if they were automatic.
  llvm::SmallPtrSet<const clang::VarDecl *, 4> blockStatics;
  /// Template arguments that are addresses, which are known if the code comes to use them.
  std::vector<std::pair<llvm::DITemplateValueParameter *, const clang::ValueDecl *>>
      addressArguments;
  llvm::DenseSet<const clang::UsingShadowDecl *> libraryImports;

private:
  std::string remapPath(llvm::StringRef path) const override;
  llvm::DIFile *makeFile(llvm::StringRef name, clang::FileID contents);

  std::string directory_;
  LineFinder lines_;
  /// By the address of the name, which the source manager keeps.
  llvm::DenseMap<const char *, llvm::DIFile *> files_;
  std::pair<const char *, llvm::DIFile *> latestFile_;
};

/// Null if no debug information was asked for.
inline DebugUnit *debugUnitOf(Unit &unit) {
  const bool isWanted = unit.options.getDebugInfo() != llvm::codegenoptions::NoDebugInfo;
  return isWanted ? &unit.get<DebugUnit>() : nullptr;
}

/// Null unless types and variables are to be described.
inline DebugUnit *fullDebugUnitOf(Unit &unit) {
  return unit.options.hasReducedDebugInfo() ? &unit.get<DebugUnit>() : nullptr;
}

} // namespace tenon::lower
