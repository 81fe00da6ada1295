// Itanium member pointers (section 2.3).
//
// A pointer to data is the member's offset, or -1 for null. A pointer to a method is a pair
// {pointer, adjustment}. The adjustment is added to `this`. The pointer is 0 for null, the function
// if that is not virtual, and otherwise one more than its offset in the vtable: methods are aligned
// to two bytes so that the low bit tells these apart.
//
// ARM's variant has that bit in the adjustment, which is doubled to make room. The pointer to the
// first virtual method is then 0, so null needs the bit clear too.
#include "emit/itanium/topics.h"

#include "abi/layout/itanium_tables.h"
#include "emit/core/module/types.h"
#include "emit/cxx/table_access.h"
#include "emit/cxx/table_types.h"

namespace tenon::emit::itanium {
namespace {

class ItaniumMemberPointers final : public MemberPointers {
public:
  explicit ItaniumMemberPointers(ModuleBuilder &module)
      : module_(module), isArm_(module.model.target().isAArch64()) {}

  llvm::Constant *null(const abi::Type &type) override {
    return isData(type) ? word(-1) : pairOf(type, word(0));
  }

  llvm::Constant *toField(const abi::Type &, uint64_t offset) override {
    return word(static_cast<int64_t>(offset));
  }

  llvm::Constant *toFunction(const abi::Type &type, llvm::Constant *function) override {
    return pairOf(type, llvm::ConstantExpr::getPtrToInt(function, module_.sizeType()));
  }

  llvm::Constant *toVirtualMethod(const abi::Type &type, const abi::Method &method) override {
    const uint64_t offset =
        abi::vtableSlotOf(module_.model, method) * module_.model.target().pointerSize;
    return pairOf(type, word(static_cast<int64_t>(offset) + (isArm_ ? 0 : 1)), isArm_ ? 1 : 0);
  }

  llvm::Constant *convertConstant(llvm::Constant *value,
                                  const MemberPointerConversion &conversion) override {
    llvm::IRBuilder<> folder(module_.context);
    return llvm::cast<llvm::Constant>(shift(folder, value, conversion));
  }

  llvm::Value *convert(FunctionBuilder &function, llvm::Value *value,
                       const MemberPointerConversion &conversion) override {
    if (conversion.offset == 0)
      return value;
    llvm::Value *shifted = shift(function.builder, value, conversion);
    // A null pointer to a method is null whatever its adjustment.
    if (!isData(conversion.from))
      return shifted;
    return function.builder.CreateSelect(isSet(function, value, conversion.from), shifted, value);
  }

  llvm::Value *reinterpret(FunctionBuilder &, llvm::Value *value, const abi::Type &,
                           const abi::Type &) override {
    return value;
  }

  llvm::Value *isSet(FunctionBuilder &function, llvm::Value *value,
                     const abi::Type &type) override {
    llvm::IRBuilder<> &builder = function.builder;
    if (isData(type))
      return builder.CreateICmpNE(value, word(-1));
    llvm::Value *hasPointer = builder.CreateIsNotNull(builder.CreateExtractValue(value, Pointer));
    return isArm_ ? builder.CreateOr(hasPointer, isVirtualMethod(builder, value)) : hasPointer;
  }

  llvm::Value *areEqual(FunctionBuilder &function, llvm::Value *left, llvm::Value *right,
                        const abi::Type &type) override {
    llvm::IRBuilder<> &builder = function.builder;
    if (isData(type))
      return builder.CreateICmpEQ(left, right);
    const auto agreeOn = [&](Half half) {
      llvm::Value *mine = builder.CreateExtractValue(left, half);
      return builder.CreateICmpEQ(mine, builder.CreateExtractValue(right, half));
    };
    llvm::Value *isEitherSet = isSet(function, left, type);
    if (isArm_)
      isEitherSet = builder.CreateOr(isEitherSet, isVirtualMethod(builder, right));
    llvm::Value *isNull = builder.CreateNot(isEitherSet);
    llvm::Value *sameObject = builder.CreateOr(isNull, agreeOn(Adjustment));
    return builder.CreateAnd(agreeOn(Pointer), sameObject);
  }

  llvm::Value *fieldAddress(FunctionBuilder &function, llvm::Value *object, llvm::Value *value,
                            const abi::Type &) override {
    return function.builder.CreateInBoundsPtrAdd(object, value);
  }

  BoundMethod methodTarget(FunctionBuilder &function, llvm::Value *object, llvm::Value *value,
                           const abi::Type &, llvm::Metadata *typeName) override {
    llvm::IRBuilder<> &builder = function.builder;
    llvm::Value *pointer = builder.CreateExtractValue(value, Pointer);
    llvm::Value *adjustment = builder.CreateExtractValue(value, Adjustment);
    llvm::Value *self = builder.CreateInBoundsPtrAdd(
        object, isArm_ ? builder.CreateAShr(adjustment, 1) : adjustment);
    llvm::BasicBlock *isVirtual = function.makeBlock("method.virtual");
    llvm::BasicBlock *isDirect = function.makeBlock("method.direct");
    builder.CreateCondBr(isVirtualMethod(builder, value), isVirtual, isDirect);

    Merge callee(function, "method");
    function.enter(isVirtual);
    llvm::Value *table = loadTablePointer(function, self);
    callee.arrive(loadMethodThrough(
        function, table, isArm_ ? pointer : builder.CreateSub(pointer, word(1)), typeName));
    function.enter(isDirect);
    callee.arrive(builder.CreateIntToPtr(pointer, builder.getPtrTy()));
    return {callee.finish(), self};
  }

private:
  enum Half : uint8_t { Pointer, Adjustment };

  static bool isData(const abi::Type &type) { return type.is(abi::TypeKind::DataMemberPointer); }

  llvm::Constant *word(int64_t value) const {
    return llvm::ConstantInt::getSigned(module_.sizeType(), value);
  }

  llvm::Value *isVirtualMethod(llvm::IRBuilderBase &builder, llvm::Value *value) const {
    return builder.CreateIsNotNull(
        builder.CreateAnd(builder.CreateExtractValue(value, isArm_ ? Adjustment : Pointer), 1));
  }

  llvm::Constant *pairOf(const abi::Type &type, llvm::Constant *pointer,
                         int64_t adjustment = 0) const {
    return llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(valueType(module_, type)),
                                     {pointer, word(adjustment)});
  }

  llvm::Value *shift(llvm::IRBuilderBase &builder, llvm::Value *value,
                     const MemberPointerConversion &conversion) const {
    if (isData(conversion.from))
      return builder.CreateAdd(value, word(conversion.offset));
    llvm::Value *offset = word(conversion.offset * (isArm_ ? 2 : 1));
    llvm::Value *adjustment = builder.CreateExtractValue(value, Adjustment);
    return builder.CreateInsertValue(value, builder.CreateAdd(adjustment, offset), Adjustment);
  }

  ModuleBuilder &module_;
  bool isArm_;
};

} // namespace

std::unique_ptr<MemberPointers> createMemberPointers(ModuleBuilder &module) {
  return std::make_unique<ItaniumMemberPointers>(module);
}

} // namespace tenon::emit::itanium
