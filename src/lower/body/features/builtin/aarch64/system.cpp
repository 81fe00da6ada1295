// AArch64's builtins for the processor's state: hints, barriers, system registers and traps.
#include "lower/body/core/call/call_hints.h"
#include "lower/body/features/builtin/aarch64/operands.h"
#include "lower/body/features/builtin/aarch64/rows.h"

#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/Support/FormatVariadic.h"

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

Lowered emitSystemRegisterRead(const BuiltinCall &call) {
  llvm::Value *bits = call.builder.CreateIntrinsic(
      llvm::Intrinsic::read_volatile_register, call.builder.getInt64Ty(), systemRegisterOf(call));
  return call.resultType()->isPointerTy() ? call.builder.CreateIntToPtr(bits, call.resultType())
                                          : bits;
}

/// The fields of PSTATE are written with an immediate.
Lowered emitSystemRegisterWrite(const BuiltinCall &call) {
  llvm::Type *word = call.builder.getInt64Ty();
  llvm::Value *value = foldedValue(call, 1);
  value = value->getType()->isPointerTy() ? call.builder.CreatePtrToInt(value, word)
                                          : call.builder.CreateZExt(value, word);
  return call.builder.CreateIntrinsic(llvm::Intrinsic::write_register, word,
                                      {systemRegisterOf(call), value});
}

/// The assembler's name for a register, which the program gives by name or as
/// "op0:op1:CRn:CRm:op2".
std::string assemblyNameOf(llvm::StringRef name) {
  llvm::SmallVector<llvm::StringRef, 5> fields;
  name.split(fields, ':');
  if (fields.size() == 5)
    return llvm::formatv("S{0}_{1}_C{2}_C{3}_{4}", fields[0], fields[1], fields[2], fields[3],
                         fields[4]);
  // A dollar is in no name, and would be read as an operand.
  std::string plain = name.str();
  llvm::replace(plain, '$', '?');
  return plain;
}

/// A register of 128 bits is accessed in assembly, which reports an unknown name. LLVM's intrinsic
/// crashes on one.
llvm::CallInst *accessWideRegister(const BuiltinCall &call, llvm::Type *result,
                                   const std::string &text, llvm::StringRef constraints,
                                   llvm::ArrayRef<llvm::Value *> inputs) {
  auto *access = llvm::cast<llvm::CallInst>(callAssembly(call, result, text, constraints, inputs));
  access->setMetadata("srcloc", placeForBackEnd(call.body, call.expr->getExprLoc()));
  return access;
}

Lowered emitWideRegisterRead(const BuiltinCall &call) {
  llvm::Type *word = call.builder.getInt64Ty();
  return joinWords(call.builder, accessWideRegister(call, llvm::StructType::get(word, word),
                                                    "mrrs x0, x1, " + assemblyNameOf(call.text(0)),
                                                    "={x0},={x1},~{memory}", {}));
}

Lowered emitWideRegisterWrite(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *value = call.value(1);
  llvm::Value *low = builder.CreateTrunc(value, builder.getInt64Ty());
  llvm::Value *high = builder.CreateTrunc(builder.CreateLShr(value, 64), builder.getInt64Ty());
  return accessWideRegister(call, builder.getVoidTy(),
                            "msrr " + assemblyNameOf(call.text(0)) + ", x0, x1",
                            "{x0},{x1},~{memory}", {low, high});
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
      {"arm_rsr{,64,p}", emitSystemRegisterRead},
      {"arm_wsr{,64,p}", emitSystemRegisterWrite},
      {"arm_rsr128", emitWideRegisterRead},
      {"arm_wsr128", emitWideRegisterWrite},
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
