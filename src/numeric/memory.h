// Shadows in memory.
#pragma once

#include "numeric/interface.h"
#include "numeric/shadow.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <array>

namespace tenon::numeric {

/// Up to this size a copy or a fill of shadows is cheaper than a call.
constexpr uint64_t largestInlineTransfer = 32;

inline bool isWordSized(const llvm::Value *integer) {
  return integer->getType()->isIntegerTy(32) || integer->getType()->isIntegerTy(64);
}

/// Whether this reads the first word of a struct that holds numbers, to return it in two words of
/// which at least one is an integer.
bool isWordOfPair(const llvm::LoadInst &load);

/// Whether the target has the compact layout of the planes.
bool hasCompactShadow(const llvm::Module &module);

/// The place in the error plane of what `pointer` points to.
llvm::Value *mapAddress(llvm::IRBuilderBase &builder, llvm::Value *pointer);

/// One function's accesses to the planes. A shadow is stored with a seal made from its value, and
/// is dropped when loaded if the value has changed behind its back.
class ShadowMemory {
public:
  explicit ShadowMemory(llvm::Function &function);

  /// Whether `pointer` is into a small variable whose address goes nowhere. Its shadow is another
  /// variable, so that the optimiser can put both in registers.
  bool isPrivate(const llvm::Value *pointer) const;

  /// Like `mapAddress`, but address arithmetic is repeated on the shadow of its base, so that loops
  /// over shadows are as regular as the program's own. Compact planes are too small for that.
  llvm::Value *locate(llvm::IRBuilderBase &builder, llvm::Value *pointer);

  Shadow load(llvm::IRBuilderBase &builder, llvm::Value *place, llvm::Value *value) const;
  /// `lanes` limits the store to some elements of a vector.
  void store(llvm::IRBuilderBase &builder, llvm::Value *place, const Term &term,
             llvm::Value *lanes = nullptr) const;
  /// Overwrites all that `store` wrote, so that the optimiser can drop a store that it sees undone.
  void erase(llvm::IRBuilderBase &builder, llvm::Value *place, const Term &term) const;
  void copy(llvm::IRBuilderBase &builder, llvm::Value *to, llvm::Value *from, uint64_t size) const;
  void clear(llvm::IRBuilderBase &builder, llvm::Value *place, uint64_t size) const;

  /// Tells the optimiser that an access of the program's touches no shadow.
  void separate(llvm::Instruction &access) const;

private:
  llvm::Value *locateAt(llvm::IRBuilderBase &builder, llvm::Value *pointer);
  llvm::Value *locateMerged(llvm::PHINode &pointer);
  llvm::Value *makePrivateShadow(const llvm::AllocaInst &variable);
  llvm::Value *read(llvm::IRBuilderBase &builder, llvm::Value *place, TenonPlane plane,
                    llvm::Type *type) const;
  void write(llvm::IRBuilderBase &builder, llvm::Value *place, TenonPlane plane, llvm::Value *value,
             llvm::Value *lanes = nullptr) const;
  void confine(llvm::Instruction &access, TenonPlane plane) const;

  llvm::Function &function_;
  std::array<llvm::Metadata *, TenonPlaneCount> scopes_{};
  llvm::DenseMap<llvm::Value *, llvm::Value *> places_;
  llvm::DenseSet<const llvm::Value *> privateVariables_;
  unsigned depth_ = 0;
};

} // namespace tenon::numeric
