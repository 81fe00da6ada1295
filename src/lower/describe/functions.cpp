// Describing a function: its symbols, its slot, and what its callers may assume.
#include "abi/layout/table_places.h"
#include "emit/cxx/abi.h"
#include "lower/describe/describer.h"
#include "lower/describe/source_text.h"
#include "lower/symbols/prototype.h"
#include "lower/symbols/variants.h"
#include "lower/types/records.h"

#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

namespace tenon::lower {
namespace {

using FunctionKind = described::Function::Kind;

FunctionKind functionKindOf(const clang::FunctionDecl *decl) {
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(decl);
  if (!method)
    return FunctionKind::Free;
  if (llvm::isa<clang::CXXConstructorDecl>(method))
    return FunctionKind::Constructor;
  if (llvm::isa<clang::CXXDestructorDecl>(method))
    return FunctionKind::Destructor;
  return method->isImplicitObjectMemberFunction() ? FunctionKind::Method
                                                  : FunctionKind::StaticMethod;
}

std::string variantName(clang::GlobalDecl variant) {
  if (!llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(variant.getDecl()))
    return {};
  if (variantOf(variant) >= abi::Variant::Deleting)
    return "deleting";
  return variantOf(variant) == abi::Variant::Base ? "base" : "complete";
}

llvm::SmallVector<clang::GlobalDecl, 3> entryPointsOf(Unit &unit, const clang::FunctionDecl *decl) {
  if (!llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(decl))
    return {decl};
  auto variants = structorVariants(unit, llvm::cast<clang::CXXMethodDecl>(decl));
  const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(decl);
  const auto addIfMadeOnDemand = [&](abi::Variant wanted) {
    if (const clang::GlobalDecl variant = structorFor(unit, destructor, wanted);
        isMadeOnDemand(unit, variant))
      variants.push_back(variant);
  };
  if (destructor)
    addIfMadeOnDemand(abi::Variant::Complete);
  if (destructor && destructor->isVirtual())
    addIfMadeOnDemand(emit::cxxAbiOf(unit.module).rules.deletingVariant);
  return variants;
}

described::Slot slotOf(Describer &describer, const clang::CXXMethodDecl *decl) {
  abi::Model &plans = describer.unit.module.model;
  const abi::Method &method = importMethod(describer.unit, decl);
  const abi::MethodLocation location = abi::placeOfMethod(plans, method);
  described::Slot slot{.index = location.slot, .pointerOffset = location.vfptrOffset};
  if (location.virtualBase)
    slot.virtualBase = describer.idOf(declOf(*location.virtualBase));
  return slot;
}

void describeMethod(Describer &describer, described::Function &function,
                    const clang::CXXMethodDecl *method) {
  function.record = describer.idOf(method->getParent());
  function.isPure = method->isPureVirtual();
  function.isFinal = method->hasAttr<clang::FinalAttr>();
  if (!method->isVirtual())
    return;
  function.slot = slotOf(describer, method);
  for (const clang::CXXMethodDecl *overridden : method->overridden_methods())
    function.overrides.push_back(describer.idOf(overridden));
}

bool isNoexcept(Describer &describer, const clang::FunctionDecl *decl) {
  const auto *prototype = decl->getType()->getAs<clang::FunctionProtoType>();
  // Instantiating a specification could raise an error that the program itself never meets.
  if (prototype && prototype->getExceptionSpecType() == clang::EST_Unevaluated &&
      !decl->isTemplateInstantiation())
    prototype = describer.sema.ResolveExceptionSpec(decl->getLocation(), prototype);
  return prototype && !clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) &&
         prototype->isNothrow();
}

} // namespace

std::string signatureText(const Describer &describer, const clang::FunctionDecl *decl,
                          clang::QualType type) {
  std::string text;
  llvm::raw_string_ostream out(text);
  decl->getNameForDiagnostic(out, describer.policy, /*Qualified=*/false);
  const auto *prototype = type->getAs<clang::FunctionProtoType>();
  if (!prototype)
    return text + "()";
  llvm::ListSeparator comma;
  out << '(';
  for (const clang::QualType parameter : prototype->getParamTypes())
    out << comma << parameter.stream(describer.policy);
  if (prototype->isVariadic())
    out << comma << "...";
  out << ')' << (prototype->isConst() ? " const" : "")
      << (prototype->isVolatile() ? " volatile" : "");
  if (prototype->getRefQualifier() != clang::RQ_None)
    out << (prototype->getRefQualifier() == clang::RQ_LValue ? " &" : " &&");
  return text;
}

bool isDescribable(const clang::FunctionDecl *function) {
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  return !function->isTemplated() && !function->isInvalidDecl() && !function->isDeleted() &&
         !function->isConsteval() && !llvm::isa<clang::CXXDeductionGuideDecl>(function) &&
         !function->getReturnType()->isUndeducedType() && !function->isIneligibleOrNotSelected() &&
         (!function->isImplicit() || (method && method->isVirtual()));
}

void describeFunction(Describer &describer, described::Function &function,
                      const clang::FunctionDecl *decl) {
  Unit &unit = describer.unit;
  const clang::FunctionDecl *latest = decl->getMostRecentDecl();
  // In C, a later declaration may be the first to give the parameters.
  if (decl->getType()->isFunctionNoProtoType())
    decl = latest;
  describer.identify(function, decl);
  function.kind = functionKindOf(decl);
  llvm::raw_string_ostream scope(function.scope);
  decl->printNestedNameSpecifier(scope, describer.policy);
  function.signature = {signatureText(describer, decl, decl->getType()),
                        signatureText(describer, decl, decl->getType().getCanonicalType())};
  function.access = accessName(decl->getAccess());
  function.isInline = isCompiledByPrograms(decl);
  function.isImplicitInstance =
      latest->getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation;
  function.isNoexcept = isNoexcept(describer, decl);
  if (const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(decl))
    describeMethod(describer, function, method);

  if (describer.reach) {
    describeContract(function, latest, latest->parameters());
    function.body = digestOfDefinition(decl);
  }

  // A declaration alone does not instantiate the classes that it passes.
  describer.knowledge.complete(decl->getReturnType());
  for (const clang::ParmVarDecl *parameter : decl->parameters())
    describer.knowledge.complete(parameter->getType());
  for (const clang::GlobalDecl variant : entryPointsOf(unit, decl))
    function.entryPoints.push_back({variantName(variant), describer.symbolOf(variant),
                                    describeCall(describer, variant, decl),
                                    prototypeOf(unit, variant).entry.thisOffset});
}

} // namespace tenon::lower
