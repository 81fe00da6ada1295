// The builtins of Key Locker, whose instructions have many blocks of 16 bytes as operands.
#include "lower/body/features/builtin/x86/instructions.h"
#include "lower/body/features/builtin/x86/rows.h"

namespace tenon::lower {
namespace {

constexpr int64_t blockBytes = 16;

llvm::Value *callKeyLocker(const BuiltinCall &call, llvm::ArrayRef<llvm::Value *> operands) {
  const std::string name = shortName(call);
  return callInstruction(call, llvm::StringRef(name).split('_').first, operands);
}

/// An instruction's blocks follow its status among the results.
llvm::Value *blockOf(const BuiltinCall &call, llvm::Value *results, unsigned index) {
  return call.builder.CreateExtractValue(results, index + 1);
}

/// (restrictions, the key's blocks, pointer to the handle). The row has the handle's blocks.
Lowered emitEncodeKey(const BuiltinCall &call) {
  auto values = call.values();
  const Address handle{values.pop_back_val(), llvm::Align(1)};
  llvm::Value *results = callKeyLocker(call, values);
  for (unsigned index = 0; index < call.detail; ++index)
    handle.offsetBy(call.builder, blockBytes * index)
        .store(call.builder, blockOf(call, results, index));
  return call.builder.CreateExtractValue(results, 0);
}

/// The status is 1 if the handle was refused. The registers then still hold the input, which must
/// not pass for the output, so zeros are stored.
llvm::Value *storeBlocksOrZeros(const BuiltinCall &call, llvm::Value *results, Address output) {
  llvm::IRBuilder<> &builder = call.builder;
  llvm::Value *status = builder.CreateExtractValue(results, 0);
  llvm::Value *succeeded = builder.CreateIsNull(status);
  for (unsigned index = 0; index + 1 < results->getType()->getStructNumElements(); ++index) {
    llvm::Value *block = blockOf(call, results, index);
    output.offsetBy(builder, blockBytes * index)
        .store(builder, builder.CreateSelect(succeeded, block,
                                             llvm::Constant::getNullValue(block->getType())));
  }
  return status;
}

/// (pointer to the output, block, handle)
Lowered emitCipherBlock(const BuiltinCall &call) {
  const Address output = call.address(0);
  llvm::Value *block = call.value(1);
  return storeBlocksOrZeros(call, callKeyLocker(call, {block, call.value(2)}), output);
}

/// (pointer to the output, pointer to eight blocks, handle)
Lowered emitCipherEightBlocks(const BuiltinCall &call) {
  const Address output = call.address(0);
  const Address input = call.address(1);
  llvm::SmallVector<llvm::Value *, 9> operands{call.value(2)};
  auto *block = llvm::FixedVectorType::get(call.builder.getInt64Ty(), 2);
  for (unsigned index = 0; index < 8; ++index)
    operands.push_back(input.offsetBy(call.builder, blockBytes * index).load(call.builder, block));
  return storeBlocksOrZeros(call, callKeyLocker(call, operands), output);
}

} // namespace

void addX86KeyLockerBuiltins(BuiltinTable &table) {
  table.add({
      {"encodekey128_u32", emitEncodeKey, 3},
      {"encodekey256_u32", emitEncodeKey, 4},
      {"aes{enc,dec}{128,256}kl_u8", emitCipherBlock},
      {"aes{enc,dec}wide{128,256}kl_u8", emitCipherEightBlocks},
  });
}

} // namespace tenon::lower
