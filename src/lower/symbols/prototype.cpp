// Everything that a function takes and returns, the ABI's additions included.
#include "lower/symbols/prototype.h"

#include "abi/model/model.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/variants.h"
#include "lower/types/types.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"

#include <deque>

namespace tenon::lower {
namespace {

/// One with an incomplete type is made anew each time, since the type may be completed later.
struct Prototypes {
  std::deque<Prototype> storage;
  llvm::DenseMap<llvm::PointerIntPair<const clang::FunctionType *, 1, bool>, const Prototype *>
      byType;
  llvm::DenseMap<clang::GlobalDecl, const Prototype *> byMethod;
  llvm::DenseMap<std::pair<const Prototype *, unsigned>, const Prototype *> byVectorSize;
};

std::optional<abi::Convention> importConvention(const Unit &unit, clang::CallingConv convention) {
  switch (convention) {
  case clang::CC_C:
    return abi::Convention::Default;
  case clang::CC_X86_64SysV:
    return abi::Convention::SystemV;
  case clang::CC_AArch64VectorCall:
    return abi::Convention::Aapcs64Vector;
  case clang::CC_Win64:
    return abi::Convention::Win64;
  case clang::CC_PreserveMost:
    // LLVM would save the registers of x86-64.
    if (unit.module.model.target().isX86())
      return std::nullopt;
    return abi::Convention::PreserveMost;
  case clang::CC_PreserveNone:
    return abi::Convention::PreserveNone;
  case clang::CC_IntelOclBicc:
    return abi::Convention::IntelOclBicc;
  case clang::CC_X86RegCall:
    return abi::Convention::RegCall;
  case clang::CC_Swift:
    return abi::Convention::Swift;
  case clang::CC_SwiftAsync:
    return abi::Convention::SwiftAsync;
  case clang::CC_PreserveAll:
    return abi::Convention::PreserveAll;
  case clang::CC_X86StdCall:
    return abi::Convention::StdCall;
  case clang::CC_X86FastCall:
    return abi::Convention::FastCall;
  case clang::CC_X86ThisCall:
    return abi::Convention::ThisCall;
  case clang::CC_X86VectorCall:
    return abi::Convention::VectorCall;
  default:
    return std::nullopt;
  }
}

abi::SwiftRole importSwiftRole(clang::ParameterABI role) {
  switch (role) {
  case clang::ParameterABI::SwiftIndirectResult:
    return abi::SwiftRole::IndirectResult;
  case clang::ParameterABI::SwiftContext:
    return abi::SwiftRole::Context;
  case clang::ParameterABI::SwiftAsyncContext:
    return abi::SwiftRole::AsyncContext;
  case clang::ParameterABI::SwiftErrorResult:
    return abi::SwiftRole::ErrorResult;
  default:
    return abi::SwiftRole::None;
  }
}

void addSwiftRoles(const Prototype &prototype, abi::Signature &signature) {
  const auto *declared = llvm::dyn_cast<clang::FunctionProtoType>(prototype.type);
  if (!declared || !declared->hasExtParameterInfos())
    return;
  signature.swiftRoles.resize(prototype.parameters.size());
  for (const auto [index, position] : llvm::enumerate(prototype.positions))
    signature.swiftRoles[position] = importSwiftRole(prototype.extrasOf(index).getABI());
}

void addDeclaredParameters(Unit &unit, Prototype &prototype) {
  const auto *declared = llvm::dyn_cast<clang::FunctionProtoType>(prototype.type);
  for (unsigned index = 0; declared && index < declared->getNumParams(); ++index) {
    prototype.positions.push_back(prototype.parameters.size());
    prototype.parameters.push_back(declared->getParamType(index));
    if (prototype.extrasOf(index).hasPassObjectSize())
      prototype.parameters.push_back(unit.ast.getSizeType());
  }
}

/// Sets the layout and the attributes. `requiredCount` is given for a variadic signature.
void layOutPrototype(Unit &unit, Prototype &prototype, std::optional<unsigned> requiredCount) {
  const auto isMissing = [](clang::QualType type) {
    return !type->isVoidType() && type->isIncompleteType();
  };
  prototype.isComplete =
      !isMissing(prototype.result) && llvm::none_of(prototype.parameters, isMissing);
  abi::Signature signature{.result = &unit.module.model.voidType(), .parameters = {}};
  signature.convention =
      importConvention(unit, prototype.type->getCallConv()).value_or(abi::Convention::Default);
  if (isThisCallWithoutThis(unit, prototype))
    signature.convention = abi::Convention::StdCall;
  if (unit.module.model.target().isX86() && prototype.type->getHasRegParm())
    signature.registerCount = prototype.type->getRegParmType();
  signature.vectorRegisterSize = prototype.vectorRegisterSize;
  if (prototype.isComplete) {
    signature.result = &importType(unit, prototype.result);
    signature.parameters.reserve(prototype.parameters.size());
    for (clang::QualType type : prototype.parameters)
      signature.parameters.push_back(&importType(unit, type));
    signature.isVariadic = requiredCount.has_value();
    signature.requiredCount = requiredCount.value_or(0);
    signature.isInstanceMethod = prototype.hasThis;
    addSwiftRoles(prototype, signature);
  }
  prototype.layout = &emit::layOutCall(unit.module, signature);
  if (prototype.isComplete)
    prototype.attributes = attributesOfTypes(unit, prototype);
}

Prototype &beginPrototype(Unit &unit, const clang::FunctionType *type, bool hasThis) {
  Prototype &prototype = unit.get<Prototypes>().storage.emplace_back();
  prototype.type = type;
  prototype.result = type->getReturnType().getUnqualifiedType();
  prototype.hasThis = hasThis;
  if (hasThis)
    prototype.parameters.push_back(unit.ast.VoidPtrTy);
  return prototype;
}

void endPrototype(Unit &unit, Prototype &prototype, bool hasDeclaredParameters = true) {
  const auto *declared = llvm::dyn_cast<clang::FunctionProtoType>(prototype.type);
  std::optional<unsigned> requiredCount;
  if (hasDeclaredParameters && declared && declared->isVariadic())
    requiredCount = prototype.parameters.size();
  layOutPrototype(unit, prototype, requiredCount);
}

const Prototype &makeMethodPrototype(Unit &unit, clang::GlobalDecl decl) {
  const auto *method = llvm::cast<clang::CXXMethodDecl>(decl.getDecl());
  const MethodSignature signature = methodSignature(unit, decl);
  const abi::StructorAdditions &additions = signature.entry.additions;
  Prototype &prototype =
      beginPrototype(unit, llvm::cast<clang::FunctionType>(method->getType().getCanonicalType()),
                     /*hasThis=*/true);
  prototype.entry = signature.entry;
  if (signature.thisIsOwnClass)
    prototype.thisClass = method->getParent();
  if (additions.result != abi::StructorAdditions::Result::Declared)
    prototype.result = unit.ast.VoidPtrTy;
  prototype.returnsThis = additions.result == abi::StructorAdditions::Result::This;
  const auto addHiddenIf = [&](bool isItsTurn) {
    if (!isItsTurn || additions.hidden == abi::Role::Declared)
      return;
    prototype.hiddenPosition = prototype.parameters.size();
    prototype.parameters.push_back(additions.hidden == abi::Role::Vtt
                                       ? unit.ast.getPointerType(unit.ast.VoidPtrTy)
                                       : unit.ast.IntTy);
  };
  addHiddenIf(!additions.hiddenIsLast);
  if (signature.hasDeclaredParameters)
    addDeclaredParameters(unit, prototype);
  addHiddenIf(additions.hiddenIsLast);
  endPrototype(unit, prototype, signature.hasDeclaredParameters);
  return prototype;
}

void checkAArch64Prototype(Unit &unit, const Prototype &prototype, clang::SourceLocation location) {
  const auto *declared = llvm::dyn_cast<clang::FunctionProtoType>(prototype.type);
  if (declared && declared->getAArch64SMEAttributes() != 0)
    unit.unsupported(location, "a function that uses SME's streaming mode or state");
  const auto isInVectors = [](const abi::Passing &passing) {
    return !passing.pieces.empty() &&
           passing.pieces[0].location.kind == abi::Location::Kind::Vector;
  };
  const abi::CallPlan &plan = prototype.layout->plan;
  if (!unit.ast.getTargetInfo().hasFeature("fp") &&
      (isInVectors(plan.result) || llvm::any_of(plan.parameters, isInVectors)))
    unit.error(location, "this function passes a value in floating-point registers, which the "
                         "target's features exclude");
}

} // namespace

clang::FunctionType::ExtParameterInfo Prototype::extrasOf(unsigned index) const {
  const auto *declared = llvm::dyn_cast<clang::FunctionProtoType>(type);
  if (!declared || index >= declared->getNumParams())
    return {};
  return declared->getExtParameterInfo(index);
}

const Prototype &prototypeOf(Unit &unit, const clang::FunctionType *type, ImplicitObject object) {
  const bool hasThis = object == ImplicitObject::This;
  type = llvm::cast<clang::FunctionType>(type->getCanonicalTypeInternal());
  auto &byType = unit.get<Prototypes>().byType;
  if (const Prototype *known = byType.lookup({type, hasThis}))
    return *known;
  Prototype &prototype = beginPrototype(unit, type, hasThis);
  addDeclaredParameters(unit, prototype);
  endPrototype(unit, prototype);
  if (prototype.isComplete)
    byType[{type, hasThis}] = &prototype;
  return prototype;
}

static const Prototype &plainPrototypeOf(Unit &unit, clang::GlobalDecl decl) {
  const auto *function = llvm::cast<clang::FunctionDecl>(decl.getDecl());
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  if (!method || !method->isImplicitObjectMemberFunction())
    return prototypeOf(unit, function->getType()->castAs<clang::FunctionType>());
  auto &byMethod = unit.get<Prototypes>().byMethod;
  if (const Prototype *known = byMethod.lookup(decl))
    return *known;
  const Prototype &prototype = makeMethodPrototype(unit, decl);
  if (prototype.isComplete)
    byMethod[decl] = &prototype;
  return prototype;
}

const Prototype &prototypeOf(Unit &unit, clang::GlobalDecl decl) {
  return forProcessorOf(unit, decl, plainPrototypeOf(unit, decl));
}

const Prototype &forProcessorOf(Unit &unit, clang::GlobalDecl decl, const Prototype &plain) {
  const abi::Signature &signature = plain.layout->signature;
  // On 32-bit x86 not even SSE can be taken for granted.
  const bool isI386 = unit.module.model.target().isX86Linux();
  const auto isWide = [&](const abi::Type *type) {
    return type->size > (isI386 ? 8 : 16) || plain.layout->plan.obstacle;
  };
  if (!decl.getDecl() || (plain.layout->plan.convention != abi::Convention::SystemV && !isI386) ||
      !(isWide(signature.result) || llvm::any_of(signature.parameters, isWide)))
    return plain;
  // The versions of a function share their callers.
  if (const auto *function = decl.getDecl()->getAsFunction();
      function && function->isMultiVersion())
    return plain;
  const uint8_t size = vectorRegisterSizeOf(unit, decl);
  if (size == unit.module.model.target().vectorRegisterSize)
    return plain;
  Prototypes &prototypes = unit.get<Prototypes>();
  const Prototype *&known = prototypes.byVectorSize[{&plain, size}];
  if (!known) {
    Prototype &prototype = prototypes.storage.emplace_back(plain);
    prototype.vectorRegisterSize = size;
    layOutPrototype(unit, prototype,
                    signature.isVariadic ? std::optional(signature.requiredCount) : std::nullopt);
    known = &prototype;
  }
  return *known;
}

Prototype withExtraArguments(Unit &unit, const Prototype &declared,
                             llvm::ArrayRef<clang::QualType> extra, bool mayBeVariadic) {
  Prototype prototype = declared;
  for (clang::QualType type : extra) {
    prototype.positions.push_back(prototype.parameters.size());
    prototype.parameters.push_back(type);
  }
  std::optional<unsigned> requiredCount;
  if (declared.layout->signature.isVariadic)
    requiredCount = declared.parameters.size();
  // A System V callee that turns out to be variadic reads AL.
  else if (mayBeVariadic &&
           abi::rulesOf(unit.module.model.target(), declared.layout->plan.convention) ==
               abi::CallRules::SystemV)
    requiredCount = prototype.parameters.size();
  layOutPrototype(unit, prototype, requiredCount);
  return prototype;
}

bool hasKnownConvention(const Unit &unit, const Prototype &prototype) {
  return importConvention(unit, prototype.type->getCallConv()).has_value();
}

bool isThisCallWithoutThis(const Unit &unit, const Prototype &prototype) {
  if (prototype.type->getCallConv() != clang::CC_X86ThisCall || prototype.parameters.empty() ||
      unit.module.model.target().followsGcc())
    return false;
  const clang::QualType first = prototype.parameters.front();
  return !first->isPointerOrReferenceType() &&
         !(first->isIntegralOrEnumerationType() && unit.ast.getTypeSize(first) <= 32);
}

void checkConvention(Unit &unit, const Prototype &prototype, const clang::Decl *callee,
                     clang::SourceLocation location) {
  const clang::CallingConv convention = prototype.type->getCallConv();
  if (!importConvention(unit, convention))
    unit.unsupported(location, "the calling convention '" +
                                   clang::FunctionType::getNameForCallConv(convention) + "'");
  const abi::Signature &signature = prototype.layout->signature;
  if (convention != clang::CC_Swift && convention != clang::CC_SwiftAsync &&
      llvm::is_contained(signature.swiftRoles, abi::SwiftRole::AsyncContext))
    unit.unsupported(location, "a 'swift_async_context' outside Swift's conventions");
  if (const char *obstacle = prototype.layout->plan.obstacle)
    unit.unsupported(location, obstacle);
  if (unit.module.model.target().isAArch64())
    checkAArch64Prototype(unit, prototype, location);
  const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(callee);
  if (function && !clang::isLambdaCallOperator(function) && isThisCallWithoutThis(unit, prototype))
    unit.unsupported(location, "a __thiscall function whose first parameter does not fit in ECX");
}

void checkDefinable(Unit &unit, const Prototype &prototype, clang::SourceLocation location) {
  // It saves vector registers, and LLVM crashes as it writes that into the frame data.
  if (prototype.layout->plan.convention == abi::Convention::RegCall &&
      unit.module.model.target().isX86() && unit.options.EmitCodeView &&
      unit.options.getDebugInfo() != llvm::codegenoptions::NoDebugInfo)
    unit.unsupported(location, "a 32-bit 'regcall' function with CodeView");
}

bool hasCompleteSignature(Unit &unit, clang::GlobalDecl decl) {
  return prototypeOf(unit, decl).isComplete;
}

const emit::CallLayout &callLayoutOf(Unit &unit, clang::GlobalDecl decl) {
  return *prototypeOf(unit, decl).layout;
}

llvm::FunctionType *functionTypeOf(Unit &unit, clang::GlobalDecl decl) {
  return callLayoutOf(unit, decl).type;
}

} // namespace tenon::lower
