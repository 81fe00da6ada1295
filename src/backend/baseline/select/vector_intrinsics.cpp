// LLVM's intrinsics on vectors, and those that stand for one instruction of SSE's.
#include "backend/baseline/select/vector_intrinsics.h"

#include "backend/baseline/select/vectors.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace tenon::backend::baseline {
namespace {

namespace id = llvm::Intrinsic;

enum class Operands : uint8_t {
  /// The result takes the place of the first of two.
  Two,
  /// The result takes the place of the only one.
  One,
  /// The result is an integer.
  ToGeneral
};

struct VectorInstruction {
  id::ID intrinsic;
  Operands operands;
  Opcode opcode;
  /// For one of LLVM's own intrinsics, the lanes that this row is for.
  unsigned laneBits = 0;
};

// clang-format off
/// An intrinsic of a later extension is in the IR only where that extension may be used.
constexpr VectorInstruction vectorInstructions[] = {
    {id::sadd_sat, Operands::Two, packed(0x0FEC), 8},  {id::sadd_sat, Operands::Two, packed(0x0FED), 16},
    {id::uadd_sat, Operands::Two, packed(0x0FDC), 8},  {id::uadd_sat, Operands::Two, packed(0x0FDD), 16},
    {id::ssub_sat, Operands::Two, packed(0x0FE8), 8},  {id::ssub_sat, Operands::Two, packed(0x0FE9), 16},
    {id::usub_sat, Operands::Two, packed(0x0FD8), 8},  {id::usub_sat, Operands::Two, packed(0x0FD9), 16},
    {id::umin, Operands::Two, packed(0x0FDA), 8},      {id::umax, Operands::Two, packed(0x0FDE), 8},
    {id::smin, Operands::Two, packed(0x0FEA), 16},     {id::smax, Operands::Two, packed(0x0FEE), 16},
    {id::sqrt, Operands::One, {0x0F51}, 32},           {id::sqrt, Operands::One, packed(0x0F51), 64},

    {id::x86_sse_min_ps, Operands::Two, {0x0F5D}},           {id::x86_sse_max_ps, Operands::Two, {0x0F5F}},
    {id::x86_sse_min_ss, Operands::Two, {0x0F5D, 0xF3}},     {id::x86_sse_max_ss, Operands::Two, {0x0F5F, 0xF3}},
    {id::x86_sse2_min_pd, Operands::Two, packed(0x0F5D)},    {id::x86_sse2_max_pd, Operands::Two, packed(0x0F5F)},
    {id::x86_sse2_min_sd, Operands::Two, {0x0F5D, 0xF2}},    {id::x86_sse2_max_sd, Operands::Two, {0x0F5F, 0xF2}},
    {id::x86_sse_rcp_ps, Operands::One, {0x0F53}},           {id::x86_sse_rsqrt_ps, Operands::One, {0x0F52}},
    {id::x86_sse2_cvtps2dq, Operands::One, packed(0x0F5B)},  {id::x86_sse2_cvttps2dq, Operands::One, {0x0F5B, 0xF3}},
    {id::x86_sse2_cvtpd2dq, Operands::One, {0x0FE6, 0xF2}},  {id::x86_sse2_cvttpd2dq, Operands::One, packed(0x0FE6)},
    {id::x86_sse2_cvtpd2ps, Operands::One, packed(0x0F5A)},

    {id::x86_sse_movmsk_ps, Operands::ToGeneral, {0x0F50}},
    {id::x86_sse2_movmsk_pd, Operands::ToGeneral, packed(0x0F50)},
    {id::x86_sse2_pmovmskb_128, Operands::ToGeneral, packed(0x0FD7)},
    {id::x86_sse_cvtss2si, Operands::ToGeneral, {0x0F2D, 0xF3}},
    {id::x86_sse_cvttss2si, Operands::ToGeneral, {0x0F2C, 0xF3}},
    {id::x86_sse2_cvtsd2si, Operands::ToGeneral, {0x0F2D, 0xF2}},
    {id::x86_sse2_cvttsd2si, Operands::ToGeneral, {0x0F2C, 0xF2}},

    {id::x86_sse2_packsswb_128, Operands::Two, packed(0x0F63)},
    {id::x86_sse2_packuswb_128, Operands::Two, packed(0x0F67)},
    {id::x86_sse2_packssdw_128, Operands::Two, packed(0x0F6B)},
    {id::x86_sse2_pavg_b, Operands::Two, packed(0x0FE0)},    {id::x86_sse2_pavg_w, Operands::Two, packed(0x0FE3)},
    {id::x86_sse2_pmulhu_w, Operands::Two, packed(0x0FE4)},  {id::x86_sse2_pmulh_w, Operands::Two, packed(0x0FE5)},
    {id::x86_sse2_pmadd_wd, Operands::Two, packed(0x0FF5)},  {id::x86_sse2_psad_bw, Operands::Two, packed(0x0FF6)},
    {id::x86_ssse3_pshuf_b_128, Operands::Two, packed(0x0F3800)},
    {id::x86_ssse3_pmadd_ub_sw_128, Operands::Two, packed(0x0F3804)},
    {id::x86_ssse3_pmul_hr_sw_128, Operands::Two, packed(0x0F380B)},
    {id::x86_sse41_packusdw, Operands::Two, packed(0x0F382B)}};
// clang-format on

std::optional<Shift> laneShiftFor(id::ID intrinsic) {
  switch (intrinsic) {
  case id::x86_sse2_psll_w:
  case id::x86_sse2_psll_d:
  case id::x86_sse2_psll_q:
  case id::x86_sse2_pslli_w:
  case id::x86_sse2_pslli_d:
  case id::x86_sse2_pslli_q:
    return Shift::Left;
  case id::x86_sse2_psrl_w:
  case id::x86_sse2_psrl_d:
  case id::x86_sse2_psrl_q:
  case id::x86_sse2_psrli_w:
  case id::x86_sse2_psrli_d:
  case id::x86_sse2_psrli_q:
    return Shift::Right;
  case id::x86_sse2_psra_w:
  case id::x86_sse2_psra_d:
  case id::x86_sse2_psrai_w:
  case id::x86_sse2_psrai_d:
    return Shift::RightSigned;
  default:
    return std::nullopt;
  }
}

void apply(Body &body, const llvm::IntrinsicInst &call, const VectorInstruction &instruction) {
  if (instruction.operands == Operands::Two)
    return applyPacked(body, call, instruction.opcode);
  const Reg source = body.values.take(*call.getArgOperand(0));
  const Reg result = instruction.operands == Operands::One ? source : body.values.temporary();
  body.code.sse(instruction.opcode, result, source);
  body.values.define(call, result);
}

} // namespace

bool selectVectorIntrinsic(Body &body, const llvm::IntrinsicInst &call) {
  if (call.arg_empty() || !call.getArgOperand(0)->getType()->isVectorTy())
    return false;
  const unsigned laneBits = call.getType()->getScalarSizeInBits();
  if (const std::optional<Shift> shift = laneShiftFor(call.getIntrinsicID())) {
    const Reg reg = body.values.take(*call.getArgOperand(0));
    shiftLanes(body, *shift, laneBits, reg, *call.getArgOperand(1));
    body.values.define(call, reg);
    return true;
  }
  for (const VectorInstruction &instruction : vectorInstructions)
    if (instruction.intrinsic == call.getIntrinsicID() &&
        (instruction.laneBits == 0 || instruction.laneBits == laneBits)) {
      apply(body, call, instruction);
      return true;
    }
  return false;
}

} // namespace tenon::backend::baseline
