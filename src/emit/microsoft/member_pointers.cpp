// Microsoft member pointers, in the four inheritance models.
//
// The most general pointer says: go to the vbptr at `vbptrOffset`, follow the entry of its table at
// `vbtableOffset`, add `offset`, and there is the field or the `this` for `function`. A virtual
// method's function is a thunk, and its `this` is the vfptr. Each model stores what it needs:
//
//   model        data                                method
//   single       offset                              function
//   multiple     offset                              function, offset
//   virtual      offset, vbtableOffset               function, offset, vbtableOffset
//   unspecified  offset, vbptrOffset, vbtableOffset  function, offset, vbptrOffset, vbtableOffset
//
// A `vbtableOffset` of 0 means that the member is in no virtual base. The unspecified model then
// skips the table. The virtual model follows entry 0 all the same, which leads to the base that
// brought the vbptr, so its `offset` counts from that base.
#include "emit/microsoft/topics.h"

#include "abi/layout/microsoft_tables.h"
#include "emit/core/module/types.h"
#include "emit/cxx/table_access.h"
#include "emit/microsoft/vcall_thunks.h"

namespace tenon::emit::microsoft {
namespace {

/// A member pointer taken apart. What its model does not store is zero.
struct MemberPointerParts {
  llvm::Value *function;
  llvm::Value *offset;
  llvm::Value *vbptrOffset;
  llvm::Value *vbtableOffset;
};
using MemberPointerPart = llvm::Value *MemberPointerParts::*;

bool pointsToMethod(const abi::Type &type) {
  return type.is(abi::TypeKind::MethodPointer);
}

llvm::SmallVector<MemberPointerPart, 4> storedPartsOf(const abi::Type &type) {
  const abi::MemberPointerFields fields = abi::microsoftFieldsOf(type);
  llvm::SmallVector<MemberPointerPart, 4> parts;
  if (pointsToMethod(type))
    parts.push_back(&MemberPointerParts::function);
  if (!pointsToMethod(type) || fields.thisOffset)
    parts.push_back(&MemberPointerParts::offset);
  if (fields.vbptrOffset)
    parts.push_back(&MemberPointerParts::vbptrOffset);
  if (fields.vbtableOffset)
    parts.push_back(&MemberPointerParts::vbtableOffset);
  return parts;
}

/// Where `offset` counts from, for a member that is in no virtual base.
int64_t originOf(const abi::Type &type) {
  if (type.inheritance != abi::Inheritance::Virtual)
    return 0;
  uint64_t origin = 0;
  for (const abi::Record *record = type.record; record->layout.vbptrBase;
       record = record->layout.vbptrBase)
    origin += record->offsetOfBase(*record->layout.vbptrBase);
  return static_cast<int64_t>(origin);
}

class MicrosoftMemberPointers final : public MemberPointers {
public:
  MicrosoftMemberPointers(ModuleBuilder &module, Symbols &symbols)
      : module_(module), symbols_(symbols), folder_(module.context) {}

  /// Null must differ from every member. Offset 0 is free if a vfptr is there.
  llvm::Constant *null(const abi::Type &type) override {
    MemberPointerParts parts = zeroParts();
    if (!pointsToMethod(type)) {
      parts.vbtableOffset = int32(-1);
      if (!abi::microsoftFieldsOf(type).vbtableOffset && !type.record->layout.isPolymorphic)
        parts.offset = int32(-1);
    }
    return llvm::cast<llvm::Constant>(join(folder_, parts, type));
  }

  llvm::Constant *toField(const abi::Type &type, uint64_t offset) override {
    return constantOf(type, nullptr, offset, 0);
  }

  llvm::Constant *toFunction(const abi::Type &type, llvm::Constant *function) override {
    return constantOf(type, function, 0, 0);
  }

  llvm::Constant *toVirtualMethod(const abi::Type &type, const abi::Method &method) override {
    const abi::MethodLocation &location = abi::locationOf(module_.model, method);
    llvm::Constant *thunk =
        defineVcallThunk(module_, symbols_.vcallThunkOf(method, location.slot), location.slot);
    return constantOf(type, thunk, location.vfptrOffset, location.vbtableIndex);
  }

  llvm::Constant *convertConstant(llvm::Constant *value,
                                  const MemberPointerConversion &conversion) override {
    return llvm::cast<llvm::Constant>(convertSet(folder_, value, conversion));
  }

  llvm::Value *convert(FunctionBuilder &function, llvm::Value *value,
                       const MemberPointerConversion &conversion) override {
    llvm::Value *converted = convertSet(function.builder, value, conversion);
    return function.builder.CreateSelect(isSet(function, value, conversion.from), converted,
                                         null(conversion.to));
  }

  llvm::Value *reinterpret(FunctionBuilder &function, llvm::Value *value, const abi::Type &from,
                           const abi::Type &to) override {
    if (null(from) == null(to))
      return value;
    llvm::IRBuilder<> &builder = function.builder;
    llvm::Value *same = join(builder, split(builder, value, from), to);
    return builder.CreateSelect(isSet(function, value, from), same, null(to));
  }

  llvm::Value *isSet(FunctionBuilder &function, llvm::Value *value,
                     const abi::Type &type) override {
    llvm::IRBuilder<> &builder = function.builder;
    if (pointsToMethod(type))
      return builder.CreateIsNotNull(split(builder, value, type).function);
    return builder.CreateNot(areEqual(function, value, null(type), type));
  }

  llvm::Value *areEqual(FunctionBuilder &function, llvm::Value *left, llvm::Value *right,
                        const abi::Type &type) override {
    llvm::IRBuilder<> &builder = function.builder;
    const MemberPointerParts mine = split(builder, left, type);
    const MemberPointerParts theirs = split(builder, right, type);
    llvm::SmallVector<llvm::Value *, 4> agreements;
    for (const MemberPointerPart part : storedPartsOf(type))
      agreements.push_back(builder.CreateICmpEQ(mine.*part, theirs.*part));
    llvm::Value *allAgree = builder.CreateAnd(agreements);
    if (!pointsToMethod(type) || agreements.size() == 1)
      return allAgree;
    // The other parts of a null pointer to a method mean nothing.
    llvm::Value *bothNull = builder.CreateAnd(agreements[0], builder.CreateIsNull(mine.function));
    return builder.CreateOr(allAgree, bothNull);
  }

  llvm::Value *fieldAddress(FunctionBuilder &function, llvm::Value *object, llvm::Value *value,
                            const abi::Type &type) override {
    return locate(function, object, split(function.builder, value, type), type);
  }

  BoundMethod methodTarget(FunctionBuilder &function, llvm::Value *object, llvm::Value *value,
                           const abi::Type &type, llvm::Metadata *) override {
    const MemberPointerParts parts = split(function.builder, value, type);
    return {parts.function, locate(function, object, parts, type)};
  }

private:
  llvm::Constant *int32(int64_t value) const {
    return llvm::ConstantInt::getSigned(llvm::Type::getInt32Ty(module_.context), value);
  }

  llvm::Constant *vbptrOffsetOf(const abi::Type &type) const {
    return int32(static_cast<int64_t>(type.record->layout.vbptrOffset.value_or(0)));
  }

  MemberPointerParts zeroParts() const {
    return {llvm::ConstantPointerNull::get(module_.pointerType()), int32(0), int32(0), int32(0)};
  }

  MemberPointerParts split(llvm::IRBuilderBase &builder, llvm::Value *value,
                           const abi::Type &type) const {
    MemberPointerParts parts = zeroParts();
    const auto stored = storedPartsOf(type);
    for (unsigned index = 0; index < stored.size(); ++index)
      parts.*stored[index] = stored.size() == 1 ? value : builder.CreateExtractValue(value, index);
    return parts;
  }

  llvm::Value *join(llvm::IRBuilderBase &builder, const MemberPointerParts &parts,
                    const abi::Type &type) const {
    const auto stored = storedPartsOf(type);
    if (stored.size() == 1)
      return parts.*stored[0];
    llvm::Value *value = llvm::PoisonValue::get(valueType(module_, type));
    for (unsigned index = 0; index < stored.size(); ++index)
      value = builder.CreateInsertValue(value, parts.*stored[index], index);
    return value;
  }

  llvm::Constant *constantOf(const abi::Type &type, llvm::Constant *function, uint64_t offset,
                             uint32_t vbtableIndex) {
    const bool isFixed = vbtableIndex == 0;
    const MemberPointerParts parts{
        function, int32(static_cast<int64_t>(offset) - (isFixed ? originOf(type) : 0)),
        isFixed ? int32(0) : vbptrOffsetOf(type), int32(vbtableIndex * abi::vbtableEntrySize)};
    return llvm::cast<llvm::Constant>(join(folder_, parts, type));
  }

  /// The two classes may number their virtual bases differently.
  llvm::Value *renumberVirtualBase(llvm::IRBuilderBase &builder, llvm::Value *vbtableOffset,
                                   const abi::Record &from, const abi::Record &to) const {
    llvm::Value *renumbered = vbtableOffset;
    for (const abi::VirtualBase &base : from.layout.virtualBases) {
      if (!to.layout.findVirtualBase(*base.record))
        continue;
      const uint32_t before = abi::vbtableIndexOf(module_.model, from, *base.record);
      const uint32_t after = abi::vbtableIndexOf(module_.model, to, *base.record);
      if (before != after)
        renumbered = builder.CreateSelect(
            builder.CreateICmpEQ(vbtableOffset, int32(before * abi::vbtableEntrySize)),
            int32(after * abi::vbtableEntrySize), renumbered);
    }
    return renumbered;
  }

  /// A member of a virtual base keeps its offset from that base. Any other moves with its class.
  llvm::Value *convertSet(llvm::IRBuilderBase &builder, llvm::Value *value,
                          const MemberPointerConversion &conversion) const {
    const auto &[from, to, baseOffset] = conversion;
    MemberPointerParts parts = split(builder, value, from);
    llvm::Value *isFixed = builder.CreateIsNull(parts.vbtableOffset);
    llvm::Value *shift = int32(originOf(from) + baseOffset - originOf(to));
    parts.offset = builder.CreateAdd(parts.offset, builder.CreateSelect(isFixed, shift, int32(0)));
    parts.vbptrOffset = builder.CreateSelect(isFixed, int32(0), vbptrOffsetOf(to));
    parts.vbtableOffset =
        renumberVirtualBase(builder, parts.vbtableOffset, *from.record, *to.record);
    return join(builder, parts, to);
  }

  static llvm::Value *followVbtable(FunctionBuilder &function, llvm::Value *object,
                                    llvm::Value *vbptrOffset, llvm::Value *vbtableOffset) {
    llvm::IRBuilder<> &builder = function.builder;
    llvm::Value *vbptr = builder.CreateInBoundsPtrAdd(object, vbptrOffset);
    llvm::Value *table = loadTablePointer(function, vbptr);
    return builder.CreateInBoundsPtrAdd(
        vbptr, loadTableEntry(function, builder.getInt32Ty(), table, vbtableOffset));
  }

  llvm::Value *locate(FunctionBuilder &function, llvm::Value *object,
                      const MemberPointerParts &parts, const abi::Type &type) const {
    llvm::IRBuilder<> &builder = function.builder;
    if (type.inheritance == abi::Inheritance::Unspecified) {
      llvm::BasicBlock *inVirtualBase = function.makeBlock("member.virtual");
      llvm::BasicBlock *fixed = function.makeBlock("member.fixed");
      builder.CreateCondBr(builder.CreateIsNull(parts.vbtableOffset), fixed, inVirtualBase);
      Merge base(function, "member.base");
      function.enter(inVirtualBase);
      base.arrive(followVbtable(function, object, parts.vbptrOffset, parts.vbtableOffset));
      function.enter(fixed);
      base.arrive(object);
      object = base.finish();
    } else if (type.inheritance == abi::Inheritance::Virtual && type.record->layout.vbptrOffset) {
      object = followVbtable(function, object, vbptrOffsetOf(type), parts.vbtableOffset);
    }
    return parts.offset == int32(0) ? object : builder.CreateInBoundsPtrAdd(object, parts.offset);
  }

  ModuleBuilder &module_;
  Symbols &symbols_;
  /// It has no insertion point, and is given only constants.
  llvm::IRBuilder<> folder_;
};

} // namespace

std::unique_ptr<MemberPointers> createMemberPointers(ModuleBuilder &module, Symbols &symbols) {
  return std::make_unique<MicrosoftMemberPointers>(module, symbols);
}

} // namespace tenon::emit::microsoft
