// Shadows in memory.
#include "numeric/memory.h"

#include "llvm/IR/MDBuilder.h"

namespace tenon::numeric {
namespace {

/// Bounds the recursion through long chains of pointers. Any pointer can be mapped afresh.
constexpr unsigned deepestChain = 32;

llvm::Value *planeAt(llvm::IRBuilderBase &builder, llvm::Value *place, unsigned plane) {
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), place, plane * TENON_PLANE_SIZE);
}

bool hasSealPlane(const llvm::Type *type) {
  return type->getScalarType()->isFloatTy();
}

/// Covers the error too, so that what another type or thread half overwrote is not believed. It is
/// inverted, so that untouched memory does not vouch for a zero. Only its upper 32 bits count.
llvm::Value *sealOf(llvm::IRBuilderBase &builder, llvm::Value *value, llvm::Value *error) {
  llvm::Type *type = value->getType();
  llvm::Type *bits = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
  llvm::Value *mixed =
      builder.CreateXor(builder.CreateBitCast(value, bits), builder.CreateBitCast(error, bits));
  if (hasSealPlane(type))
    return builder.CreateNot(mixed);
  if (type->isX86_FP80Ty())
    mixed = builder.CreateTrunc(builder.CreateXor(mixed, builder.CreateLShr(mixed, 64)),
                                builder.getInt64Ty());
  return builder.CreateNot(builder.CreateXor(mixed, builder.CreateShl(mixed, 32)));
}

} // namespace

llvm::Value *mapAddress(llvm::IRBuilderBase &builder, llvm::Value *pointer) {
  llvm::Value *address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  address = builder.CreateAdd(builder.CreateAnd(address, TENON_SHADOW_MASK),
                              builder.getInt64(TENON_SHADOW_BASE));
  return builder.CreateIntToPtr(address, builder.getPtrTy());
}

ShadowMemory::ShadowMemory(llvm::Function &function) : function_(function) {
  llvm::MDBuilder metadata(function.getContext());
  llvm::MDNode *domain = metadata.createAliasScopeDomain("tenon.numeric");
  for (unsigned plane = 0; plane < TenonPlaneCount; ++plane)
    scopes_[plane] = metadata.createAliasScope("tenon.plane" + std::to_string(plane), domain);
}

llvm::Value *ShadowMemory::locate(llvm::IRBuilderBase &builder, llvm::Value *pointer) {
  if (llvm::Value *known = places_.lookup(pointer))
    return known;
  if (depth_ >= deepestChain)
    return mapAddress(builder, pointer);

  llvm::IRBuilder<> early(&function_.getEntryBlock(),
                          function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  if (auto *definition = llvm::dyn_cast<llvm::Instruction>(pointer)) {
    const auto after = definition->getInsertionPointAfterDef();
    if (!after || definition->isTerminator())
      return mapAddress(builder, pointer);
    early.SetInsertPoint(*after);
  }
  ++depth_;
  llvm::Value *place = locateAt(early, pointer);
  --depth_;
  return places_[pointer] = place;
}

llvm::Value *ShadowMemory::locateAt(llvm::IRBuilderBase &builder, llvm::Value *pointer) {
  if (auto *merged = llvm::dyn_cast<llvm::PHINode>(pointer))
    return locateMerged(*merged);
  auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer);
  if (!step || !step->hasNoUnsignedSignedWrap())
    return mapAddress(builder, pointer);
  const llvm::SmallVector<llvm::Value *, 4> indices(step->indices());
  return builder.CreateInBoundsGEP(step->getSourceElementType(),
                                   locate(builder, step->getPointerOperand()), indices);
}

llvm::Value *ShadowMemory::locateMerged(llvm::PHINode &pointer) {
  llvm::IRBuilder<> builder(pointer.getParent(), pointer.getParent()->getFirstInsertionPt());
  const auto endsPlainly = [](llvm::BasicBlock *block) {
    return llvm::isa<llvm::BranchInst>(block->getTerminator()) &&
           llvm::count(llvm::successors(block), block->getTerminator()->getSuccessor(0)) == 1;
  };
  if (!llvm::all_of(pointer.blocks(), endsPlainly))
    return mapAddress(builder, &pointer);
  builder.SetInsertPoint(&pointer);
  llvm::PHINode *place = builder.CreatePHI(builder.getPtrTy(), pointer.getNumIncomingValues());
  places_[&pointer] = place;
  for (unsigned index = 0; index < pointer.getNumIncomingValues(); ++index) {
    builder.SetInsertPoint(pointer.getIncomingBlock(index)->getTerminator());
    place->addIncoming(locate(builder, pointer.getIncomingValue(index)),
                       pointer.getIncomingBlock(index));
  }
  return place;
}

void ShadowMemory::separate(llvm::Instruction &access) const {
  access.setMetadata(llvm::LLVMContext::MD_noalias,
                     llvm::MDNode::concatenate(access.getMetadata(llvm::LLVMContext::MD_noalias),
                                               llvm::MDNode::get(access.getContext(), scopes_)));
}

void ShadowMemory::confine(llvm::Instruction &access, TenonPlane plane) const {
  llvm::SmallVector<llvm::Metadata *, 3> others(scopes_.begin(), scopes_.end());
  llvm::erase(others, scopes_[plane]);
  access.setMetadata(llvm::LLVMContext::MD_alias_scope,
                     llvm::MDNode::get(access.getContext(), scopes_[plane]));
  access.setMetadata(llvm::LLVMContext::MD_noalias, llvm::MDNode::get(access.getContext(), others));
}

llvm::Value *ShadowMemory::read(llvm::IRBuilderBase &builder, llvm::Value *place, TenonPlane plane,
                                llvm::Type *type) const {
  llvm::LoadInst *access =
      builder.CreateAlignedLoad(type, planeAt(builder, place, plane), llvm::Align(1));
  confine(*access, plane);
  return access;
}

void ShadowMemory::write(llvm::IRBuilderBase &builder, llvm::Value *place, TenonPlane plane,
                         llvm::Value *value) const {
  confine(*builder.CreateAlignedStore(value, planeAt(builder, place, plane), llvm::Align(1)),
          plane);
}

Shadow ShadowMemory::load(llvm::IRBuilderBase &builder, llvm::Value *place,
                          llvm::Value *value) const {
  return assembleShadow(builder, value, [&](llvm::Value *number, uint64_t offset) {
    llvm::Value *at = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), place, offset);
    llvm::Type *type = number->getType();
    llvm::Value *error = read(builder, at, TenonErrorPlane, type);
    llvm::Value *seal = sealOf(builder, number, error);
    llvm::Value *word = read(builder, at, TenonOriginPlane, seal->getType());
    llvm::Value *isIntact =
        hasSealPlane(type)
            ? builder.CreateICmpEQ(seal, read(builder, at, TenonSealPlane, seal->getType()))
            : builder.CreateIsNull(builder.CreateLShr(builder.CreateXor(seal, word), 32));
    return selectShadow(builder, isIntact, {error, builder.CreateTrunc(word, originType(type))},
                        exactShadow(builder, number));
  });
}

void ShadowMemory::store(llvm::IRBuilderBase &builder, llvm::Value *place, const Term &term) const {
  forEachNumber(builder, term, [&](const Term &number, uint64_t offset) {
    llvm::Value *at = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), place, offset);
    llvm::Value *seal = sealOf(builder, number.value, number.shadow.error);
    llvm::Value *word = builder.CreateZExt(number.shadow.origin, seal->getType());
    if (hasSealPlane(number.value->getType()))
      write(builder, at, TenonSealPlane, seal);
    else
      word = builder.CreateOr(word, builder.CreateAnd(seal, llvm::APInt::getHighBitsSet(64, 32)));
    write(builder, at, TenonErrorPlane, number.shadow.error);
    write(builder, at, TenonOriginPlane, word);
  });
}

void ShadowMemory::copy(llvm::IRBuilderBase &builder, llvm::Value *to, llvm::Value *from,
                        uint64_t size) const {
  for (unsigned plane = 0; plane < TenonPlaneCount; ++plane) {
    llvm::Value *target = planeAt(builder, to, plane);
    confine(*builder.CreateMemMove(target, llvm::Align(1), planeAt(builder, from, plane),
                                   llvm::Align(1), size),
            static_cast<TenonPlane>(plane));
  }
}

void ShadowMemory::clear(llvm::IRBuilderBase &builder, llvm::Value *place, uint64_t size) const {
  confine(*builder.CreateMemSet(place, builder.getInt8(0), size, llvm::Align(1)), TenonErrorPlane);
}

} // namespace tenon::numeric
