// The attributes that a function's declaration gives to it and to its calls.
#include "lower/symbols/attributes.h"
#include "lower/symbols/prototype.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/ModRef.h"

namespace tenon::lower {
namespace {

constexpr AttributeMapping calleeMappings[] = {
    {clang::attr::ReturnsTwice, llvm::Attribute::ReturnsTwice},
    {clang::attr::NoThrow, llvm::Attribute::NoUnwind},
    {clang::attr::Cold, llvm::Attribute::Cold},
    {clang::attr::Hot, llvm::Attribute::Hot},
    {clang::attr::NoDuplicate, llvm::Attribute::NoDuplicate},
    {clang::attr::Convergent, llvm::Attribute::Convergent},
    {clang::attr::NoMerge, llvm::Attribute::NoMerge},
    {clang::attr::Leaf, llvm::Attribute::NoCallback},
    {clang::attr::AnyX86NoCfCheck, llvm::Attribute::NoCfCheck},
    {clang::attr::AnyX86NoCallerSavedRegisters, llvm::Attribute::None, "no_caller_saved_registers"},
};

bool isDeclaredNothrow(const clang::FunctionType *type) {
  const auto *declared = llvm::dyn_cast_or_null<clang::FunctionProtoType>(type);
  return declared && !clang::isUnresolvedExceptionSpec(declared->getExceptionSpecType()) &&
         declared->isNothrow();
}

void addMemoryEffects(llvm::AttrBuilder &attributes, const Prototype &prototype,
                      const clang::Decl *decl) {
  llvm::MemoryEffects effects = llvm::MemoryEffects::none();
  if (decl->hasAttr<clang::ConstAttr>() || decl->hasAttr<clang::PureAttr>()) {
    attributes.addAttribute(llvm::Attribute::WillReturn);
    if (!decl->hasAttr<clang::ConstAttr>())
      effects = llvm::MemoryEffects::readOnly();
  } else if (decl->hasAttr<clang::NoAliasAttr>()) {
    effects = llvm::MemoryEffects::inaccessibleOrArgMemOnly();
  } else {
    return;
  }
  const auto isInMemory = [](const abi::Passing &passing) {
    return passing.is<abi::Passing::ByReference, abi::Passing::OnStack>();
  };
  const abi::CallPlan &plan = prototype.layout->plan;
  // What the pointers in an argument area point to is not LLVM's "argument memory".
  if (plan.buildsInPlace)
    effects = llvm::MemoryEffects::unknown();
  if (isInMemory(plan.result) || llvm::any_of(plan.parameters, isInMemory))
    effects |= llvm::MemoryEffects::argMemOnly();
  attributes.addMemoryAttr(effects).addAttribute(llvm::Attribute::NoUnwind);
}

void addAllocationSize(llvm::AttrBuilder &attributes, const Prototype &prototype,
                       const clang::AllocSizeAttr &size) {
  const auto argumentOf = [&](clang::ParamIdx parameter) -> std::optional<unsigned> {
    if (!parameter.isValid() || parameter.getASTIndex() >= prototype.positions.size())
      return std::nullopt;
    const auto [first, count] =
        prototype.layout->ranges[prototype.positions[parameter.getASTIndex()]];
    if (count != 1 || !prototype.layout->type->getParamType(first)->isIntegerTy())
      return std::nullopt;
    return first;
  };
  const std::optional<unsigned> element = argumentOf(size.getElemSizeParam());
  const std::optional<unsigned> count = argumentOf(size.getNumElemsParam());
  if (element && count.has_value() == size.getNumElemsParam().isValid())
    attributes.addAllocSizeAttr(*element, count);
}

void addPointerResult(Unit &unit, llvm::AttrBuilder &result, const clang::Decl *decl,
                      AttributeUse use) {
  const auto *restricted = decl->getAttr<clang::RestrictAttr>();
  if (restricted && !restricted->getDeallocator())
    result.addAttribute(llvm::Attribute::NoAlias);
  if (decl->hasAttr<clang::ReturnsNonNullAttr>() && !unit.options.NullPointerIsValid)
    result.addAttribute(llvm::Attribute::NonNull);
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
  if (function && use == AttributeUse::Call && unit.options.AssumeSaneOperatorNew &&
      function->getDeclName().isAnyOperatorNew() &&
      function->isReplaceableGlobalAllocationFunction())
    result.addAttribute(llvm::Attribute::NoAlias);
}

void addFunctionPromises(Unit &unit, llvm::AttrBuilder &attributes,
                         const clang::FunctionDecl *function, AttributeUse use) {
  if (isDeclaredNothrow(function->getType()->getAs<clang::FunctionType>()))
    attributes.addAttribute(llvm::Attribute::NoUnwind);
  // An overrider need not keep that promise.
  if (function->isNoReturn() && use != AttributeUse::VirtualCall)
    attributes.addAttribute(llvm::Attribute::NoReturn);
  if (use != AttributeUse::Declaration) {
    if (function->getIdentifier() && unit.language.isNoBuiltinFunc(function->getName()))
      attributes.addAttribute(llvm::Attribute::NoBuiltin);
    return;
  }
  // Only a new-expression or a delete-expression may be optimised as an allocation.
  if (function->isReplaceableGlobalAllocationFunction())
    attributes.addAttribute(llvm::Attribute::NoBuiltin);
  if (const auto *error = function->getAttr<clang::ErrorAttr>())
    attributes.addAttribute(error->isError() ? "dontcall-error" : "dontcall-warn",
                            error->getUserDiagnostic());
  if (unit.options.NoPLT && !function->isDefined())
    attributes.addAttribute(llvm::Attribute::NonLazyBind);
}

/// Lets the optimiser pass constants through a function such as pthread_create. The attribute
/// counts parameters, so it is of use only where each is one argument of LLVM's.
void describeCallback(llvm::Function &broker, const clang::FunctionDecl *source,
                      const clang::CallbackAttr &callback) {
  const auto isOneArgument = [](const clang::ParmVarDecl *parameter) {
    return parameter->getType()->isPointerOrReferenceType() ||
           parameter->getType()->isIntegralOrEnumerationType();
  };
  if (broker.arg_size() != source->getNumParams() + llvm::isa<clang::CXXMethodDecl>(source) ||
      broker.hasStructRetAttr() || !llvm::all_of(source->parameters(), isOneArgument))
    return;
  const llvm::ArrayRef<int> indices(callback.encoding_begin(), callback.encoding_end());
  llvm::LLVMContext &context = broker.getContext();
  broker.setMetadata(llvm::LLVMContext::MD_callback,
                     llvm::MDNode::get(context, llvm::MDBuilder(context).createCallbackEncoding(
                                                    indices.front(), indices.drop_front(),
                                                    /*VarArgsArePassed=*/false)));
}

} // namespace

void addMappedAttributes(llvm::AttrBuilder &attributes, const clang::Decl *decl,
                         llvm::ArrayRef<AttributeMapping> table) {
  for (const clang::Attr *attribute : decl->attrs())
    for (const AttributeMapping &row : table) {
      if (row.source != attribute->getKind())
        continue;
      if (row.name)
        attributes.addAttribute(row.name);
      else
        attributes.addAttribute(row.kind);
    }
}

void addBuiltinExclusions(const Unit &unit, llvm::AttrBuilder &attributes) {
  if (unit.language.NoBuiltin)
    attributes.addAttribute("no-builtins");
  for (const std::string &name : unit.language.NoBuiltinFuncs)
    attributes.addAttribute("no-builtin-" + name);
}

llvm::AttributeList attributesOfCallee(Unit &unit, const Prototype &prototype,
                                       const clang::Decl *decl, AttributeUse use) {
  llvm::LLVMContext &context = unit.module.context;
  llvm::AttrBuilder attributes(context);
  if (prototype.type->getNoReturnAttr())
    attributes.addAttribute(llvm::Attribute::NoReturn);
  if (prototype.type->getExtInfo().getNoCfCheck())
    attributes.addAttribute(llvm::Attribute::NoCfCheck);
  if (isDeclaredNothrow(prototype.type))
    attributes.addAttribute(llvm::Attribute::NoUnwind);
  addBuiltinExclusions(unit, attributes);
  // The optimiser may yet find out what a pointer calls.
  if (use != AttributeUse::Declaration && !unit.options.SimplifyLibCalls)
    attributes.addAttribute(llvm::Attribute::NoBuiltin);

  llvm::AttributeList list = prototype.attributes;
  if (const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl)) {
    addFunctionPromises(unit, attributes, function, use);
    if (list.hasRetAttr(llvm::Attribute::NoUndef) && function->isExternC())
      list = list.removeRetAttribute(context, llvm::Attribute::NoUndef);
  }
  if (decl && decl->hasAttrs() && prototype.isComplete) {
    addMappedAttributes(attributes, decl, calleeMappings);
    addMemoryEffects(attributes, prototype, decl);
    if (const auto *size = decl->getAttr<clang::AllocSizeAttr>())
      addAllocationSize(attributes, prototype, *size);
    if (prototype.result->isPointerOrReferenceType()) {
      llvm::AttrBuilder result(context);
      addPointerResult(unit, result, decl, use);
      list = list.addRetAttributes(context, result);
    }
  }
  return list.addFnAttributes(context, attributes);
}

void applyDeclarationAttributes(Unit &unit, llvm::Function &function, clang::GlobalDecl decl) {
  const Prototype &prototype = prototypeOf(unit, decl);
  if (function.getFunctionType() != prototype.layout->type)
    return;
  function.setCallingConv(prototype.layout->convention);
  function.setAttributes(
      attributesOfCallee(unit, prototype, decl.getDecl(), AttributeUse::Declaration));
  if (const auto *callback = decl.getDecl()->getAttr<clang::CallbackAttr>())
    describeCallback(function, decl.getDecl()->getAsFunction(), *callback);
}

} // namespace tenon::lower
