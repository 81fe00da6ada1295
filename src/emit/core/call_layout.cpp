// A signature in LLVM's terms.
#include "emit/core/call_layout.h"

#include "abi/model/model.h"
#include "emit/core/coercion.h"
#include "emit/core/types.h"

#include "llvm/ADT/Hashing.h"

#include <unordered_map>

namespace tenon::emit {
namespace {

/// LLVM 22 drops a `byval(i128)` argument on 32-bit x86, taking it for the first part of a value.
llvm::Type *copiedType(llvm::Type *type) {
  return type->isIntegerTy(128)
             ? llvm::ArrayType::get(llvm::Type::getInt8Ty(type->getContext()), 16)
             : type;
}

struct SignatureHash {
  size_t operator()(const abi::Signature &signature) const {
    return llvm::hash_combine(signature.result, llvm::hash_combine_range(signature.parameters));
  }
};

struct CallLayouts {
  std::unordered_map<abi::Signature, CallLayout, SignatureHash> bySignature;
};

llvm::CallingConv::ID llvmConvention(const abi::Target &target, abi::Convention convention) {
  const bool isWindows = target.system == abi::System::Windows;
  switch (convention) {
  case abi::Convention::SystemV:
    return isWindows ? llvm::CallingConv::X86_64_SysV : llvm::CallingConv::C;
  case abi::Convention::Win64:
    return isWindows ? llvm::CallingConv::C : llvm::CallingConv::Win64;
  case abi::Convention::VectorCall:
    return llvm::CallingConv::X86_VectorCall;
  case abi::Convention::PreserveMost:
    return llvm::CallingConv::PreserveMost;
  case abi::Convention::PreserveAll:
    return llvm::CallingConv::PreserveAll;
  case abi::Convention::Aapcs64Vector:
    return llvm::CallingConv::AArch64_VectorCall;
  case abi::Convention::StdCall:
    return llvm::CallingConv::X86_StdCall;
  case abi::Convention::FastCall:
    return llvm::CallingConv::X86_FastCall;
  case abi::Convention::ThisCall:
    return llvm::CallingConv::X86_ThisCall;
  case abi::Convention::Cdecl:
  case abi::Convention::Aapcs64:
  case abi::Convention::Default:
    break;
  }
  return llvm::CallingConv::C;
}

/// Collects LLVM's arguments in order.
class ArgumentTypes {
public:
  explicit ArgumentTypes(ModuleBuilder &module) : module_(module) {}

  void addResultAddress(const abi::Type &type);
  void addParameter(const abi::Type &type, const abi::Passing &passing);
  void addArea(uint64_t size);
  /// Says that the arguments from `first` on go in registers, if `passing` was granted some.
  void markRegisters(unsigned first, const abi::Passing &passing);
  llvm::AttributeSet extensionOf(const abi::Passing &passing) const;
  unsigned count() const { return types.size(); }

  llvm::SmallVector<llvm::Type *, 8> types;
  llvm::SmallVector<llvm::AttributeSet, 8> attributes;

private:
  void add(llvm::Type *type, llvm::AttributeSet set = {}) {
    types.push_back(type);
    attributes.push_back(set);
  }
  llvm::AttributeSet only(llvm::Attribute::AttrKind kind) const {
    return llvm::AttributeSet().addAttribute(module_.context, kind);
  }

  ModuleBuilder &module_;
};

llvm::AttributeSet ArgumentTypes::extensionOf(const abi::Passing &passing) const {
  if (passing.extension == abi::Passing::Extension::None)
    return {};
  const bool isSigned = passing.extension == abi::Passing::Extension::Sign;
  return only(isSigned ? llvm::Attribute::SExt : llvm::Attribute::ZExt);
}

void ArgumentTypes::addResultAddress(const abi::Type &type) {
  llvm::AttrBuilder set(module_.context);
  set.addStructRetAttr(memoryType(module_, type)).addAlignmentAttr(llvm::Align(type.alignment));
  set.addAttribute(llvm::Attribute::Writable).addAttribute(llvm::Attribute::DeadOnUnwind);
  add(module_.pointerType(), llvm::AttributeSet::get(module_.context, set));
}

void ArgumentTypes::addArea(uint64_t size) {
  llvm::AttrBuilder set(module_.context);
  set.addInAllocaAttr(llvm::ArrayType::get(llvm::Type::getInt8Ty(module_.context), size));
  add(module_.pointerType(), llvm::AttributeSet::get(module_.context, set));
}

void ArgumentTypes::markRegisters(unsigned first, const abi::Passing &passing) {
  if (passing.isGrantedRegisters)
    for (llvm::AttributeSet &set : llvm::drop_begin(attributes, first))
      set = set.addAttribute(module_.context, llvm::Attribute::InReg);
}

void ArgumentTypes::addParameter(const abi::Type &type, const abi::Passing &passing) {
  switch (passing.mode) {
  case abi::Passing::Mode::Ignored:
    return;
  case abi::Passing::Mode::Direct:
    return add(valueType(module_, type), extensionOf(passing));
  case abi::Passing::Mode::ByReference:
    return add(module_.pointerType());
  case abi::Passing::Mode::OnStack: {
    llvm::AttrBuilder set(module_.context);
    set.addByValAttr(copiedType(memoryType(module_, type)))
        .addAlignmentAttr(llvm::Align(passing.alignment));
    return add(module_.pointerType(), llvm::AttributeSet::get(module_.context, set));
  }
  case abi::Passing::Mode::Coerced:
    break;
  }
  if (passing.isBlock) {
    llvm::Type *block = blockType(module_.context, passing);
    llvm::AttrBuilder set(module_.context);
    if (block->isArrayTy())
      set.addStackAlignmentAttr(passing.alignment);
    return add(block, llvm::AttributeSet::get(module_.context, set));
  }
  if (passing.isVectorAggregate) {
    // LLVM knows such an aggregate by its being a struct and `inreg`, even with one member.
    llvm::Type *whole = bundleType(module_.context, passing);
    return add(whole->isStructTy() ? whole : llvm::StructType::get(whole),
               only(llvm::Attribute::InReg));
  }
  for (const abi::Piece &piece : passing.pieces)
    add(carrierType(module_.context, piece.carrier), extensionOf(passing));
}

llvm::Type *llvmResultType(ModuleBuilder &module, const CallLayout &layout) {
  if (layout.plan.result.mode == abi::Passing::Mode::Direct)
    return valueType(module, *layout.signature.result);
  if (layout.plan.result.mode == abi::Passing::Mode::Coerced)
    return bundleType(module.context, layout.plan.result);
  // The callee returns the result's address, which LLVM sees to only for an `sret` argument.
  if (layout.isInArea(layout.plan.result))
    return module.pointerType();
  return llvm::Type::getVoidTy(module.context);
}

void fillCallLayout(ModuleBuilder &module, const abi::Signature &signature, CallLayout &layout) {
  layout.signature = signature;
  layout.plan = abi::planCall(module.model.target(), signature);
  layout.convention = llvmConvention(module.model.target(), layout.plan.convention);

  ArgumentTypes arguments(module);
  const auto addResultAddressIf = [&](bool isItsTurn) {
    if (!isItsTurn || !layout.hasResultAddress() || layout.isInArea(layout.plan.result))
      return;
    layout.resultArgument = arguments.count();
    arguments.addResultAddress(*signature.result);
    arguments.markRegisters(*layout.resultArgument, layout.plan.result);
  };
  addResultAddressIf(!layout.plan.resultFollowsThis);
  unsigned declaredCount = arguments.count();
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const unsigned first = arguments.count();
    const abi::Passing &passing = layout.plan.parameters[index];
    if (!layout.isInArea(passing))
      arguments.addParameter(*signature.parameters[index], passing);
    arguments.markRegisters(first, passing);
    layout.ranges.push_back({first, arguments.count() - first});
    addResultAddressIf(index == 0 && layout.plan.resultFollowsThis);
    if (!signature.isVariadic || index < signature.requiredCount)
      declaredCount = arguments.count();
  }
  if (layout.plan.buildsInPlace) {
    layout.areaArgument = arguments.count();
    arguments.addArea(layout.plan.stackSize);
    declaredCount = arguments.count();
  }
  layout.argumentCount = arguments.count();
  layout.type = llvm::FunctionType::get(llvmResultType(module, layout),
                                        llvm::ArrayRef(arguments.types).take_front(declaredCount),
                                        signature.isVariadic);
  layout.attributes = llvm::AttributeList::get(
      module.context, {}, arguments.extensionOf(layout.plan.result), arguments.attributes);
}

} // namespace

const CallLayout &layOutCall(ModuleBuilder &module, const abi::Signature &signature) {
  auto [entry, isNew] = module.get<CallLayouts>().bySignature.try_emplace(signature);
  if (isNew)
    fillCallLayout(module, signature, entry->second);
  return entry->second;
}

llvm::Function *declareFunction(ModuleBuilder &module, const CallLayout &layout,
                                const llvm::Twine &name) {
  auto *function =
      llvm::Function::Create(layout.type, llvm::GlobalValue::ExternalLinkage, name, module.ir);
  function->setCallingConv(layout.convention);
  function->setAttributes(layout.attributes);
  return function;
}

} // namespace tenon::emit
