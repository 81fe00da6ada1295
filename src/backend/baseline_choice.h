// Decides whether the baseline back end may compile a module, and tells what came of it.
#pragma once

#include "backend/baseline/unit/settings.h"
#include "backend/options.h"

#include "llvm/IR/DiagnosticInfo.h"

namespace tenon::backend {

/// What `-Rpass` and `-Rpass-missed` know it by.
constexpr llvm::StringRef baselinePassName = "baseline";

/// The diagnostic handler of the module's context is given one for each attempt.
class BaselineVerdict final : public llvm::DiagnosticInfo {
public:
  explicit BaselineVerdict(std::optional<baseline::Refusal> refusal)
      : DiagnosticInfo(kind(), llvm::DS_Remark), refusal(std::move(refusal)) {}

  void print(llvm::DiagnosticPrinter &printer) const override;
  static bool classof(const llvm::DiagnosticInfo *info) { return info->getKind() == kind(); }

  /// Nothing if the baseline back end made the object.
  const std::optional<baseline::Refusal> refusal;

private:
  static int kind();
};

/// Whether it is tried on an object file with these options.
bool wantsBaseline(const Options &options);

/// Returns false, having written nothing, if the module is left to LLVM's back end.
bool tryBaseline(llvm::Module &module, const Options &options, llvm::raw_ostream &stream);

} // namespace tenon::backend
