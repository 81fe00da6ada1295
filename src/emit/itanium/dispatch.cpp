// Going through an Itanium vtable, which has the offsets of virtual bases before its functions.
#include "abi/layout/itanium_tables.h"
#include "emit/core/patterns/idioms.h"
#include "emit/cxx/table_access.h"
#include "emit/cxx/table_types.h"
#include "emit/itanium/topics.h"

namespace tenon::emit::itanium {
namespace {

llvm::Value *loadVtableOffset(FunctionBuilder &function, llvm::Value *object, int64_t entry) {
  return loadOffsetFromTable(function, object, entry, function.module.model.target().pointerSize);
}

/// Moves `object` by the offset at `entry` of its vtable. Zero stands for no entry.
llvm::Value *throughVtable(FunctionBuilder &function, llvm::Value *object, int64_t entry) {
  if (entry == 0)
    return object;
  return function.builder.CreateInBoundsPtrAdd(object, loadVtableOffset(function, object, entry));
}

class ItaniumDispatch final : public Dispatch {
public:
  explicit ItaniumDispatch(abi::Model &model) : model_(model) {}

  llvm::Value *virtualBaseOffset(FunctionBuilder &function, llvm::Value *object,
                                 const abi::Record &derived, const abi::Record &base) override {
    return loadVtableOffset(function, object, abi::vbaseOffsetOffset(model_, derived, base));
  }

  /// A deleting destructor has the slot after the complete one's.
  BoundMethod findMethod(FunctionBuilder &function, Address object, const abi::Method &method,
                         abi::Variant variant) override {
    const uint64_t slot =
        abi::vtableSlotOf(model_, method) + (variant == abi::Variant::Deleting ? 1 : 0);
    return {loadMethodOf(function, object.pointer, *method.parent, slot), object.pointer};
  }

  llvm::Value *adjustThis(FunctionBuilder &function, llvm::Value *pointer,
                          const abi::ThisAdjustment &plan) override {
    return throughVtable(function, displace(function, pointer, plan.fixed), plan.vcallOffsetOffset);
  }

  llvm::Value *adjustResult(FunctionBuilder &function, llvm::Value *result,
                            const abi::ReturnAdjustment &plan) override {
    return displace(function, throughVtable(function, result, plan.vbaseOffsetOffset), plan.fixed);
  }

  // A thunk is defined wherever its method is, and in the same way.

  std::vector<abi::Thunk> thunksDefinedWith(const abi::Method &method) override {
    return abi::itaniumThunksOf(model_, method);
  }
  bool definesThunksWithTables() const override { return false; }
  SymbolTraits traitsOfThunk(const abi::Thunk &, const llvm::GlobalValue &target) override {
    return {.linkage = target.getLinkage(), .visibility = target.getVisibility()};
  }

private:
  abi::Model &model_;
};

} // namespace

std::unique_ptr<Dispatch> createDispatch(ModuleBuilder &module) {
  return std::make_unique<ItaniumDispatch>(module.model);
}

} // namespace tenon::emit::itanium
