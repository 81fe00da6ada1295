// NEON's loads and stores. They may alias anything, so they carry no type for the optimiser.
#include "lower/body/features/builtin/aarch64/neon.h"
#include "lower/body/features/builtin/aarch64/operands.h"

namespace tenon::lower {
namespace {

llvm::Value *emitNeonLoad(NeonCall &call) {
  return call.addresses[0].load(call.builder, call.result);
}

llvm::Value *emitNeonStore(NeonCall &call) {
  call.addresses[0].store(call.builder, call.operands[0]);
  return nullptr;
}

llvm::Value *emitNeonLoadToAll(NeonCall &call) {
  return call.builder.CreateVectorSplat(
      lanesOf(call.result), call.addresses[0].load(call.builder, call.result->getScalarType()));
}

/// An ordered access is of 8 bytes, and its instruction needs them aligned.
template <llvm::AtomicOrdering Order, typename Access> Access *ordered(Access *access) {
  if (Order != llvm::AtomicOrdering::NotAtomic) {
    access->setAtomic(Order);
    access->setAlignment(llvm::Align(8));
  }
  return access;
}

/// (vector, lane)
template <llvm::AtomicOrdering Order> llvm::Value *emitNeonLoadLane(NeonCall &call) {
  llvm::Value *element =
      ordered<Order>(call.addresses[0].load(call.builder, call.result->getScalarType()));
  return call.builder.CreateInsertElement(call.operands[0], element, call.operands[1]);
}

template <llvm::AtomicOrdering Order> llvm::Value *emitNeonStoreLane(NeonCall &call) {
  llvm::Value *element = call.builder.CreateExtractElement(call.operands[0], call.operands[1]);
  ordered<Order>(call.addresses[0].store(call.builder, element));
  return nullptr;
}

/// How many vectors an access such as "ld3_dup" or "st1_x2" has.
unsigned tupleSizeOf(llvm::StringRef operation) {
  return operation[operation.find_last_of("234")] - '0';
}

/// The row's intrinsic has `#` for the number of vectors. Its operands end in the lane, if there is
/// one, and the address.
llvm::Value *accessTuple(NeonCall &call, llvm::Type *result) {
  if (call.operation.ends_with("_lane"))
    call.operands.push_back(call.builder.getInt64(call.takeImmediate()));
  call.operands.push_back(call.addresses.back().pointer);
  std::string name = call.row.intrinsic.str();
  llvm::replace(name, '#', static_cast<char>('0' + tupleSizeOf(call.operation)));
  return call.run(name, result, call.operands);
}

llvm::Value *emitNeonLoadTuple(NeonCall &call) {
  const llvm::SmallVector<llvm::Type *, 4> members(tupleSizeOf(call.operation), call.type);
  llvm::Value *tuple = accessTuple(call, llvm::StructType::get(call.builder.getContext(), members));
  storeMembers(call.builder, tuple, call.addresses[0]);
  return nullptr;
}

llvm::Value *emitNeonStoreTuple(NeonCall &call) {
  return accessTuple(call, call.result);
}

} // namespace

llvm::ArrayRef<NeonRow> neonMemoryRows() {
  using enum llvm::AtomicOrdering;
  static constexpr NeonRow rows[] = {
      {"ld1 ldr", emitNeonLoad},
      {"ld1_dup", emitNeonLoadToAll},
      {"ld1_lane", emitNeonLoadLane<NotAtomic>},
      {"ldap1_lane", emitNeonLoadLane<Acquire>},
      {"ld1_x{2,3,4}", emitNeonLoadTuple, "ld1x#"},
      {"ld{2,3,4}", emitNeonLoadTuple, "ld#"},
      {"ld{2,3,4}_dup", emitNeonLoadTuple, "ld#r"},
      {"ld{2,3,4}_lane", emitNeonLoadTuple, "ld#lane"},
      {"st1 str", emitNeonStore},
      {"st1_lane", emitNeonStoreLane<NotAtomic>},
      {"stl1_lane", emitNeonStoreLane<Release>},
      {"st1_x{2,3,4}", emitNeonStoreTuple, "st1x#"},
      {"st{2,3,4}", emitNeonStoreTuple, "st#"},
      {"st{2,3,4}_lane", emitNeonStoreTuple, "st#lane"},
  };
  return rows;
}

} // namespace tenon::lower
