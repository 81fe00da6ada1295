// Library functions that move memory, read, write or end the program, and the sanitizer's own
// interface.
#include "numeric/calls.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace tenon::numeric {
namespace {

/// The size of a copy or a fill whose shadows are moved in line.
std::optional<uint64_t> inlineSize(const Frame &frame, const llvm::CallBase &call) {
  const auto *size = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(2));
  const auto isPrivate = [&](const llvm::Value *operand) {
    return frame.memory.isPrivate(operand);
  };
  if (!size ||
      (size->getZExtValue() > largestInlineTransfer && llvm::none_of(call.args(), isPrivate)))
    return std::nullopt;
  return size->getZExtValue();
}

void copyShadows(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::Value *to = call.getArgOperand(0);
  llvm::Value *from = call.getArgOperand(1);
  llvm::Value *size = builder.CreateZExt(call.getArgOperand(2), builder.getInt64Ty());
  if (const std::optional<uint64_t> small = inlineSize(frame, call)) {
    llvm::Value *target = frame.memory.locate(builder, to);
    frame.memory.copy(builder, target, frame.memory.locate(builder, from), *small);
  } else {
    frame.callRuntime("copy", {to, from, size});
  }
}

void clearShadows(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::Value *size = builder.CreateZExt(call.getArgOperand(2), builder.getInt64Ty());
  if (const std::optional<uint64_t> small = inlineSize(frame, call))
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

/// The bytes that a function like `write` or `fwrite` moves, as a product of its arguments.
template <unsigned... Factors> llvm::Value *bytesOf(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::Value *bytes = builder.getInt64(1);
  for (const unsigned factor : {Factors...})
    bytes = builder.CreateMul(bytes,
                              builder.CreateZExt(call.getArgOperand(factor), builder.getInt64Ty()));
  return bytes;
}

template <unsigned Buffer, unsigned... Factors>
void checkOutput(Frame &frame, llvm::CallBase &call) {
  frame.callRuntime("check_memory", {frame.site(call, "call"), call.getArgOperand(Buffer),
                                     bytesOf<Factors...>(frame, call)});
}

void checkFortranOutput(Frame &frame, llvm::CallBase &call) {
  frame.callRuntime("check_array", {frame.site(call, "call"), call.getArgOperand(1)});
}

/// What is read may have the very bits of the number that it replaces, most likely a zero.
template <unsigned Buffer, unsigned... Factors>
void clearInput(Frame &frame, llvm::CallBase &call) {
  frame.callRuntime("clear", {call.getArgOperand(Buffer), bytesOf<Factors...>(frame, call)});
}

template <unsigned First, uint64_t Size> void clearTargets(Frame &frame, llvm::CallBase &call) {
  for (llvm::Value *target : llvm::drop_begin(call.args(), First))
    if (target->getType() == frame.builder.getPtrTy())
      frame.callRuntime("clear", {target, frame.builder.getInt64(Size)});
}

/// These skip the handlers from which the report is made. The runtime may change the status.
void reportBeforeExit(Frame &frame, llvm::CallBase &call) {
  llvm::IRBuilder<> &builder = frame.builder;
  llvm::Value *status = frame.scratch();
  builder.CreateStore(call.getArgOperand(0), status);
  frame.callRuntime("leaving", {status});
  call.setArgOperand(0, builder.CreateLoad(builder.getInt32Ty(), status));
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
    {"bzero", ".pz", clearInput<0, 1>},
    {"explicit_bzero", ".pz", clearInput<0, 1>},
    {"fwrite", "zpzzp", checkOutput<0, 1, 2>},
    {"fwrite_unlocked", "zpzzp", checkOutput<0, 1, 2>},
    {"write", "zipz", checkOutput<1, 2>},
    {"pwrite", "zipzz", checkOutput<1, 2>},
    {"pwrite64", "zipzz", checkOutput<1, 2>},
    {"send", "zipzi", checkOutput<1, 2>},
    {"_write", "iipi", checkOutput<1, 2>},
    {"_ZNSo5writeEPKcl", "pppz", checkOutput<1, 2>},
    {"_FortranAioOutputDescriptor", ".pp", checkFortranOutput},
    {"fread", "zpzzp", clearInput<0, 1, 2>},
    {"read", "zipz", clearInput<1, 2>},
    {"pread", "zipzz", clearInput<1, 2>},
    {"pread64", "zipzz", clearInput<1, 2>},
    {"recv", "zipzi", clearInput<1, 2>},
    {"_read", "iipi", clearInput<1, 2>},
    {"_ZNSi4readEPcl", "pppz", clearInput<1, 2>},
    {"_ZNSirsERf", "ppp", clearTargets<1, 4>},
    {"_ZNSirsERd", "ppp", clearTargets<1, 8>},
    {"_ZNSirsERe", "ppp", clearTargets<1, 16>},
    {"scanf", "ip", clearTargets<1, 8>},
    {"fscanf", "ipp", clearTargets<2, 8>},
    {"sscanf", "ipp", clearTargets<2, 8>},
    {"exit", ".i", announceExit},
    {"_exit", ".i", reportBeforeExit},
    {"_Exit", ".i", reportBeforeExit},
    {"quick_exit", ".i", reportBeforeExit},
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
  // glibc names some functions for the edition of C that they follow.
  llvm::StringRef name = callee->getName();
  if (!name.consume_front("__isoc99_"))
    name.consume_front("__isoc23_");
  for (const KnownFunction &known : knownFunctions) {
    if (known.name == name &&
        llvm::equal(call.getFunctionType()->subtypes(), known.signature, matchesLetter)) {
      known.instrument(frame, call);
      return true;
    }
  }
  return false;
}

} // namespace tenon::numeric
