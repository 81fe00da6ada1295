// AArch64's builtins for the processor's state: hints, barriers, system registers and traps.
#include "lower/body/features/builtin/aarch64/operands.h"
#include "lower/body/features/builtin/aarch64/rows.h"

#include "llvm/IR/IntrinsicsAArch64.h"

namespace tenon::lower {
namespace {

/// The operands of the `hint` instruction.
enum ArmHint : uint8_t { Nop, Yield, WaitForEvent, WaitForInterrupt, SendEvent, SendLocalEvent };

Lowered emitArmHint(const BuiltinCall &call) {
  return call.builder.CreateIntrinsic(llvm::Intrinsic::aarch64_hint,
                                      {call.builder.getInt32(call.detail)});
}

llvm::Value *systemRegisterOf(const BuiltinCall &call) {
  llvm::LLVMContext &context = call.body.module.context;
  return llvm::MetadataAsValue::get(
      context, llvm::MDNode::get(context, llvm::MDString::get(context, call.text(0))));
}

/// A register has 64 bits or 128, whatever `value` it is read as.
llvm::Type *systemRegisterType(llvm::IRBuilderBase &builder, llvm::Type *value) {
  return value->isIntegerTy(128) ? value : builder.getInt64Ty();
}

Lowered emitSystemRegisterRead(const BuiltinCall &call) {
  llvm::Type *type = call.resultType();
  llvm::Value *bits = call.builder.CreateIntrinsic(llvm::Intrinsic::read_volatile_register,
                                                   {systemRegisterType(call.builder, type)},
                                                   {systemRegisterOf(call)});
  return type->isPointerTy() ? call.builder.CreateIntToPtr(bits, type) : bits;
}

/// The fields of PSTATE are written with an immediate.
Lowered emitSystemRegisterWrite(const BuiltinCall &call) {
  llvm::Value *value = foldedValue(call, 1);
  llvm::Type *type = systemRegisterType(call.builder, value->getType());
  value = value->getType()->isPointerTy() ? call.builder.CreatePtrToInt(value, type)
                                          : call.builder.CreateZExt(value, type);
  return call.builder.CreateIntrinsic(llvm::Intrinsic::write_register, {type},
                                      {systemRegisterOf(call), value});
}

/// Stores the number, and says whether there was none to be had.
Lowered emitArmRandom(const BuiltinCall &call) {
  const Address target = call.address(0);
  const auto [number, hasFailed] =
      splitPair(call.builder, call.builder.CreateIntrinsic(call.detail, {}));
  target.store(call.builder, number);
  return hasFailed;
}

Lowered emitArmTrap(const BuiltinCall &call) {
  emitWithImmediates(call);
  call.body.endBlock();
  return Operand();
}

Lowered emitStackOnEntry(const BuiltinCall &call) {
  return call.builder.CreateIntrinsic(llvm::Intrinsic::sponentry, {call.builder.getPtrTy()}, {});
}

} // namespace

void addAArch64SystemBuiltins(BuiltinTable &table) {
  table.add({
      {"arm_nop", emitArmHint, Nop},
      {"arm_yield __yield", emitArmHint, Yield},
      {"arm_wfe __wfe", emitArmHint, WaitForEvent},
      {"arm_wfi __wfi", emitArmHint, WaitForInterrupt},
      {"arm_sev __sev", emitArmHint, SendEvent},
      {"arm_sevl __sevl", emitArmHint, SendLocalEvent},
      {"arm_dmb __dmb", emitWithImmediates, llvm::Intrinsic::aarch64_dmb},
      {"arm_dsb __dsb", emitWithImmediates, llvm::Intrinsic::aarch64_dsb},
      {"arm_isb __isb", emitWithImmediates, llvm::Intrinsic::aarch64_isb},
      {"arm_rsr{,64,128,p}", emitSystemRegisterRead},
      {"arm_wsr{,64,128,p}", emitSystemRegisterWrite},
      {"arm_rndr", emitArmRandom, llvm::Intrinsic::aarch64_rndr},
      {"arm_rndrrs", emitArmRandom, llvm::Intrinsic::aarch64_rndrrs},
      {"arm_chkfeat", emitAsIntrinsic, llvm::Intrinsic::aarch64_chkfeat},
      {"arm_gcspopm", emitAsIntrinsic, llvm::Intrinsic::aarch64_gcspopm},
      {"arm_gcsss", emitAsIntrinsic, llvm::Intrinsic::aarch64_gcsss},
      {"arm_trap", emitArmTrap, llvm::Intrinsic::aarch64_break},
      {"sponentry", emitStackOnEntry},
  });
}

} // namespace tenon::lower
