// Describes variables, parameters and labels.
#include "lower/debug/debug.h"
#include "lower/debug/debug_body.h"
#include "lower/debug/entities.h"
#include "lower/decl/locals.h"
#include "lower/import/types.h"

#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace tenon::lower {
namespace {

/// Where a variable is: a stack slot or an argument, and the DWARF operations that lead from it.
struct DebugPlace {
  llvm::Value *base;
  llvm::SmallVector<uint64_t, 4> steps;

  DebugPlace offsetBy(uint64_t bytes) const {
    DebugPlace place = *this;
    if (bytes != 0)
      place.steps.append({llvm::dwarf::DW_OP_plus_uconst, bytes});
    return place;
  }
};

llvm::Value *spillForDebugger(Body &body, llvm::Value *value) {
  const Address slot = body.allocate(value->getType());
  slot.store(body.builder, value);
  return slot.pointer;
}

bool isFixedSlot(const llvm::Value *address) {
  const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(address);
  return slot && slot->isStaticAlloca();
}

/// An address that is only in a register would be lost as soon as that is reused.
DebugPlace debugPlaceAt(Body &body, llvm::Value *address) {
  const auto *argument = llvm::dyn_cast<llvm::Argument>(address);
  if (body.unit.isOptimizing() || isFixedSlot(address) || (argument && argument->hasByValAttr()))
    return {address, {}};
  return {spillForDebugger(body, address), {llvm::dwarf::DW_OP_deref}};
}

struct DebugVariable {
  llvm::StringRef name;
  llvm::DIType *type;
  clang::SourceLocation location = {};
  llvm::DINode::DIFlags flags = llvm::DINode::FlagZero;
  /// From 1, or 0 if it is no parameter.
  unsigned argumentNumber = 0;
  uint32_t alignment = 0;
};

/// Control may jump over a declaration, whose block is then deleted. So a variable at an address
/// that is known on entry is declared there. No jump may pass the declaration of any other.
std::optional<llvm::InsertPosition> declarationPoint(Body &body, const llvm::Value *base) {
  if (llvm::isa<llvm::Argument>(base) || isFixedSlot(base))
    return body.entryPoint()->getIterator();
  if (!body.isReachable())
    return std::nullopt;
  return body.builder.GetInsertBlock()->end();
}

llvm::DILocalVariable *declareDebugVariable(Body &body, const DebugVariable &variable,
                                            const DebugPlace &place) {
  DebugBody &described = body.get<DebugBody>();
  llvm::DIBuilder &builder = described.debug.builder;
  llvm::DILocalScope *scope = described.declarationScope();
  const SourcePosition position = described.debug.positionOf(variable.location);
  const bool outlivesOptimizer = body.unit.isOptimizing();
  llvm::DILocalVariable *node =
      variable.argumentNumber != 0
          ? builder.createParameterVariable(scope, variable.name, variable.argumentNumber,
                                            position.file, position.line, variable.type,
                                            outlivesOptimizer, variable.flags)
          : builder.createAutoVariable(scope, variable.name, position.file, position.line,
                                       variable.type, outlivesOptimizer, variable.flags,
                                       variable.alignment);
  if (const std::optional<llvm::InsertPosition> at = declarationPoint(body, place.base))
    builder.insertDeclare(place.base, node, builder.createExpression(place.steps),
                          described.locationAt(position), *at);
  return node;
}

/// Each bound of a variable-length array gets a hidden variable, which the type refers to.
llvm::DIType *debugTypeOfLocal(Body &body, DebugUnit &debug, clang::QualType type) {
  if (!type->isArrayType() || type->isConstantSizeType())
    return debugType(debug, type);
  return debugArrayType(debug, type, [&](const clang::VariableArrayType *array) {
    const std::string name = "__vla_expr" + llvm::utostr(body.get<DebugBody>().boundCount++);
    return declareDebugVariable(
        body, {name, debugType(debug, body.ast.getSizeType()), {}, llvm::DINode::FlagArtificial},
        {spillForDebugger(body, emitArrayBound(body, array)), {}});
  });
}

/// Where a structured binding lies in the object that was decomposed, if it is whole bytes of it.
std::optional<uint64_t> offsetOfBinding(Unit &unit, const clang::BindingDecl *binding) {
  const clang::Expr *part = binding->getBinding();
  if (const auto *element = llvm::dyn_cast_or_null<clang::ArraySubscriptExpr>(part))
    return element->getIdx()->EvaluateKnownConstInt(unit.ast).getZExtValue() *
           sizeOf(unit, element->getType());
  const auto *member = llvm::dyn_cast_or_null<clang::MemberExpr>(part);
  const auto *field = member ? llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl()) : nullptr;
  if (!field || field->isBitField() || field->getType()->isReferenceType() ||
      !llvm::isa<clang::DeclRefExpr>(member->getBase()))
    return std::nullopt;
  return bitOffsetOf(unit, field) / 8;
}

void describeBindings(Body &body, DebugUnit &debug, const clang::DecompositionDecl *whole,
                      DebugPlace place) {
  if (whole->getType()->isReferenceType())
    place.steps.push_back(llvm::dwarf::DW_OP_deref);
  for (const clang::BindingDecl *binding : whole->flat_bindings())
    if (const std::optional<uint64_t> offset = offsetOfBinding(body.unit, binding))
      declareDebugVariable(
          body, {binding->getName(), debugType(debug, binding->getType()), binding->getLocation()},
          place.offsetBy(*offset));
}

/// The named members of an anonymous union, which are variables in their own right.
llvm::SmallVector<const clang::FieldDecl *>
membersOfAnonymousUnion(const clang::VarDecl *variable) {
  llvm::SmallVector<const clang::FieldDecl *> members;
  const clang::RecordDecl *record = variable->getType()->getAsRecordDecl();
  if (record && record->isAnonymousStructOrUnion())
    for (const clang::FieldDecl *field : record->fields())
      if (field->getIdentifier() && !field->isBitField())
        members.push_back(field);
  return members;
}

unsigned argumentNumberOf(const Body &body, const clang::VarDecl *variable) {
  const auto *parameter = llvm::dyn_cast<clang::ParmVarDecl>(variable);
  const clang::FunctionDecl *function = body.functionDecl();
  if (!parameter || !function)
    return 0;
  const unsigned index = parameter->getFunctionScopeIndex();
  if (index >= function->getNumParams() || function->getParamDecl(index) != parameter)
    return 0;
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
  return index + (method && method->isImplicitObjectMemberFunction() ? 2 : 1);
}

} // namespace

void describeLocal(Body &body, const clang::VarDecl *variable, Address address) {
  DebugBody *described = fullDebugBodyOf(body);
  if (!described || variable->hasAttr<clang::NoDebugAttr>())
    return;
  DebugUnit &debug = described->debug;
  const DebugPlace place = debugPlaceAt(body, address.pointer);
  if (const auto *whole = llvm::dyn_cast<clang::DecompositionDecl>(variable))
    return describeBindings(body, debug, whole, place);
  for (const clang::FieldDecl *member : membersOfAnonymousUnion(variable))
    declareDebugVariable(
        body, {member->getName(), debugType(debug, member->getType()), member->getLocation()},
        place);
  declareDebugVariable(
      body,
      {variable->getName(), debugTypeOfLocal(body, debug, variable->getType()),
       variable->getLocation(),
       variable->isImplicit() ? llvm::DINode::FlagArtificial : llvm::DINode::FlagZero,
       argumentNumberOf(body, variable), explicitAlignmentOf(variable)},
      place);
}

void describeThis(Body &body, llvm::Value *incoming) {
  DebugBody *described = fullDebugBodyOf(body);
  if (!described)
    return;
  // A debugger that reads CodeView applies the method's adjustment of `this` itself.
  llvm::Value *shown = described->debug.isCodeView() ? incoming : body.thisPointer;
  const clang::QualType type = llvm::cast<clang::CXXMethodDecl>(body.functionDecl())->getThisType();
  declareDebugVariable(body,
                       {"this", debugType(described->debug, type),
                        body.functionDecl()->getLocation(),
                        llvm::DINode::FlagArtificial | llvm::DINode::FlagObjectPointer, 1},
                       {spillForDebugger(body, shown), {}});
}

void describeLabel(Body &body, const clang::LabelDecl *label) {
  DebugBody *described = fullDebugBodyOf(body);
  if (!described)
    return;
  llvm::DIBuilder &builder = described->debug.builder;
  const SourcePosition position = described->debug.positionOf(label->getLocation());
  llvm::DILabel *node =
      builder.createLabel(described->subprogram(), label->getName(), position.file, position.line,
                          position.column, false, std::nullopt, body.unit.isOptimizing());
  builder.insertLabel(node, described->locationAt(position), body.builder.GetInsertBlock()->end());
}

void describeGlobal(Unit &unit, const clang::VarDecl *variable, llvm::GlobalVariable &global) {
  DebugUnit *debug = fullDebugUnitOf(unit);
  if (!debug || variable->hasAttr<clang::NoDebugAttr>())
    return;
  const SourcePosition position = debug->positionOf(variable->getLocation());
  llvm::DIDerivedType *member =
      variable->isStaticDataMember() ? debugStaticMember(*debug, variable) : nullptr;
  llvm::DIScope *scope = member ? nullptr : debugScopeOf(*debug, variable);
  const auto add = [&](llvm::StringRef name, clang::QualType type) {
    const llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(global.getName());
    global.addDebugInfo(debug->builder.createGlobalVariableExpression(
        scope ? scope : debug->compileUnit, name,
        symbol == name || variable->isStaticLocal() ? "" : symbol, position.file, position.line,
        debugType(*debug, type), global.hasLocalLinkage(), true, nullptr, member,
        debugTemplateArguments(*debug, variable), explicitAlignmentOf(variable)));
  };
  for (const clang::FieldDecl *field : membersOfAnonymousUnion(variable))
    add(field->getName(), field->getType());
  if (!variable->getIdentifier())
    return;
  // A tentative definition of an array of unknown bound has one element.
  clang::QualType type = variable->getType();
  if (const auto *open = unit.ast.getAsIncompleteArrayType(type))
    type = unit.ast.getConstantArrayType(open->getElementType(), llvm::APInt(32, 1), nullptr,
                                         clang::ArraySizeModifier::Normal, 0);
  add(debug->nameOf(variable), type);
}

} // namespace tenon::lower
