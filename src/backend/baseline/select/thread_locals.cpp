// The address of a thread-local variable.
#include "backend/baseline/select/thread_locals.h"

#include "backend/baseline/select/calls.h"

namespace tenon::backend::baseline {
namespace {

using Model = llvm::GlobalValue::ThreadLocalMode;

/// The quickest that is sure to work, unless the variable asks for a quicker one.
Model modelOf(const Unit &unit, const llvm::GlobalValue &variable) {
  const Model safe =
      unit.isSharedLibrary()
          ? (variable.isDSOLocal() ? Model::LocalDynamicTLSModel : Model::GeneralDynamicTLSModel)
          : (variable.isDSOLocal() ? Model::LocalExecTLSModel : Model::InitialExecTLSModel);
  return std::max(safe, variable.getThreadLocalMode());
}

Reg loadThreadPointer(Body &body) {
  const Reg reg = body.values.temporary();
  body.code.emit(op::Plain::ThreadSegment);
  body.code.load(reg, Operand::absolute(0), 8);
  return reg;
}

/// The prefixes do nothing but make the sequence as long as what may replace it.
void askDynamicLinker(Body &body, const llvm::CallBase &call, Symbol &symbol, Model model) {
  Assembler &code = body.code;
  const bool isGeneral = model == Model::GeneralDynamicTLSModel;
  const bool usesGot = body.unit.avoidsPlt && body.unit.settings.relaxesRelocations;
  body.values.enterCall(call, {});
  if (isGeneral)
    code.emit(op::Plain::OperandSize);
  code.loadAddress(Reg::Rdi,
                   Operand::of(symbol, isGeneral ? elf::R_X86_64_TLSGD : elf::R_X86_64_TLSLD));
  if (isGeneral) {
    code.emit(op::Plain::OperandSize);
    if (!usesGot)
      code.emit(op::Plain::OperandSize);
    code.emit(op::Plain::Wide);
  }
  Symbol &function = body.unit.runtimeSymbol("__tls_get_addr");
  if (usesGot)
    code.emit(op::callIndirect, gotEntryToCall(body.unit, function));
  else
    code.call(function);
  if (!isGeneral)
    code.loadAddress(Reg::Rax, Operand::of(symbol, elf::R_X86_64_DTPOFF32, Reg::Rax));
}

} // namespace

void selectThreadLocalAddress(Body &body, const llvm::CallBase &call) {
  const auto *variable = llvm::dyn_cast<llvm::GlobalValue>(call.getArgOperand(0));
  if (!variable || !variable->isThreadLocal())
    return body.unit.refuse("this use of thread-local storage");
  Symbol &symbol = body.unit.symbolOf(*variable);
  const Model model = modelOf(body.unit, *variable);
  if (model < Model::InitialExecTLSModel) {
    askDynamicLinker(body, call, symbol, model);
    return receiveResult(body, call);
  }
  const Reg reg = loadThreadPointer(body);
  if (model == Model::InitialExecTLSModel)
    body.code.arithmetic(Arithmetic::Add, 8, reg, Operand::of(symbol, elf::R_X86_64_GOTTPOFF));
  else
    body.code.loadAddress(reg, Operand::of(symbol, elf::R_X86_64_TPOFF32, reg));
  body.values.define(call, reg);
}

void selectThreadPointer(Body &body, const llvm::CallBase &call) {
  body.values.define(call, loadThreadPointer(body));
}

} // namespace tenon::backend::baseline
