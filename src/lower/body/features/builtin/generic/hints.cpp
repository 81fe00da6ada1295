// What a program tells the optimiser, and the ways in which it stops itself.
#include "lower/body/core/expr/conditions.h"
#include "lower/body/features/builtin/generic/rows.h"
#include "lower/body/features/builtin/table/builtin_call.h"
#include "lower/body/features/builtin/table/table.h"
#include "lower/body/frame/traps.h"
#include "lower/constant/annotations.h"
#include "lower/types/types.h"

#include "llvm/Support/ConvertUTF.h"

namespace tenon::lower {
namespace {

Lowered emitExpect(const BuiltinCall &call) {
  llvm::SmallVector<llvm::Value *, 3> arguments{call.value(0), call.value(1)};
  if (!call.body.unit.isOptimizing() || llvm::isa<llvm::Constant>(arguments[0]))
    return arguments[0];
  if (call.detail == llvm::Intrinsic::expect_with_probability) {
    llvm::APFloat probability(0.5);
    call.argument(2)->EvaluateAsFloat(probability, call.body.ast);
    arguments.push_back(llvm::ConstantFP::get(call.body.module.context, probability));
  }
  return call.builder.CreateIntrinsic(call.detail, {arguments[0]->getType()}, arguments);
}

/// The condition is never evaluated, so one with side effects tells nothing.
Lowered emitAssume(const BuiltinCall &call) {
  if (!call.argument(0)->HasSideEffects(call.body.ast))
    call.builder.CreateAssumption(emitCondition(call.body, call.argument(0)));
  return Operand();
}

Lowered emitAssumeAligned(const BuiltinCall &call) {
  llvm::Value *pointer = call.value(0);
  llvm::Value *offset = call.argumentCount() > 2 ? call.value(2) : nullptr;
  const uint64_t alignment = std::min(call.constant(1), llvm::Value::MaximumAlignment);
  call.builder.CreateAlignmentAssumption(call.body.module.ir.getDataLayout(), pointer,
                                         call.body.module.sizeConstant(alignment), offset);
  return pointer;
}

Lowered emitAssumeDereferenceable(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateDereferenceableAssumption(values[0], values[1]);
}

Lowered emitAssumeSeparateStorage(const BuiltinCall &call) {
  const auto values = call.values();
  return call.builder.CreateAssumption(call.builder.getTrue(),
                                       {llvm::OperandBundleDef("separate_storage", values)});
}

/// What the front end could not fold may still become a constant after inlining.
Lowered emitIsConstant(const BuiltinCall &call) {
  const clang::Expr *argument = call.argument(0);
  const clang::QualType type = argument->getType();
  const bool isSimple =
      type->isIntegralOrEnumerationType() || type->isRealFloatingType() || type->isPointerType();
  if (!call.body.unit.isOptimizing() || !isSimple || argument->HasSideEffects(call.body.ast))
    return call.builder.getFalse();
  llvm::Value *value = call.value(0);
  return call.builder.CreateIntrinsic(llvm::Intrinsic::is_constant, {value->getType()}, {value});
}

Lowered emitUnchanged(const BuiltinCall &call) {
  if (!isAggregate(call.typeOf(0)))
    return emitScalar(call.body, call.argument(0));
  emitInto(call.body, call.argument(0), call.result);
  return call.result.address;
}

Lowered emitUnreachable(const BuiltinCall &call) {
  call.body.endBlock();
  return Operand();
}

Lowered emitTrap(const BuiltinCall &call) {
  emitTrapInstruction(call.body, call.detail);
  return Operand();
}

/// (address, forWriting = 0, locality = 3)
Lowered emitPrefetch(const BuiltinCall &call) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *address = call.value(0);
  const auto option = [&](unsigned index, uint32_t otherwise) {
    return builder.getInt32(index < call.argumentCount() ? call.constant(index) : otherwise);
  };
  llvm::Value *dataCache = builder.getInt32(1);
  return builder.CreateIntrinsic(llvm::Intrinsic::prefetch, {address->getType()},
                                 {address, option(1, 0), option(2, 3), dataCache});
}

Lowered emitAnyValue(const BuiltinCall &call) {
  return call.builder.CreateFreeze(llvm::PoisonValue::get(call.resultType()));
}

Lowered emitAllowRuntimeCheck(const BuiltinCall &call) {
  llvm::LLVMContext &context = call.body.module.context;
  llvm::Value *kind =
      llvm::MetadataAsValue::get(context, llvm::MDString::get(context, call.text(0)));
  return call.builder.CreateIntrinsic(llvm::Intrinsic::allow_runtime_check, {kind});
}

Lowered emitValueAnnotation(const BuiltinCall &call) {
  llvm::SmallVector<llvm::Value *, 4> operands{call.value(0)};
  llvm::append_range(operands, annotationAt(call.body.unit, call.text(1), call.expr->getExprLoc()));
  return call.builder.CreateIntrinsic(operands[0]->getType(), llvm::Intrinsic::annotation,
                                      operands);
}

/// Microsoft's __annotation puts its wide strings in the debug information.
Lowered emitDebugAnnotation(const BuiltinCall &call) {
  llvm::LLVMContext &context = call.body.module.context;
  llvm::SmallVector<llvm::Metadata *> strings;
  for (unsigned index = 0; index < call.argumentCount(); ++index) {
    const llvm::StringRef wide = call.text(index);
    std::string narrow;
    if (!llvm::convertUTF16ToUTF8String(llvm::ArrayRef(wide.data(), wide.size()), narrow))
      return call.refuse();
    strings.push_back(llvm::MDString::get(context, narrow));
  }
  llvm::Value *list = llvm::MetadataAsValue::get(context, llvm::MDTuple::get(context, strings));
  return call.builder.CreateIntrinsic(llvm::Intrinsic::codeview_annotation, {list});
}

/// Evaluates no argument, and yields zero if it yields anything.
Lowered emitNoOperation(const BuiltinCall &call) {
  return call.builder.getFalse();
}

} // namespace

void addHintBuiltins(BuiltinTable &table) {
  table.add({
      {"expect", emitExpect, llvm::Intrinsic::expect},
      {"expect_with_probability", emitExpect, llvm::Intrinsic::expect_with_probability},
      {"unpredictable", emitFirstArgument},
      // Only a loader of BPF moves the members that the argument names.
      {"preserve_access_index", emitUnchanged},
      {"assume __assume", emitAssume},
      {"assume_aligned", emitAssumeAligned},
      {"assume_dereferenceable", emitAssumeDereferenceable},
      {"assume_separate_storage", emitAssumeSeparateStorage},
      {"constant_p", emitIsConstant},
      {"unreachable", emitUnreachable},
      {"trap verbose_trap", emitTrap, llvm::Intrinsic::trap},
      {"debugtrap __debugbreak", emitTrap, llvm::Intrinsic::debugtrap},
      {"prefetch", emitPrefetch},
      {"nondeterministic_value", emitAnyValue},
      {"allow_runtime_check", emitAllowRuntimeCheck},
      {"annotation", emitValueAnnotation},
      {"__annotation", emitDebugAnnotation},
      {"__noop __warn_memset_zero_len", emitNoOperation},
      // These act only under XRay and the sanitizers that the driver refuses.
      {"allow_sanitize_check __xray_{custom,typed}event", emitNoOperation},
      {"readcyclecounter", emitAsIntrinsic, llvm::Intrinsic::readcyclecounter},
      {"readsteadycounter", emitAsIntrinsic, llvm::Intrinsic::readsteadycounter},
  });
}

} // namespace tenon::lower
