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
    {"unused-variable", 3, {4101, 4189}},
};

class WarningPragmas final : public clang::PPCallbacks {
public:
  explicit WarningPragmas(clang::DiagnosticsEngine &diagnostics) : diagnostics_(diagnostics) {}

private:
  // Clang has no way to suppress a warning for one line, so that lasts as long as turning it off.
  void PragmaWarning(clang::SourceLocation place, PragmaWarningSpecifier wish,
                     llvm::ArrayRef<int> numbers) override {
    if (!llvm::is_contained({PWS_Disable, PWS_Suppress, PWS_Error, PWS_Default}, wish))
      return;
    using enum clang::diag::Severity;
    const clang::diag::Severity severity = wish == PWS_Error     ? Error
                                           : wish == PWS_Default ? Warning
                                                                 : Ignored;
    for (const ClWarning &warning : sharedWarnings)
      if (llvm::any_of(numbers,
                       [&](int number) { return llvm::is_contained(warning.numbers, number); }))
        diagnostics_.setSeverityForGroup(clang::diag::Flavor::WarningOrError, warning.group,
                                         severity, place);
  }

  // A header silences others' code with `push, 0`.
  void PragmaWarningPush(clang::SourceLocation place, int level) override {
    for (const ClWarning &warning : sharedWarnings)
      if (level >= 0 && level < warning.level)
        diagnostics_.setSeverityForGroup(clang::diag::Flavor::WarningOrError, warning.group,
                                         clang::diag::Severity::Ignored, place);
  }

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
