// Library functions that move memory or end the program, and the sanitizer's own interface.
#include "numeric/calls.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tenon::numeric {
namespace {

/// Up to this size a copy or a fill of shadows is cheaper than a call.
constexpr uint64_t largestInlineTransfer = 32;

std::optional<uint64_t> smallSize(const llvm::Value *size) {
  const auto *constant = llvm::dyn_cast<llvm::ConstantInt>(size);
  if (!constant || constant->getZExtValue() > largestInlineTransfer)
    return std::nullopt;
  return constant->getZExtValue();
}

void copyShadows(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::Value *to = call.getArgOperand(0);
  llvm::Value *from = call.getArgOperand(1);
  llvm::Value *size = builder.CreateZExt(call.getArgOperand(2), builder.getInt64Ty());
  if (const std::optional<uint64_t> small = smallSize(size)) {
    llvm::Value *target = frame.memory.locate(builder, to);
    frame.memory.copy(builder, target, frame.memory.locate(builder, from), *small);
  } else {
    frame.callRuntime("copy", {to, from, size});
  }
}

void clearShadows(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::Value *size = builder.CreateZExt(call.getArgOperand(2), builder.getInt64Ty());
  if (const std::optional<uint64_t> small = smallSize(size))
    frame.memory.clear(builder, frame.memory.locate(builder, call.getArgOperand(0)), *small);
  else
    frame.callRuntime("clear", {call.getArgOperand(0), size});
}

void clearAllocation(Frame &frame, llvm::CallBase &call) {
  frame.moveAfter(call);
  frame.callRuntime("clear",
                    {&call, frame.builder.CreateMul(call.getArgOperand(0), call.getArgOperand(1))});
}

/// Shadows beyond the old block's end are copied too, but are sealed to other values.
void moveAllocation(Frame &frame, llvm::CallBase &call) {
  frame.moveAfter(call);
  frame.callRuntime("copy", {&call, call.getArgOperand(0), call.getArgOperand(1)});
}

void sortWithShadows(Frame &, llvm::CallBase &call) {
  call.setCalledFunction(
      call.getModule()->getOrInsertFunction("__tenon_numeric_qsort", call.getFunctionType()));
}

void announceExit(Frame &frame, llvm::CallBase &call) {
  frame.callRuntime("exiting", {call.getArgOperand(0)});
}

template <TenonUse Use> void checkOnRequest(Frame &frame, llvm::CallBase &call) {
  frame.check(frame.builder.getTrue(), Use, frame.site(call, "call"),
              frame.termOf(call.getArgOperand(0)));
}

void revealError(Frame &frame, llvm::CallBase &call) {
  llvm::Value *error = frame.termOf(call.getArgOperand(0)).shadow.error;
  call.replaceAllUsesWith(frame.builder.CreateFreeze(error));
}

/// The result has no recorded shadow, and so is exact.
void leaveExact(Frame &, llvm::CallBase &) {}

struct KnownFunction {
  llvm::StringRef name;
  /// The result and then the parameters: p pointer, z size, i int, n number, and . for any.
  llvm::StringRef signature;
  void (*instrument)(Frame &, llvm::CallBase &);
};

constexpr KnownFunction knownFunctions[] = {
    {"memcpy", ".ppz", copyShadows},
    {"memmove", ".ppz", copyShadows},
    {"mempcpy", ".ppz", copyShadows},
    {"__memcpy_chk", ".ppzz", copyShadows},
    {"__memmove_chk", ".ppzz", copyShadows},
    {"memset", ".piz", clearShadows},
    {"__memset_chk", ".pizz", clearShadows},
    {"calloc", "pzz", clearAllocation},
    {"realloc", "ppz", moveAllocation},
    {"qsort", ".pzzp", sortWithShadows},
    {"exit", ".i", announceExit},
    {"tenon_numeric_check", ".n", checkOnRequest<TenonRequested>},
    {"tenon_numeric_print", ".n", checkOnRequest<TenonDumped>},
    {"tenon_numeric_error", "nn", revealError},
    {"tenon_numeric_reset", "nn", leaveExact},
    {"__nsan_check_float", ".n", checkOnRequest<TenonRequested>},
    {"__nsan_check_double", ".n", checkOnRequest<TenonRequested>},
    {"__nsan_check_longdouble", ".n", checkOnRequest<TenonRequested>},
    {"__nsan_dump_float", ".n", checkOnRequest<TenonDumped>},
    {"__nsan_dump_double", ".n", checkOnRequest<TenonDumped>},
    {"__nsan_dump_longdouble", ".n", checkOnRequest<TenonDumped>},
};

bool matchesLetter(const llvm::Type *type, char letter) {
  switch (letter) {
  case 'p':
    return type->isPointerTy();
  case 'z':
    return type->isIntegerTy(64);
  case 'i':
    return type->isIntegerTy(32);
  case 'n':
    return isNumber(type) && !type->isVectorTy();
  default:
    return true;
  }
}

} // namespace

bool instrumentLibraryCall(Frame &frame, llvm::CallBase &call) {
  frame.moveBefore(call);
  if (auto *transfer = llvm::dyn_cast<llvm::MemTransferInst>(&call)) {
    if (transfer->getDestAddressSpace() == 0 && transfer->getSourceAddressSpace() == 0)
      copyShadows(frame, call);
    return true;
  }
  if (auto *fill = llvm::dyn_cast<llvm::MemSetInst>(&call)) {
    if (fill->getDestAddressSpace() == 0)
      clearShadows(frame, call);
    return true;
  }
  const auto *callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  if (!callee || !callee->isDeclarationForLinker() || call.isMustTailCall())
    return false;
  for (const KnownFunction &known : knownFunctions) {
    if (known.name == callee->getName() &&
        llvm::equal(call.getFunctionType()->subtypes(), known.signature, matchesLetter)) {
      known.instrument(frame, call);
      return true;
    }
  }
  return false;
}

} // namespace tenon::numeric
