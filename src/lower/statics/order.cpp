// The order in which a unit's variables are initialised.
//
// Ordinary and inline variables go in the order of their definitions. An instantiated variable goes
// just before the first of them whose initialiser can reach it, and otherwise after them all. So it
// can use what is defined before its first use, and be used by what follows.
#include "emit/microsoft/startup.h"
#include "lower/call/call.h"
#include "lower/module/globals.h"
#include "lower/statics/initialization.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"

namespace tenon::lower {
namespace {

class InitializationOrder {
public:
  explicit InitializationOrder(llvm::ArrayRef<StaticInitializer> sorted) {
    for (const StaticInitializer &each : sorted)
      if (isUnordered(each.variable))
        unplaced_[each.global] = &each;
    for (const StaticInitializer &each : sorted)
      if (!isUnordered(each.variable))
        place(each);
    for (const StaticInitializer &each : sorted)
      if (unplaced_.erase(each.global))
        place(each);
  }

  llvm::SmallVector<const StaticInitializer *> order;

private:
  void place(const StaticInitializer &initializer) {
    placeWhatIsReached(initializer.function);
    order.push_back(&initializer);
  }

  void placeWhatIsReached(const llvm::Value *value) {
    const auto *constant = llvm::dyn_cast<llvm::Constant>(value);
    if (unplaced_.empty() || !constant || llvm::isa<llvm::ConstantData>(constant) ||
        !visited_.insert(constant).second)
      return;
    if (const StaticInitializer *found = unplaced_.lookup(constant)) {
      unplaced_.erase(constant);
      place(*found);
    }
    for (const llvm::Value *operand : constant->operand_values())
      placeWhatIsReached(operand);
    if (const auto *function = llvm::dyn_cast<llvm::Function>(constant))
      for (const llvm::Instruction &instruction : llvm::instructions(*function))
        for (const llvm::Value *operand : instruction.operand_values())
          placeWhatIsReached(operand);
  }

  llvm::DenseMap<const llvm::Constant *, const StaticInitializer *> unplaced_;
  llvm::SmallPtrSet<const llvm::Constant *, 32> visited_;
};

llvm::Function *claimedInitializer(Unit &unit, const StaticInitializer &shared) {
  const emit::microsoft::ClaimedInitializer claimed = emit::microsoft::claimInitializer(
      unit.module, *shared.function, *shared.global,
      [&](llvm::Function &function) { applyDefinitionAttributes(unit, function, {}); });
  // The claim goes where the variable goes, which the linker must keep though nothing uses it.
  markUsed(unit, claimed.entry);
  markUsed(unit, shared.global);
  return claimed.run;
}

} // namespace

bool isUnordered(const clang::VarDecl *variable) {
  return clang::isTemplateInstantiation(variable->getTemplateSpecializationKind());
}

llvm::SmallVector<llvm::Function *> initializersInOrder(Unit &unit,
                                                        llvm::ArrayRef<StaticInitializer> sorted) {
  const InitializationOrder placed(sorted);
  return llvm::map_to_vector(placed.order, [&](const StaticInitializer *each) {
    return unit.isMicrosoft() && each->global->hasComdat() ? claimedInitializer(unit, *each)
                                                           : each->function;
  });
}

} // namespace tenon::lower
