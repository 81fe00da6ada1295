// The expressions by which a debugger finds a variable.
#include "backend/baseline/dwarf/locations.h"

#include "llvm/IR/DebugProgramInstruction.h"

namespace tenon::backend::baseline {
namespace {

void addShift(Bytes &bytes, uint8_t operation, uint64_t count) {
  bytes.add8(dwarf::DW_OP_constu);
  bytes.addUleb(count);
  bytes.add8(operation);
}

/// `path` leads on from an address.
void addPath(Unit &unit, Bytes &bytes, const llvm::DIExpression &path) {
  using namespace llvm::dwarf;
  bool isValue = false;
  for (const llvm::DIExpression::ExprOperand &step : path.expr_ops()) {
    const uint64_t operation = step.getOp();
    const bool extractsBits =
        operation == DW_OP_LLVM_extract_bits_sext || operation == DW_OP_LLVM_extract_bits_zext;
    if (std::exchange(isValue, extractsBits || operation == DW_OP_stack_value))
      unit.refuse("a step after the value of a variable");
    if (extractsBits) {
      const uint64_t end = step.getArg(0) + step.getArg(1);
      bytes.add({DW_OP_deref_size, static_cast<uint8_t>(llvm::divideCeil(end, 8))});
      addShift(bytes, DW_OP_shl, 64 - end);
      addShift(bytes, operation == DW_OP_LLVM_extract_bits_sext ? DW_OP_shra : DW_OP_shr,
               64 - step.getArg(1));
      bytes.add8(DW_OP_stack_value);
    } else if (operation == DW_OP_plus_uconst || operation == DW_OP_constu) {
      bytes.add8(operation);
      bytes.addUleb(step.getArg(0));
    } else if (llvm::is_contained<uint64_t>(
                   {DW_OP_deref, DW_OP_plus, DW_OP_minus, DW_OP_stack_value}, operation)) {
      bytes.add8(operation);
    } else {
      unit.refuse("the step " + OperationEncodingString(operation) + " to a variable");
    }
  }
}

} // namespace

Expression locationInFrame(Unit &unit, const VariablePlace &place) {
  Expression location;
  location.bytes.add8(dwarf::DW_OP_fbreg);
  location.bytes.addSleb(place.offset);
  if (place.kind == VariablePlace::BehindPointerInFrame)
    location.bytes.add8(dwarf::DW_OP_deref);
  addPath(unit, location.bytes, *place.record->getExpression());
  return location;
}

Expression locationOfGlobal(Unit &unit, const llvm::GlobalValue &global,
                            const llvm::DIExpression &path) {
  const bool isPerThread = global.isThreadLocal();
  Expression location{.symbol = &unit.symbolOf(global),
                      .relocation = isPerThread ? elf::R_X86_64_DTPOFF64 : elf::R_X86_64_64};
  location.bytes.add8(isPerThread ? dwarf::DW_OP_const8u : dwarf::DW_OP_addr);
  location.bytes.add64(0);
  if (isPerThread)
    location.bytes.add8(dwarf::DW_OP_GNU_push_tls_address);
  addPath(unit, location.bytes, path);
  return location;
}

} // namespace tenon::backend::baseline
