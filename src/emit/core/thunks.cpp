// The bodies of thunks, under either ABI.
#include "emit/core/thunks.h"

#include "abi/layout/itanium_tables.h"
#include "abi/layout/microsoft_tables.h"
#include "emit/core/call_builder.h"
#include "emit/core/callee.h"
#include "emit/core/structors.h"
#include "emit/core/table_access.h"
#include "emit/core/virtual_bases.h"

#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace tenon::emit {

namespace {

llvm::Value *throughVtable(FunctionBuilder &function, llvm::Value *object, int64_t entry) {
  return function.builder.CreateInBoundsPtrAdd(object, loadVtableOffset(function, object, entry));
}

llvm::Value *throughVbtable(FunctionBuilder &function, llvm::Value *vbptr, int64_t entry) {
  return function.builder.CreateInBoundsPtrAdd(vbptr, loadVbtableOffset(function, vbptr, entry));
}

llvm::Value *adjustThunkThis(FunctionBuilder &function, llvm::Value *pointer,
                             const abi::ThisAdjustment &plan) {
  llvm::IRBuilder<> &builder = function.builder;
  if (plan.vcallOffsetOffset != 0)
    return throughVtable(function, displace(function, pointer, plan.fixed), plan.vcallOffsetOffset);

  if (plan.vtordispOffset != 0) {
    llvm::Value *vtordisp =
        builder.CreateLoad(builder.getInt32Ty(), displace(function, pointer, plan.vtordispOffset));
    pointer = builder.CreatePtrAdd(pointer, builder.CreateNeg(vtordisp));
    if (plan.vbptrOffset != 0)
      pointer = throughVbtable(function, displace(function, pointer, -int64_t{plan.vbptrOffset}),
                               plan.vbtableOffset);
  }
  return displace(function, pointer, plan.fixed);
}

/// A null result stays null. A thunk that returns a reference promises that there is none.
llvm::Value *adjustThunkResult(FunctionBuilder &function, const llvm::Function &thunk,
                               llvm::Value *result, const abi::ReturnAdjustment &plan) {
  if (plan.isEmpty())
    return result;
  auto adjust = [&] {
    llvm::Value *base = result;
    if (plan.vbaseOffsetOffset != 0)
      base = throughVtable(function, result, plan.vbaseOffsetOffset);
    if (plan.vbtableIndex != 0)
      base = throughVbtable(function, displace(function, result, plan.vbptrOffset),
                            vbtableEntrySize * plan.vbtableIndex);
    return displace(function, base, plan.fixed);
  };
  return thunk.hasRetAttribute(llvm::Attribute::NonNull)
             ? adjust()
             : convertUnlessNull(function, result, adjust);
}

/// Null if `this` is in the argument area.
llvm::Argument *thisOfThunk(llvm::Function &thunk, const CallLayout &layout) {
  return layout.ranges.front().count != 0 ? thunk.getArg(layout.ranges.front().first) : nullptr;
}

/// What holds for the method's `this` and result does not hold for the thunk's.
void dropMethodPromises(llvm::Function &thunk, const CallLayout &layout, const abi::Thunk &plan) {
  llvm::AttributeMask promises;
  promises.addAttribute(llvm::Attribute::Alignment)
      .addAttribute(llvm::Attribute::Dereferenceable)
      .addAttribute(llvm::Attribute::DereferenceableOrNull)
      .addAttribute(llvm::Attribute::NoAlias);
  if (llvm::Argument *self = thisOfThunk(thunk, layout))
    self->removeAttrs(promises);
  if (!plan.returnAdjustment.isEmpty())
    thunk.removeRetAttrs(promises);
  thunk.removeFnAttr(llvm::Attribute::Memory);
  thunk.removeFnAttr(llvm::Attribute::Naked);
}

/// An internal function from one pointer to another.
llvm::Function *
definePointerAdjuster(ModuleBuilder &module, const llvm::Twine &name,
                      llvm::function_ref<llvm::Value *(FunctionBuilder &, llvm::Value *)> adjust) {
  auto *type = llvm::FunctionType::get(module.pointerType(), {module.pointerType()}, false);
  auto *ir = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, module.ir);
  ir->setDoesNotThrow();
  llvm::IRBuilder<> builder(module.context);
  FunctionBuilder function(module, *ir, builder);
  builder.CreateRet(adjust(function, ir->getArg(0)));
  function.endBlock();
  function.finish();
  return ir;
}

} // namespace

std::vector<abi::Thunk> thunksDefinedWith(ModuleBuilder &module, const abi::Method &method) {
  if (!module.model.target().isMicrosoft())
    return abi::itaniumThunksOf(module.model, method);
  if (!method.returnClass || method.overrides.empty())
    return {};
  std::vector<abi::Thunk> thunks = abi::microsoftThunksOf(module.model, method);
  llvm::erase_if(thunks, [](const abi::Thunk &thunk) { return thunk.returnAdjustment.isEmpty(); });
  return thunks;
}

void defineThunk(ModuleBuilder &module, llvm::Function &thunk, const CallLayout &layout,
                 llvm::Constant *method, const abi::Thunk &plan) {
  dropMethodPromises(thunk, layout, plan);
  llvm::IRBuilder<> builder(module.context);
  FunctionBuilder function(module, thunk, builder);
  llvm::Value *adjusted =
      adjustThunkThis(function, receiveParameter(function, layout, 0).scalar, plan.thisAdjustment);

  // With this attribute LLVM forwards every argument register, and trusts no result type.
  if (layout.signature.isVariadic)
    thunk.addFnAttr("thunk");
  if (forwardsByTailCall(layout)) {
    forwardTailCall(function, layout, method, adjusted);
  } else {
    llvm::CallBase *call = forwardCall(function, layout, method, adjusted);
    if (call->getType()->isVoidTy())
      builder.CreateRetVoid();
    else
      builder.CreateRet(adjustThunkResult(function, thunk, call, plan.returnAdjustment));
  }
  function.endBlock();
  function.finish();
}

void defineThunkAsCopy(ModuleBuilder &module, llvm::Function &thunk, const CallLayout &layout,
                       llvm::Function &method, const abi::Thunk &plan) {
  llvm::ValueToValueMapTy copies;
  for (auto [original, copy] : llvm::zip_equal(method.args(), thunk.args()))
    copies[&original] = &copy;
  llvm::SmallVector<llvm::ReturnInst *> returns;
  llvm::CloneFunctionInto(&thunk, &method, copies, llvm::CloneFunctionChangeType::GlobalChanges,
                          returns);
  llvm::stripDebugInfo(thunk);
  dropMethodPromises(thunk, layout, plan);

  llvm::Function *adjustThis = definePointerAdjuster(
      module, thunk.getName() + ".this", [&](FunctionBuilder &function, llvm::Value *pointer) {
        return adjustThunkThis(function, pointer, plan.thisAdjustment);
      });
  llvm::Function *adjustResult = definePointerAdjuster(
      module, thunk.getName() + ".result", [&](FunctionBuilder &function, llvm::Value *pointer) {
        return adjustThunkResult(function, thunk, pointer, plan.returnAdjustment);
      });

  llvm::IRBuilder<> builder(&thunk.getEntryBlock(), thunk.getEntryBlock().begin());
  if (llvm::Argument *incoming = thisOfThunk(thunk, layout)) {
    llvm::CallInst *adjusted = builder.CreateCall(adjustThis, {incoming});
    incoming->replaceUsesWithIf(adjusted,
                                [&](llvm::Use &use) { return use.getUser() != adjusted; });
  } else {
    const Address place = receivedPlace(builder, thunk, layout, layout.plan.parameters.front());
    place.store(builder, builder.CreateCall(adjustThis, {place.load(builder, builder.getPtrTy())}));
  }
  for (llvm::ReturnInst *exit : returns) {
    builder.SetInsertPoint(exit);
    exit->setOperand(0, builder.CreateCall(adjustResult, {exit->getReturnValue()}));
  }
}

const CallLayout &opaqueThunkLayout(ModuleBuilder &module, abi::Convention convention) {
  return layOutCall(module, {.result = &module.model.voidType(),
                             .parameters = {&module.model.pointerType()},
                             .isVariadic = true,
                             .requiredCount = 1,
                             .convention = convention,
                             .isInstanceMethod = true});
}

} // namespace tenon::emit
