// The warnings that Microsoft's compiler has too, by its numbers.
#include "tool/support/cl_warnings.h"

#include "clang/Lex/Preprocessor.h"

namespace tenon::tool {
namespace {

constexpr ClWarning sharedWarnings[] = {
    {"deprecated-declarations", 3, {4996, 4995}},
    {"empty-body", 3, {4390}},
    {"implicit-function-declaration", 3, {4013}},
    {"incompatible-function-pointer-types", 1, {4113, 4028}},
    {"incompatible-pointer-types", 4, {4133, 4057, 4090}},
    {"infinite-recursion", 1, {4717}},
    {"int-conversion", 1, {4047, 4024, 4022}},
    {"macro-redefined", 1, {4005}},
    {"return-mismatch", 1, {4033, 4098}},
    {"return-stack-address", 1, {4172}},
    {"return-type", 1, {4715, 4716}},
    {"shift-count-negative", 1, {4293}},
    {"shift-count-overflow", 1, {4293}},
    {"sign-compare", 4, {4018, 4389}},
    {"uninitialized", 4, {4700, 4701}},
    {"unused-label", 3, {4102}},
    {"unused-parameter", 4, {4100}},
    {"unused-result", 1, {4834}},
    {"unused-variable", 4, {4101, 4189}},
};

class WarningPragmas final : public clang::PPCallbacks {
public:
  explicit WarningPragmas(clang::DiagnosticsEngine &diagnostics) : diagnostics_(diagnostics) {}

private:
  using Severity = clang::diag::Severity;

  // Clang has no way to suppress a warning for one line, so that lasts as long as turning it off.
  void PragmaWarning(clang::SourceLocation place, PragmaWarningSpecifier wish,
                     llvm::ArrayRef<int> numbers) override {
    for (const ClWarning &warning : sharedWarnings) {
      if (llvm::none_of(numbers,
                        [&](int each) { return llvm::is_contained(warning.numbers, each); }))
        continue;
      if (wish == PWS_Default)
        restore(warning, place);
      else if (llvm::is_contained({PWS_Disable, PWS_Suppress, PWS_Error}, wish))
        set(warning, wish == PWS_Error ? Severity::Error : Severity::Ignored, place);
    }
  }

  // A header silences others' code with `push, 0`.
  void PragmaWarningPush(clang::SourceLocation place, int level) override {
    for (const ClWarning &warning : sharedWarnings)
      if (level >= 0 && level < warning.level)
        set(warning, Severity::Ignored, place);
  }

  void set(const ClWarning &warning, Severity severity, clang::SourceLocation place) {
    diagnostics_.setSeverityForGroup(flavor, warning.group, severity, place);
  }

  /// To what the command line made it.
  void restore(const ClWarning &warning, clang::SourceLocation place) {
    llvm::SmallVector<clang::diag::kind> members;
    diagnostics_.getDiagnosticIDs()->getDiagnosticsInGroup(flavor, warning.group, members);
    const clang::SourceManager &sources = diagnostics_.getSourceManager();
    const clang::SourceLocation start = sources.getLocForStartOfFile(sources.getMainFileID());
    for (const clang::diag::kind each : members) {
      const clang::DiagnosticsEngine::Level level = diagnostics_.getDiagnosticLevel(each, start);
      diagnostics_.setSeverity(each, Severity::Ignored,
                               place); // An error is not otherwise lowered.
      if (level != clang::DiagnosticsEngine::Ignored)
        diagnostics_.setSeverity(
            each, level == clang::DiagnosticsEngine::Warning ? Severity::Warning : Severity::Error,
            place);
    }
  }

  static constexpr clang::diag::Flavor flavor = clang::diag::Flavor::WarningOrError;
  clang::DiagnosticsEngine &diagnostics_;
};

} // namespace

llvm::ArrayRef<ClWarning> clWarnings() {
  return sharedWarnings;
}

void followWarningPragmas(clang::Preprocessor &preprocessor) {
  if (preprocessor.getLangOpts().MicrosoftExt)
    preprocessor.addPPCallbacks(std::make_unique<WarningPragmas>(preprocessor.getDiagnostics()));
}

} // namespace tenon::tool
