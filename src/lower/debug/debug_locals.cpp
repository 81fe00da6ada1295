// Describes local variables, parameters, captures and labels.
#include "lower/constant/variables.h"
#include "lower/debug/btf_tags.h"
#include "lower/debug/debug.h"
#include "lower/debug/debug_body.h"
#include "lower/debug/debug_unit.h"
#include "lower/debug/entities.h"
#include "lower/debug/liveness.h"
#include "lower/debug/named_parts.h"
#include "lower/types/types.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace tenon::lower {
namespace {

/// Where a variable is: a stack slot or another address, and the way from there.
struct DebugPlace {
  llvm::Value *base;
  DebugPath path = {};

  DebugPlace then(const DebugPath &more) const { return {base, path.then(more.steps)}; }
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
    return {address};
  // A result's address must be there too after a jump past the variable that lives in it.
  const llvm::IRBuilderBase::InsertPointGuard guard(body.builder);
  if (llvm::isa<llvm::Argument, llvm::Constant>(address))
    body.builder.SetInsertPoint(body.entryPoint());
  return {spillForDebugger(body, address), DebugPath().dereferenced()};
}

/// A `__block` variable lies in a cell, whose second word points to the copy that is in use.
DebugPlace debugPlaceOfShared(Body &body, llvm::Value *address) {
  const llvm::DataLayout &layout = body.module.ir.getDataLayout();
  llvm::APInt offset(layout.getIndexTypeSizeInBits(address->getType()), 0);
  llvm::Value *cell =
      address->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
  return debugPlaceAt(body, cell)
      .then(DebugPath()
                .offsetBy(layout.getPointerSize())
                .dereferenced()
                .offsetBy(offset.getZExtValue()));
}

struct DebugVariable {
  llvm::StringRef name;
  llvm::DIType *type;
  clang::SourceLocation location = {};
  llvm::DINode::DIFlags flags = llvm::DINode::FlagZero;
  /// From 1, or 0 if it is no parameter.
  unsigned argumentNumber = 0;
  uint32_t alignment = 0;
  /// LLVM can describe them only for a parameter.
  llvm::DINodeArray tags = nullptr;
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

void placeDebugVariable(Body &body, llvm::DILocalVariable *variable, const DebugPlace &place) {
  DebugUnit &debug = body.get<DebugBody>().debug;
  if (const std::optional<llvm::InsertPosition> at = declarationPoint(body, place.base))
    debug.builder.insertDeclare(
        place.base, variable, debug.builder.createExpression(place.path.steps),
        debug.locationIn(variable->getScope(), variable->getLine(), 0), *at);
  keepInCoroutineFrame(body, place.base);
}

llvm::DILocalVariable *makeDebugVariable(DebugBody &described, const DebugVariable &variable) {
  DebugUnit &debug = described.debug;
  llvm::DILocalScope *scope = described.declarationScope();
  const SourcePosition position = debug.positionOf(variable.location);
  const bool isParameter = variable.argumentNumber != 0;
  if (!debug.sharesLocalNodes())
    return llvm::DILocalVariable::getDistinct(
        scope->getContext(), scope, variable.name, position.file, position.line, variable.type,
        variable.argumentNumber, variable.flags, isParameter ? 0 : variable.alignment,
        isParameter ? variable.tags : nullptr);
  const bool outlivesOptimizer = debug.unit.isOptimizing();
  return isParameter
             ? debug.builder.createParameterVariable(
                   scope, variable.name, variable.argumentNumber, position.file, position.line,
                   variable.type, outlivesOptimizer, variable.flags, variable.tags)
             : debug.builder.createAutoVariable(scope, variable.name, position.file, position.line,
                                                variable.type, outlivesOptimizer, variable.flags,
                                                variable.alignment);
}

llvm::DILocalVariable *declareDebugVariable(Body &body, const DebugVariable &variable,
                                            const DebugPlace &place) {
  llvm::DILocalVariable *node = makeDebugVariable(body.get<DebugBody>(), variable);
  placeDebugVariable(body, node, place);
  return node;
}

bool onlyReads(const clang::Stmt *code, const clang::ValueDecl *variable) {
  const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(code);
  if (cast && cast->getCastKind() == clang::CK_LValueToRValue &&
      llvm::isa<clang::DeclRefExpr>(cast->getSubExpr()->IgnoreParens()))
    return true;
  if (const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(code))
    return name->getDecl() != variable;
  return llvm::all_of(code->children(), [&](const clang::Stmt *child) {
    return !child || onlyReads(child, variable);
  });
}

/// LLVM lets a parameter's type refer only to the parameters before it. So its bound is known where
/// that is such a parameter, which keeps its value.
llvm::Metadata *describeParameterBound(Body &body, const clang::VariableArrayType *array) {
  const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(array->getSizeExpr()->IgnoreParenCasts());
  if (!name || !onlyReads(body.functionDecl()->getBody(), name->getDecl()))
    return nullptr;
  return body.get<DebugBody>().parameters.lookup(name->getDecl());
}

/// A bound is a hidden variable, which the type refers to.
llvm::DILocalVariable *declareDebugBound(Body &body, const DebugPlace &place) {
  DebugBody &described = body.get<DebugBody>();
  const std::string name = "__vla_expr" + llvm::utostr(described.boundCount++);
  return declareDebugVariable(
      body,
      {name, debugType(described.debug, body.ast.getSizeType()), {}, llvm::DINode::FlagArtificial},
      place);
}

/// Describing a variable must not evaluate anything, so a bound that has no value yet is unknown.
llvm::Metadata *describeLocalBound(Body &body, const clang::VariableArrayType *array,
                                   BoundFinder findBound) {
  llvm::Value *bound = findBound(body, array->getSizeExpr());
  return bound ? declareDebugBound(body, {spillForDebugger(body, bound)}) : nullptr;
}

llvm::DIType *debugTypeOfLocal(Body &body, DebugUnit &debug, const clang::VarDecl *variable,
                               BoundFinder findBound) {
  const clang::QualType type = variable->getType();
  if (!type->isVariablyModifiedType())
    return debugType(debug, type);
  return debugVariableType(debug, type, [&](const clang::VariableArrayType *array) {
    if (!array->getSizeExpr())
      return static_cast<llvm::Metadata *>(nullptr);
    return llvm::isa<clang::ParmVarDecl>(variable) ? describeParameterBound(body, array)
                                                   : describeLocalBound(body, array, findBound);
  });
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

/// The class of the lambda that `body` belongs to, if its captures are to be variables. A debugger
/// that reads CodeView finds them in the closure.
const clang::CXXRecordDecl *closureWithVariables(Body &body) {
  const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(body.functionDecl());
  return method && clang::isLambdaCallOperator(method) && !body.unit.options.EmitCodeView
             ? method->getParent()
             : nullptr;
}

void describeCaptures(Body &body, const clang::CXXRecordDecl *closure, const DebugPlace &object) {
  DebugBody &described = body.get<DebugBody>();
  llvm::SmallDenseMap<const clang::Expr *, llvm::Metadata *> bounds;
  const auto boundOf = [&](const auto *array) { return bounds.lookup(array->getSizeExpr()); };
  for (auto [capture, field] : llvm::zip(closure->captures(), closure->fields())) {
    DebugPath path = DebugPath().offsetBy(bitOffsetOf(body.unit, field) / 8);
    if (capture.capturesVLAType()) {
      bounds[field->getCapturedVLAType()->getSizeExpr()] =
          declareDebugBound(body, object.then(path));
      continue;
    }
    clang::QualType type = field->getType();
    if (capture.getCaptureKind() == clang::LCK_StarThis) {
      type = body.ast.getPointerType(type);
      path = path.then({llvm::dwarf::DW_OP_stack_value});
    }
    // gdb resolves the bounds of an array, but not those behind a reference.
    if (type->isReferenceType() && type->isVariablyModifiedType()) {
      type = type.getNonReferenceType();
      path = path.dereferenced();
    }
    const bool isThis = capture.capturesThis();
    llvm::DILocalVariable *node = declareDebugVariable(
        body,
        {isThis ? "this" : capture.getCapturedVar()->getName(),
         debugVariableType(described.debug, type, boundOf), closure->getLocation(),
         isThis ? llvm::DINode::FlagArtificial : llvm::DINode::FlagZero},
        object.then(path));
    described.captures.emplace_back(node, path);
  }
}

/// The closure that `slot` points to. The optimiser follows no way that goes through a slot.
DebugPlace debugPlaceOfClosure(Body &body, llvm::Value *slot) {
  return body.unit.isOptimizing() ? DebugPlace{body.thisPointer}
                                  : DebugPlace{slot, DebugPath().dereferenced()};
}

/// A lambda's explicit object parameter leads to its captures, unless it is of a derived class.
void describeExplicitClosure(Body &body, const clang::VarDecl *parameter, const DebugPlace &place) {
  const clang::CXXRecordDecl *closure = closureWithVariables(body);
  const clang::QualType type = parameter->getType();
  if (closure && type.getNonReferenceType()->getAsCXXRecordDecl() == closure)
    describeCaptures(body, closure,
                     type->isReferenceType() ? place.then(DebugPath().dereferenced()) : place);
}

/// The slot that holds `this` was filled before the coroutine had a frame, so it needs another.
void placeObjectInFrame(Body &body, DebugBody &described) {
  llvm::Value *slot = spillForDebugger(body, body.thisPointer);
  placeDebugVariable(body, described.objectParameter, {slot});
  for (const auto &[capture, path] : described.captures)
    placeDebugVariable(body, capture, debugPlaceOfClosure(body, slot).then(path));
}

/// Null unless `variable` is a coroutine's copy of a parameter.
const clang::ParmVarDecl *parameterCopiedTo(const Body &body, const clang::VarDecl *variable) {
  for (auto [parameter, move] :
       llvm::zip(body.functionDecl()->parameters(), coroutineOf(body)->getParamMoves()))
    if (llvm::cast<clang::DeclStmt>(move)->getSingleDecl() == variable)
      return parameter;
  return nullptr;
}

/// Describes what a coroutine keeps in its frame in place of its parameters, and returns whether
/// `variable` needs no more than that. Until the first suspension a debugger goes on showing the
/// original, so a copy that may differ from it is also a local, which hides it.
bool describeInFrame(Body &body, const clang::VarDecl *variable, const DebugPlace &place) {
  DebugBody &described = body.get<DebugBody>();
  if (variable == coroutineOf(body)->getPromiseDecl() && described.objectParameter)
    placeObjectInFrame(body, described);
  const clang::ParmVarDecl *parameter = parameterCopiedTo(body, variable);
  llvm::DILocalVariable *original = parameter ? described.parameters.lookup(parameter) : nullptr;
  if (!original)
    return false;
  placeDebugVariable(body, original, place);
  return parameter->getType()->isReferenceType() ||
         (parameter->getType()->isScalarType() &&
          onlyReads(coroutineOf(body)->getBody(), parameter));
}

} // namespace

void describeLocal(Body &body, const clang::VarDecl *variable, Address address,
                   BoundFinder findBound) {
  extendLiveness(body, variable, address);
  DebugBody *described = fullDebugBodyOf(body);
  if (!described || variable->hasAttr<clang::NoDebugAttr>())
    return;
  DebugUnit &debug = described->debug;
  const DebugPlace place = variable->isEscapingByref() ? debugPlaceOfShared(body, address.pointer)
                                                       : debugPlaceAt(body, address.pointer);
  if (described->isSettingUpCoroutine && describeInFrame(body, variable, place))
    return;
  for (const auto &[part, path] : namedPartsOf(body.unit, variable)) {
    described->introduce(part);
    declareDebugVariable(body,
                         {part->getName(), debugType(debug, part->getType()), part->getLocation()},
                         place.then(path));
  }
  const unsigned number = argumentNumberOf(body, variable);
  if (!variable->getIdentifier() && number == 0)
    return;
  described->introduce(variable);
  llvm::DILocalVariable *node = declareDebugVariable(
      body,
      {variable->getName(), debugTypeOfLocal(body, debug, variable, findBound),
       variable->getLocation(),
       variable->isImplicit() ? llvm::DINode::FlagArtificial : llvm::DINode::FlagZero, number,
       explicitAlignmentOf(variable), btfTagsOf(debug, variable)},
      place);
  if (number == 0)
    return;
  described->parameters[variable] = node;
  if (llvm::cast<clang::ParmVarDecl>(variable)->isExplicitObjectParameter())
    describeExplicitClosure(body, variable, place);
}

void describeThis(Body &body, llvm::Value *incoming) {
  extendLivenessOfThis(body);
  DebugBody *described = fullDebugBodyOf(body);
  if (!described)
    return;
  const auto *method = llvm::cast<clang::CXXMethodDecl>(body.functionDecl());
  const clang::CXXRecordDecl *closure = closureWithVariables(body);
  // In a lambda that captures `this`, the name means what it means in the source.
  const bool capturesThis =
      closure && llvm::any_of(closure->captures(), [](auto &each) { return each.capturesThis(); });
  // A debugger that reads CodeView applies the method's adjustment of `this` itself.
  llvm::Value *slot =
      spillForDebugger(body, described->debug.isCodeView() ? incoming : body.thisPointer);
  described->objectParameter = declareDebugVariable(
      body,
      {capturesThis ? "__closure" : "this", debugType(described->debug, method->getThisType()),
       method->getLocation(), llvm::DINode::FlagArtificial | llvm::DINode::FlagObjectPointer, 1},
      {slot});
  if (closure)
    describeCaptures(body, closure, debugPlaceOfClosure(body, slot));
}

void describeCapturedThis(Body &body, const clang::Decl *region) {
  DebugBody *described = fullDebugBodyOf(body);
  const auto *method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(region->getNonClosureContext());
  if (described && method && body.thisPointer)
    declareDebugVariable(body,
                         {"this", debugType(described->debug, method->getThisType()),
                          region->getLocation(), llvm::DINode::FlagArtificial},
                         {spillForDebugger(body, body.thisPointer)});
}

void describeStaticLocal(Body &body, const clang::VarDecl *variable) {
  DebugBody *described = fullDebugBodyOf(body);
  if (!described || !described->debug.blockStatics.contains(variable))
    return;
  described->introduce(variable);
  declareDebugVariable(body,
                       {variable->getName(), debugType(described->debug, variable->getType()),
                        variable->getLocation()},
                       debugPlaceAt(body, addressOfVariable(body.unit, variable)));
}

void describeLabel(Body &body, const clang::LabelDecl *label) {
  DebugBody *described = fullDebugBodyOf(body);
  if (!described)
    return;
  llvm::DIBuilder &builder = described->debug.builder;
  const SourcePosition position = described->debug.positionOf(label->getLocation());
  llvm::DILabel *node = builder.createLabel(
      described->subprogram(), label->getName(), position.file, position.line, position.column,
      /*IsArtificial=*/false, std::nullopt, body.unit.isOptimizing());
  builder.insertLabel(node, described->locationAt(position), body.builder.GetInsertBlock()->end());
}

} // namespace tenon::lower
