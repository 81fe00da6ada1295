// Going through Microsoft's tables: a vftable for methods, and a vbtable for virtual bases.
#include "abi/layout/microsoft_tables.h"
#include "emit/core/patterns/idioms.h"
#include "emit/cxx/table_access.h"
#include "emit/cxx/table_types.h"
#include "emit/microsoft/topics.h"

namespace tenon::emit::microsoft {
namespace {

/// A vbtable's entries count from its vbptr.
llvm::Value *throughVbtable(FunctionBuilder &function, llvm::Value *vbptr, int64_t entry) {
  return function.builder.CreateInBoundsPtrAdd(
      vbptr, loadOffsetFromTable(function, vbptr, entry, abi::vbtableEntrySize));
}

/// The outermost class in the non-virtual part of `record` that starts with the vfptr at `offset`.
const abi::Record &classStartingWith(const abi::Record &record, uint64_t offset) {
  if (offset == 0)
    return record;
  for (const abi::Base &base : record.bases)
    if (!base.isVirtual && base.record->layout.hasExtendableVfptr() && offset >= base.offset &&
        offset - base.offset < base.record->layout.nonVirtualSize)
      return classStartingWith(*base.record, offset - base.offset);
  brokenRule("a vfptr is at the start of some class");
}

class MicrosoftDispatch final : public Dispatch {
public:
  explicit MicrosoftDispatch(abi::Model &model) : model_(model) {}

  llvm::Value *virtualBaseOffset(FunctionBuilder &function, llvm::Value *object,
                                 const abi::Record &derived, const abi::Record &base) override {
    const auto vbptrOffset = static_cast<int64_t>(derived.vbptrOffset());
    const int64_t entry = abi::vbtableEntrySize * abi::vbtableIndexOf(model_, derived, base);
    llvm::Value *vbptr = Address{object, {}}.offsetBy(function.builder, vbptrOffset).pointer;
    llvm::Value *fromVbptr = loadOffsetFromTable(function, vbptr, entry, abi::vbtableEntrySize);
    if (vbptrOffset == 0)
      return fromVbptr;
    return function.builder.CreateNSWAdd(
        fromVbptr, llvm::ConstantInt::getSigned(fromVbptr->getType(), vbptrOffset));
  }

  /// `this` is the address of the vfptr that has the slot.
  BoundMethod findMethod(FunctionBuilder &function, Address object, const abi::Method &method,
                         abi::Variant) override {
    const abi::MethodLocation &location = abi::locationOf(model_, method);
    const Address vfptr = locateInObject(function, object, *method.parent, location.virtualBase,
                                         location.vfptrOffset);
    const abi::Record &holder = classStartingWith(
        location.virtualBase ? *location.virtualBase : *method.parent, location.vfptrOffset);
    return {loadMethodOf(function, vfptr.pointer, holder, location.slot), vfptr.pointer};
  }

  llvm::Value *adjustThis(FunctionBuilder &function, llvm::Value *pointer,
                          const abi::ThisAdjustment &plan) override {
    llvm::IRBuilder<> &builder = function.builder;
    if (plan.vtordispOffset != 0) {
      llvm::Value *vtordisp = builder.CreateLoad(builder.getInt32Ty(),
                                                 displace(function, pointer, plan.vtordispOffset));
      pointer = builder.CreatePtrAdd(pointer, builder.CreateNeg(vtordisp));
      if (plan.vbptrOffset != 0)
        pointer = throughVbtable(function, displace(function, pointer, -int64_t{plan.vbptrOffset}),
                                 plan.vbtableOffset);
    }
    return displace(function, pointer, plan.fixed);
  }

  llvm::Value *adjustResult(FunctionBuilder &function, llvm::Value *result,
                            const abi::ReturnAdjustment &plan) override {
    if (plan.vbtableIndex != 0)
      result = throughVbtable(function, displace(function, result, plan.vbptrOffset),
                              abi::vbtableEntrySize * plan.vbtableIndex);
    return displace(function, result, plan.fixed);
  }

  // Each unit has the thunks of its own tables. One that adjusts the result may need the method's
  // code, so it comes with the method too.

  std::vector<abi::Thunk> thunksDefinedWith(const abi::Method &method) override {
    if (!method.returnClass || method.overrides.empty())
      return {};
    std::vector<abi::Thunk> thunks = abi::microsoftThunksOf(model_, method);
    llvm::erase_if(thunks,
                   [](const abi::Thunk &thunk) { return thunk.returnAdjustment.isEmpty(); });
    return thunks;
  }
  bool definesThunksWithTables() const override { return true; }
  SymbolTraits traitsOfThunk(const abi::Thunk &thunk, const llvm::GlobalValue &) override {
    return {.linkage = thunk.returnAdjustment.isEmpty() ? llvm::GlobalValue::LinkOnceODRLinkage
                                                        : llvm::GlobalValue::WeakODRLinkage};
  }

private:
  abi::Model &model_;
};

} // namespace

std::unique_ptr<Dispatch> createDispatch(ModuleBuilder &module) {
  return std::make_unique<MicrosoftDispatch>(module.model);
}

} // namespace tenon::emit::microsoft
