// A signature in LLVM's terms.
//
// LLVM is never told a register. It is given a list of arguments, with types and attributes chosen
// so that its own rules put each piece where the plan says. One parameter may thus become no LLVM
// argument, one or several, and `CallLayout::ranges` records which.
#include "emit/core/call/call_layout.h"

#include "abi/model/model.h"
#include "base/check.h"
#include "emit/core/call/coercion.h"
#include "emit/core/module/types.h"

#include "llvm/ADT/Hashing.h"

#include <unordered_map>

namespace tenon::emit {
namespace {

/// LLVM 22 takes a `byval` i128 or fp128 on 32-bit x86 for the first part of a value.
llvm::Type *copiedType(llvm::Type *type) {
  return type->isIntegerTy(128) || type->isFP128Ty()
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
  if (convention == abi::defaultConventionOf(target))
    return llvm::CallingConv::C;
  switch (convention) {
  case abi::Convention::SystemV:
    return llvm::CallingConv::X86_64_SysV;
  case abi::Convention::Win64:
    return llvm::CallingConv::Win64;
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
    // LLVM's own keeps the result's address out of ECX, where GCC puts it.
    return target.followsGcc() ? llvm::CallingConv::X86_FastCall : llvm::CallingConv::X86_ThisCall;
  case abi::Convention::PreserveNone:
    return llvm::CallingConv::PreserveNone;
  case abi::Convention::IntelOclBicc:
    return llvm::CallingConv::Intel_OCL_BI;
  case abi::Convention::RegCall:
    return llvm::CallingConv::X86_RegCall;
  case abi::Convention::Swift:
    return llvm::CallingConv::Swift;
  case abi::Convention::SwiftAsync:
    return llvm::CallingConv::SwiftTail;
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
  /// Marks the last argument, which is parameter `index`.
  void markSwiftRole(const abi::Signature &signature, size_t index);
  void addIdleWords(const abi::Passing &passing);
  /// Says that the arguments from `first` on go in registers, if `passing` was granted some.
  void markRegisters(unsigned first, const abi::Passing &passing);
  llvm::AttributeSet attributesFor(abi::Extension extension) const;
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

llvm::AttributeSet ArgumentTypes::attributesFor(abi::Extension extension) const {
  if (extension == abi::Extension::None)
    return {};
  const bool isSigned = extension == abi::Extension::Sign;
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

void ArgumentTypes::addIdleWords(const abi::Passing &passing) {
  for (unsigned index = 0; index < passing.idleWords; ++index)
    add(llvm::Type::getInt32Ty(module_.context), passing.idleGrant == abi::Grant::Registers
                                                     ? only(llvm::Attribute::InReg)
                                                     : llvm::AttributeSet());
}

void ArgumentTypes::markSwiftRole(const abi::Signature &signature, size_t index) {
  llvm::AttrBuilder set(module_.context, attributes.back());
  switch (signature.swiftRoleOf(index)) {
  case abi::SwiftRole::Context:
    set.addAttribute(llvm::Attribute::SwiftSelf);
    break;
  case abi::SwiftRole::AsyncContext:
    set.addAttribute(llvm::Attribute::SwiftAsync);
    break;
  case abi::SwiftRole::ErrorResult:
    set.addAttribute(llvm::Attribute::SwiftError);
    break;
  case abi::SwiftRole::IndirectResult:
  case abi::SwiftRole::None:
    // The type is not known here. LLVM takes it for a promise of that many bytes.
    if (abi::isSwiftResultAddress(signature, index))
      set.addStructRetAttr(llvm::StructType::get(module_.context));
    break;
  }
  attributes.back() = llvm::AttributeSet::get(module_.context, set);
}

void ArgumentTypes::markRegisters(unsigned first, const abi::Passing &passing) {
  if (passing.grant() == abi::Grant::Registers)
    for (llvm::AttributeSet &set : llvm::drop_begin(attributes, first))
      set = set.addAttribute(module_.context, llvm::Attribute::InReg);
}

void ArgumentTypes::addParameter(const abi::Type &type, const abi::Passing &passing) {
  using abi::Passing;
  llvm::LLVMContext &context = module_.context;
  passing.match([](Passing::Ignored) {},
                [&](Passing::Direct direct) {
                  add(valueType(module_, type), attributesFor(direct.extension));
                },
                [&](Passing::Coerced coerced) {
                  for (const abi::Piece &piece : passing.pieces)
                    add(carrierType(context, piece.carrier), attributesFor(coerced.extension));
                },
                [&](Passing::Block) {
                  llvm::Type *block = blockType(context, passing);
                  llvm::AttrBuilder set(context);
                  if (block->isArrayTy())
                    set.addStackAlignmentAttr(passing.alignment);
                  add(block, llvm::AttributeSet::get(context, set));
                },
                [&](Passing::VectorAggregate) {
                  add(memberStructType(context, passing), only(llvm::Attribute::InReg));
                },
                [&](Passing::OnStack) {
                  llvm::AttrBuilder set(context);
                  set.addByValAttr(copiedType(memoryType(module_, type)))
                      .addAlignmentAttr(llvm::Align(passing.alignment));
                  add(module_.pointerType(), llvm::AttributeSet::get(context, set));
                },
                [&](Passing::ByReference) { add(module_.pointerType()); });
}

llvm::Type *llvmResultType(ModuleBuilder &module, const CallLayout &layout) {
  if (layout.plan.result.is<abi::Passing::Direct>())
    return valueType(module, *layout.signature.result);
  if (layout.plan.result.is<abi::Passing::Coerced>())
    return bundleType(module.context, layout.plan.result);
  // The callee returns the result's address, which LLVM sees to only for an `sret` argument.
  if (layout.isInArea(layout.plan.result))
    return module.pointerType();
  return llvm::Type::getVoidTy(module.context);
}

void fillCallLayout(ModuleBuilder &module, const abi::Signature &signature, CallLayout &layout) {
  check(!signature.isVariadic || signature.requiredCount <= signature.parameters.size(),
        "a variadic call has its required arguments");
  layout.signature = signature;
  layout.plan = abi::planCall(module.model.target(), signature);
  layout.convention = llvmConvention(module.model.target(), layout.plan.convention);
  if (layout.convention == llvm::CallingConv::X86_RegCall && module.model.target().hasRegCall4 &&
      !module.ir.getModuleFlag("RegCallv4"))
    module.ir.addModuleFlag(llvm::Module::Override, "RegCallv4", 1);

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
    const abi::Passing &passing = layout.plan.parameters[index];
    arguments.addIdleWords(passing);
    const unsigned first = arguments.count();
    if (!layout.isInArea(passing))
      arguments.addParameter(*signature.parameters[index], passing);
    arguments.markRegisters(first, passing);
    if (signature.swiftRoleOf(index) != abi::SwiftRole::None)
      arguments.markSwiftRole(signature, index);
    if (signature.swiftRoleOf(index) == abi::SwiftRole::ErrorResult)
      layout.errorArgument = first;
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
      module.context, {}, arguments.attributesFor(layout.plan.result.extension()),
      arguments.attributes);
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
