// Finds what the headers leave behind and a precompiled header would not keep.
#pragma once

#include "llvm/ADT/StringMap.h"

#include <optional>
#include <utility>

namespace clang {
class Sema;
class Token;
} // namespace clang

namespace tenon::tool {

/// Follows the pragmas whose effect the preprocessor keeps to itself, by the tokens that it reads.
/// So they may come from `#pragma`, `_Pragma` or `__pragma`, through any macros.
class PragmaWatch {
public:
  void beginPragma() { isLost_ |= std::exchange(step_, Step::Name) != Step::Outside; }
  /// Takes every token, those of directives and of macros' arguments included.
  void see(const clang::Token &token);
  void pushDiagnostics() { ++pushedDiagnostics_; }
  void popDiagnostics() { pushedDiagnostics_ -= pushedDiagnostics_ > 0; }
  bool hasPushedDiagnostics() const { return pushedDiagnostics_ != 0; }
  bool hasUnsavedState() const;

private:
  enum class Step { Outside, Name, PushedMacro, PoppedMacro };

  void seeName(llvm::StringRef name);
  void finishMacroPragma();

  Step step_ = Step::Outside;
  std::optional<std::string> macro_;
  /// How often each macro is on the stack of `push_macro`.
  llvm::StringMap<unsigned> depths_;
  unsigned pushedDiagnostics_ = 0;
  bool isLost_ = false;
};

/// The state that Sema and its preprocessor show.
bool hasUnsavedState(const clang::Sema &sema);

} // namespace tenon::tool
