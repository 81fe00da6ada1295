// Which of LLVM's passes an unoptimised module has work for.
#include "backend/required_passes.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

namespace tenon::backend {
namespace {

bool needsLowering(const llvm::Function &function) {
  if (function.isIntrinsic())
    return function.getName().starts_with("llvm.coro.") ||
           function.getIntrinsicID() == llvm::Intrinsic::alloc_token_id;
  return function.hasFnAttribute(llvm::Attribute::SanitizeAllocToken) ||
         function.hasFnAttribute("instrument-function-entry") ||
         function.hasFnAttribute("instrument-function-exit");
}

bool isForcedInline(const llvm::Function &function) {
  const auto forces = [](const llvm::User *user) {
    const auto *call = llvm::dyn_cast<llvm::CallBase>(user);
    return call && call->getAttributes().hasFnAttr(llvm::Attribute::AlwaysInline);
  };
  return !function.isDeclaration() && (function.hasFnAttribute(llvm::Attribute::AlwaysInline) ||
                                       llvm::any_of(function.users(), forces));
}

} // namespace

RequiredPasses passesRequiredBy(const llvm::Module &module) {
  if (llvm::any_of(module, needsLowering))
    return RequiredPasses::All;
  return llvm::any_of(module, isForcedInline) ? RequiredPasses::ForcedInlining
                                              : RequiredPasses::None;
}

} // namespace tenon::backend
