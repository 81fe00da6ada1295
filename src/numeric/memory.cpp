// Shadows in memory.
#include "numeric/memory.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

namespace tenon::numeric {
namespace {

/// Bounds the recursion through long chains of pointers. Any pointer can be mapped afresh.
constexpr unsigned deepestChain = 32;

constexpr uint64_t largestPrivateVariable = 256;

const llvm::Value *baseOf(const llvm::Value *pointer) {
  return llvm::getUnderlyingObject(pointer, /*MaxLookup=*/2 * deepestChain);
}

/// A private shadow is an array of planes.
llvm::Value *planeAt(llvm::IRBuilderBase &builder, llvm::Value *place, unsigned plane) {
  const auto *shadow = llvm::dyn_cast<llvm::AllocaInst>(baseOf(place));
  const uint64_t planeSize =
      shadow ? shadow->getAllocatedType()->getArrayElementType()->getArrayNumElements()
             : TENON_PLANE_SIZE(hasCompactShadow(*builder.GetInsertBlock()->getModule()));
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), place, plane * planeSize);
}

/// The other side of a call finds an integer's shadow by the address that it was loaded from.
bool revealsAddress(const llvm::LoadInst &load) {
  if (isWordOfPair(load))
    return true;
  return load.getType()->isIntegerTy() &&
         llvm::any_of(load.users(), llvm::IsaPred<llvm::CallBase, llvm::ReturnInst>);
}

bool staysPrivate(const llvm::Value &pointer, unsigned depth = 0) {
  return llvm::all_of(pointer.users(), [&](const llvm::User *user) {
    if (const auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(user))
      return step->hasNoUnsignedSignedWrap() && depth < deepestChain / 2 &&
             staysPrivate(*step, depth + 1);
    if (const auto *load = llvm::dyn_cast<llvm::LoadInst>(user))
      return !revealsAddress(*load);
    if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(user))
      return store->getValueOperand() != &pointer;
    if (const auto *transfer = llvm::dyn_cast<llvm::MemIntrinsic>(user))
      return llvm::isa<llvm::ConstantInt>(transfer->getLength());
    return llvm::isa<llvm::LifetimeIntrinsic>(user);
  });
}

bool canBePrivate(const llvm::AllocaInst &variable) {
  const uint64_t limit =
      holdsNumbers(variable.getAllocatedType()) ? largestPrivateVariable : largestInlineTransfer;
  return variable.isStaticAlloca() &&
         variable.getAllocationSize(variable.getDataLayout())->getKnownMinValue() <= limit &&
         staysPrivate(variable);
}

bool hasSealPlane(const llvm::Type *type) {
  return type->getScalarType()->isFloatTy();
}

/// Covers the error too, so that what another type or thread half overwrote is not believed. A
/// wider type's is folded, so that every part of the value reaches TENON_SEAL_BITS.
llvm::Value *sealOf(llvm::IRBuilderBase &builder, llvm::Value *value, llvm::Value *error) {
  llvm::Type *type = value->getType();
  llvm::Type *bits = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
  llvm::Value *mixed =
      builder.CreateXor(builder.CreateBitCast(value, bits), builder.CreateBitCast(error, bits));
  if (hasSealPlane(type))
    return mixed;
  if (isExtended(type))
    mixed = builder.CreateTrunc(builder.CreateXor(mixed, builder.CreateLShr(mixed, 64)),
                                builder.getInt64Ty());
  return builder.CreateAdd(mixed, builder.CreateLShr(mixed, 32));
}

} // namespace

bool isWordOfPair(const llvm::LoadInst &load) {
  const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(load.getPointerOperand());
  const auto makesPairWithInteger = [](const llvm::User *user) {
    return llvm::isa<llvm::InsertValueInst>(user) &&
           llvm::any_of(user->getType()->subtypes(),
                        [](const llvm::Type *word) { return word->isIntegerTy(64); });
  };
  return variable && holdsNumbers(variable->getAllocatedType()) &&
         llvm::any_of(load.users(), makesPairWithInteger);
}

bool hasCompactShadow(const llvm::Module &module) {
  return module.getTargetTriple().isAArch64();
}

llvm::Value *mapAddress(llvm::IRBuilderBase &builder, llvm::Value *pointer) {
  const bool isCompact = hasCompactShadow(*builder.GetInsertBlock()->getModule());
  llvm::Value *address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  address = builder.CreateAdd(builder.CreateAnd(address, TENON_SHADOW_MASK(isCompact)),
                              builder.getInt64(TENON_SHADOW_BASE(isCompact)));
  return builder.CreateIntToPtr(address, builder.getPtrTy());
}

ShadowMemory::ShadowMemory(llvm::Function &function) : function_(function) {
  llvm::MDBuilder metadata(function.getContext());
  llvm::MDNode *domain = metadata.createAliasScopeDomain("tenon.numeric");
  for (unsigned plane = 0; plane < TenonPlaneCount; ++plane)
    scopes_[plane] = metadata.createAliasScope("tenon.plane" + std::to_string(plane), domain);
  if (function.hasOptNone() || function.isPresplitCoroutine())
    return;
  for (const llvm::Instruction &instruction : function.getEntryBlock())
    if (const auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      if (canBePrivate(*variable))
        privateVariables_.insert(variable);
}

bool ShadowMemory::isPrivate(const llvm::Value *pointer) const {
  return privateVariables_.contains(baseOf(pointer));
}

llvm::Value *ShadowMemory::makePrivateShadow(const llvm::AllocaInst &variable) {
  llvm::IRBuilder<> entry(&function_.getEntryBlock(), function_.getEntryBlock().begin());
  const uint64_t size = *variable.getAllocationSize(variable.getDataLayout());
  llvm::AllocaInst *shadow = entry.CreateAlloca(
      llvm::ArrayType::get(llvm::ArrayType::get(entry.getInt8Ty(), size), TenonPlaneCount));
  shadow->setAlignment(variable.getAlign());
  entry.CreateMemSet(shadow, entry.getInt8(0), size * TenonPlaneCount, variable.getAlign());
  return shadow;
}

llvm::Value *ShadowMemory::locate(llvm::IRBuilderBase &builder, llvm::Value *pointer) {
  if (llvm::Value *known = places_.lookup(pointer))
    return known;
  if (privateVariables_.contains(pointer))
    return places_[pointer] = makePrivateShadow(*llvm::cast<llvm::AllocaInst>(pointer));
  // A coroutine's variables move to its frame after its first instructions.
  if (depth_ >= deepestChain || function_.isPresplitCoroutine())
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
  if (hasCompactShadow(*function_.getParent()) && !isPrivate(pointer))
    return mapAddress(builder, pointer);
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
                         llvm::Value *value, llvm::Value *lanes) const {
  llvm::Value *target = planeAt(builder, place, plane);
  if (lanes)
    confine(*builder.CreateMaskedStore(value, target, llvm::Align(1), lanes), plane);
  else
    confine(*builder.CreateAlignedStore(value, target, llvm::Align(1)), plane);
}

Shadow ShadowMemory::load(llvm::IRBuilderBase &builder, llvm::Value *place,
                          llvm::Value *value) const {
  return assembleShadow(builder, value, [&](llvm::Value *number, uint64_t offset) {
    llvm::Value *at = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), place, offset);
    llvm::Type *type = number->getType();
    llvm::Value *error = read(builder, at, TenonErrorPlane, type);
    llvm::Value *seal = sealOf(builder, number, error);
    llvm::Value *origin = read(builder, at, TenonOriginPlane, seal->getType());
    llvm::Value *isIntact = nullptr;
    if (hasSealPlane(type)) {
      isIntact = builder.CreateICmpEQ(seal, read(builder, at, TenonSealPlane, seal->getType()));
    } else {
      origin = builder.CreateXor(origin, seal);
      isIntact = builder.CreateIsNull(builder.CreateAnd(origin, TENON_SEAL_BITS));
    }
    return selectShadow(builder, isIntact, {error, origin}, exactShadow(builder, number));
  });
}

void ShadowMemory::store(llvm::IRBuilderBase &builder, llvm::Value *place, const Term &term,
                         llvm::Value *lanes) const {
  forEachNumber(builder, term, [&](const Term &number, uint64_t offset) {
    llvm::Value *at = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), place, offset);
    llvm::Value *seal = sealOf(builder, number.value, number.shadow.error);
    llvm::Value *word = number.shadow.origin;
    if (hasSealPlane(number.value->getType()))
      write(builder, at, TenonSealPlane, seal, lanes);
    else
      word = builder.CreateXor(word, seal);
    write(builder, at, TenonErrorPlane, number.shadow.error, lanes);
    write(builder, at, TenonOriginPlane, word, lanes);
  });
}

void ShadowMemory::erase(llvm::IRBuilderBase &builder, llvm::Value *place, const Term &term) const {
  forEachNumber(builder, term, [&](const Term &number, uint64_t offset) {
    llvm::Value *at = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), place, offset);
    llvm::Type *type = number.value->getType();
    llvm::Value *noWord = llvm::Constant::getNullValue(originType(type));
    write(builder, at, TenonErrorPlane, llvm::Constant::getNullValue(type));
    write(builder, at, TenonOriginPlane, noWord);
    if (hasSealPlane(type))
      write(builder, at, TenonSealPlane, noWord);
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
