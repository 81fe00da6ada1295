// Expressions that name a declaration.
#include "lower/body/core/expr/names.h"

#include "lower/body/access/alias_info.h"
#include "lower/body/access/captures.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/expr/wrappers.h"
#include "lower/body/core/statics/thread_locals.h"
#include "lower/body/frame/locals.h"
#include "lower/body/recursion.h"
#include "lower/constant/constant.h"
#include "lower/constant/variables.h"
#include "lower/debug/debug.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {
namespace {

const clang::APValue *knownValueOf(const clang::VarDecl *variable) {
  const clang::VarDecl *initialized = nullptr;
  const clang::Expr *init = variable->getAnyInitializer(initialized);
  return init && !init->isValueDependent() ? initialized->evaluateValue() : nullptr;
}

bool hasUsableStorage(Body &body, const clang::VarDecl *variable) {
  if (variable->hasLocalStorage())
    return body.get<Locals>().addresses.contains(variable);
  return variable->hasDefinition() == clang::VarDecl::Definition && !variable->getTLSKind() &&
         !variable->isStaticLocal() && !variable->hasAttr<clang::DLLImportAttr>();
}

/// A use that is no odr-use needs neither a definition nor a capture: the value stands in.
std::optional<LValue> constantStandIn(Body &body, const clang::VarDecl *variable) {
  const clang::QualType type = variable->getType();
  const bool isReference = type->isReferenceType();
  const clang::APValue *value =
      isReference || !hasUsableStorage(body, variable) ? knownValueOf(variable) : nullptr;
  llvm::Constant *image = value ? tryConstantImage(body.unit, *value, type) : nullptr;
  if (!image)
    return std::nullopt;
  if (isReference)
    return lvalueAt(body, image, type->getPointeeType());
  return LValue{addressOfImage(body.unit, image, type), type};
}

LValue registerVariable(Body &body, const clang::VarDecl *variable) {
  llvm::LLVMContext &context = body.module.context;
  llvm::Metadata *name =
      llvm::MDString::get(context, variable->getAttr<clang::AsmLabelAttr>()->getLabel());
  LValue object{{}, variable->getType(), LValue::Kind::Register};
  object.selector = llvm::MetadataAsValue::get(context, llvm::MDNode::get(context, name));
  return object;
}

Address variableStorage(Body &body, const clang::VarDecl *variable) {
  if (variable->hasLocalStorage())
    return currentAddressOf(body, variable);
  return {variable->getTLSKind() ? emitThreadLocalAddress(body, variable)
                                 : addressOfVariable(body.unit, variable),
          body.ast.getDeclAlign(variable).getAsAlign()};
}

LValue emitVariable(Body &body, const clang::VarDecl *variable, clang::QualType useType) {
  if (variable->getStorageClass() == clang::SC_Register && !variable->isLocalVarDeclOrParm())
    return registerVariable(body, variable);
  LValue storage{variableStorage(body, variable), variable->getType()};
  if (storage.type->isReferenceType())
    return referentOf(body, storage);
  storage.type = useType;
  storage.path.mayAliasAnything = body.unit.isOptimizing() && mayAliasAnything(useType);
  return storage;
}

} // namespace

LValue emitNamedObject(Body &body, const clang::ValueDecl *decl, const clang::Expr *use,
                       clang::NonOdrUseReason reason) {
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl)) {
    if (reason == clang::NOUR_Constant)
      if (std::optional<LValue> standIn = constantStandIn(body, variable))
        return *standIn;
    return emitVariable(body, variable, use->getType());
  }
  if (const auto *binding = llvm::dyn_cast<clang::BindingDecl>(decl)) {
    const DefaultLocation location(body, use);
    return emitLValue(body, binding->getBinding());
  }
  llvm::Constant *address = addressOfDecl(body.unit, decl);
  if (!address) {
    refuseExpression(body, use);
    address = llvm::PoisonValue::get(body.module.pointerType());
  }
  return lvalueAt(body, address, use->getType());
}

LValue emitDeclReference(Body &body, const clang::DeclRefExpr *reference) {
  // Naming a reference reads it.
  if (reference->getDecl()->getType()->isReferenceType())
    setLocation(body, reference->getLocation());
  if (reference->refersToEnclosingVariableOrCapture())
    if (std::optional<LValue> captured = findCapture(body, reference->getDecl()))
      return *captured;
  return emitNamedObject(body, reference->getDecl(), reference, reference->isNonOdrUse());
}

LValue emitVariableByName(Body &body, const clang::VarDecl *variable) {
  const std::optional<LValue> captured = findCapture(body, variable);
  return captured ? *captured : emitVariable(body, variable, variable->getType());
}

llvm::Constant *tryFoldVariable(Body &body, const clang::Expr *expr) {
  const auto *reference = llvm::dyn_cast<clang::DeclRefExpr>(expr->IgnoreParens());
  const auto *variable = reference ? llvm::dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
  if (!variable)
    return nullptr;
  const clang::QualType type = variable->getType();
  if (!type.isConstQualified() || type.isVolatileQualified() || !type->isScalarType() ||
      llvm::isa<clang::ParmVarDecl>(variable) || variable->isWeak())
    return nullptr;
  // C++ says which variables are constants. In C, programs rely on folded static integers.
  if (reference->isNonOdrUse() != clang::NOUR_Constant &&
      (body.unit.language.CPlusPlus || variable->hasLocalStorage() || !type->isIntegerType()))
    return nullptr;
  const clang::APValue *value = knownValueOf(variable);
  return value ? tryConstantScalar(body.unit, *value, type) : nullptr;
}

} // namespace tenon::lower
