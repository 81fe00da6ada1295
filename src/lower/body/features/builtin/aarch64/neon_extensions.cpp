// NEON's extensions for cryptography, dot products, matrices and complex numbers.
#include "lower/body/features/builtin/aarch64/neon.h"

namespace tenon::lower {

llvm::ArrayRef<NeonRow> neonExtensionRows() {
  static constexpr llvm::StringRef crypto = "llvm.aarch64.crypto.*";
  static constexpr NeonRow rows[] = {
      {"aes{d,e,mc,imc} rax1 xar", emitNeonIntrinsic, crypto},
      {"sha1{c,h,m,p,su0,su1} sha{256,512}{h,h2,su0,su1}", emitNeonIntrinsic, crypto},
      {"sm3{partw1,partw2,ss1,tt1a,tt1b,tt2a,tt2b} sm4{e,ekey}", emitNeonIntrinsic, crypto},
      {"bcax eor3", emitNeonIntrinsic, "llvm.aarch64.crypto.*?"},

      {"dot mmla", emitNeonIntrinsic, "?*", "=b"},
      {"usdot usmmla", emitNeonIntrinsic, "*", "=b"},
      {"bfdot bfmmla bfmlal{b,t}", emitNeonIntrinsic, "*", "=B"},
      {"fmlal_low", emitNeonIntrinsic, "fmlal", "=h"},
      {"fmlal_high", emitNeonIntrinsic, "fmlal2", "=h"},
      {"fmlsl_low", emitNeonIntrinsic, "fmlsl", "=h"},
      {"fmlsl_high", emitNeonIntrinsic, "fmlsl2", "=h"},

      {"cadd_rot{90,270} cmla_rot{90,180,270}", emitNeonIntrinsic, "v*"},
      {"cmla", emitNeonIntrinsic, "vcmla.rot0"},
      {"amax amin", emitNeonIntrinsic, "f*"},
  };
  return rows;
}

} // namespace tenon::lower
