// Corrects Clang's description of 32-bit Linux where it differs from GCC's.
#include "lower/hooks/hook.h"

#include "clang/Basic/TargetInfo.h"

namespace tenon::lower {

HOOK("_ZN5clang10TargetInfo6adjustERNS_17DiagnosticsEngineERNS_11LangOptionsEPKS0_", void,
     adjustTarget, clang::TargetInfo &target, clang::DiagnosticsEngine &diagnostics,
     clang::LangOptions &language, const clang::TargetInfo *auxiliary)

void hooked::adjustTarget(clang::TargetInfo &target, clang::DiagnosticsEngine &diagnostics,
                          clang::LangOptions &language, const clang::TargetInfo *auxiliary) {
  const unsigned longDoubleAlignment = target.LongDoubleAlign;
  original::adjustTarget(target, diagnostics, language, auxiliary);
  if (target.getTriple().getArch() != llvm::Triple::x86 || !target.getTriple().isOSLinux())
    return;
  // -malign-double does not reach an x87 number.
  if (&target.getLongDoubleFormat() == &llvm::APFloat::x87DoubleExtended())
    target.LongDoubleAlign = longDoubleAlignment;
  // The C library's blocks suit a __float128.
  if (language.NewAlignOverride == 0)
    target.NewAlign = target.getFloat128Align();
}

} // namespace tenon::lower
