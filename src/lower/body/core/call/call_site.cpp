// One call, from the evaluation of its arguments to its result.
#include "lower/body/core/call/call_site.h"

#include "emit/core/call/call_builder.h"
#include "emit/cxx/abi.h"
#include "lower/body/access/destroy.h"
#include "lower/body/access/load_store.h"
#include "lower/body/access/object_size.h"
#include "lower/body/access/objects.h"
#include "lower/body/core/call/call_hints.h"
#include "lower/body/core/call/in_place.h"
#include "lower/body/frame/frame.h"
#include "lower/body/frame/locals.h"
#include "lower/body/recursion.h"
#include "lower/debug/debug.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/functions.h"
#include "lower/symbols/prototype.h"
#include "lower/types/types.h"

#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/Sequence.h"

namespace tenon::lower {
namespace {

struct CallAttributeCache {
  using Callee = llvm::PointerIntPair<const clang::Decl *, 2, AttributeUse>;
  llvm::DenseMap<std::pair<const Prototype *, Callee>, llvm::AttributeList> lists;
};

/// The type in which `argument` passes through `...`. Windows headers may define NULL as a plain
/// 0, which must fill a pointer.
clang::QualType variadicTypeOf(clang::ASTContext &ast, const clang::Expr *argument) {
  const clang::QualType type = argument->getType();
  if (ast.getTargetInfo().getTriple().isOSWindows() && type->isIntegerType() &&
      ast.getTypeSize(type) < ast.getTypeSize(ast.VoidPtrTy) &&
      argument->isNullPointerConstant(ast, clang::Expr::NPC_ValueDependentIsNotNull))
    return ast.getIntPtrType();
  return type.getUnqualifiedType();
}

/// The lvalue that a C aggregate argument only reads, which then needs no temporary.
const clang::Expr *plainlyReadObject(const clang::Expr *argument) {
  const auto *cast = llvm::dyn_cast<clang::ImplicitCastExpr>(argument);
  if (!cast || cast->getCastKind() != clang::CK_LValueToRValue)
    return nullptr;
  const clang::QualType type = cast->getSubExpr()->getType();
  const bool isPlain = type->isRecordType() && !type.isVolatileQualified() &&
                       type.getAddressSpace() == clang::LangAS::Default;
  return isPlain ? cast->getSubExpr() : nullptr;
}

/// The function whose `target` attribute holds for a call: the callee, if the call names it.
clang::GlobalDecl deciderOfRegisters(const Body &body, const clang::Decl *named) {
  const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(named);
  return function ? clang::GlobalDecl(function) : body.decl;
}

/// A pure virtual function that names no processor says no more of its overriders than a pointer.
bool standsForAnyProcessor(const clang::Decl *callee) {
  return callee->getAsFunction()->isPureVirtual() && !callee->hasAttr<clang::TargetAttr>();
}

const Prototype &prototypeOfCall(Body &body, clang::GlobalDecl callee) {
  const Prototype &declared = prototypeOf(body.unit, callee);
  return standsForAnyProcessor(callee.getDecl()) ? forProcessorOf(body.unit, body.decl, declared)
                                                 : declared;
}

} // namespace

struct CallSite::State {
  struct Argument {
    Operand value;
    /// The callee may use the memory as its parameter.
    bool isGiven = false;
    /// For `pass_object_size`.
    llvm::Value *objectSize = nullptr;
  };

  State(Body &body, const Prototype &prototype, clang::SourceLocation location,
        const clang::Decl *decl)
      : body(body), prototype(&prototype), location(location), decl(decl) {}

  bool isPastDeclared(size_t index) const { return index >= prototype->positions.size(); }
  void begin();
  void closeInPlaceCall();
  void putStackUsersFirst(llvm::MutableArrayRef<unsigned> order, unsigned first,
                          llvm::ArrayRef<const clang::Expr *> expressions, bool mayReorder);
  void evaluate(unsigned index, const clang::Expr *argument);
  Argument evaluateAggregate(unsigned position, const clang::Expr *argument);
  void supplyArguments();
  llvm::AttributeList attributes(AttributeUse use);
  Operand finish(llvm::Value *pointer, Slot result);

  Body &body;
  const Prototype *prototype;
  clang::SourceLocation location;
  const clang::Decl *decl;
  clang::GlobalDecl callee;
  llvm::Value *thisPointer = nullptr;
  emit::HiddenArgument hidden;
  llvm::Value *staticChain = nullptr;
  llvm::SmallVector<Argument, 6> arguments;
  llvm::SmallVector<clang::QualType, 4> extraTypes;
  /// They destroy arguments until the callee takes that over.
  llvm::SmallVector<emit::CleanupId, 2> handedOver;
  bool isTail = false;
  std::optional<Prototype> extended;
  std::optional<emit::CallBuilder> builder;
};

/// Fixes the signature, once the types of all the arguments are known.
void CallSite::State::begin() {
  if (builder)
    return;
  checkConvention(body.unit, *prototype, decl, location);
  const bool isUnprototyped = llvm::isa<clang::FunctionNoProtoType>(prototype->type);
  if (isUnprototyped || !extraTypes.empty()) {
    const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl);
    const bool isKnownFixed = function && function->isDefined(function) && !function->isVariadic();
    prototype = &extended.emplace(
        withExtraArguments(body.unit, *prototype, extraTypes, isUnprototyped && !isKnownFixed));
  }
  builder.emplace(body, *prototype->layout);
  if (prototype->layout->plan.buildsInPlace)
    body.get<OpenInPlaceCalls>().calls.push_back(&*builder);
}

void CallSite::State::closeInPlaceCall() {
  if (builder && prototype->layout->plan.buildsInPlace)
    llvm::erase(body.get<OpenInPlaceCalls>().calls, &*builder);
}

/// The argument area is made when the first argument is built in it, and must stay on top.
void CallSite::State::putStackUsersFirst(llvm::MutableArrayRef<unsigned> order, unsigned first,
                                         llvm::ArrayRef<const clang::Expr *> expressions,
                                         bool mayReorder) {
  llvm::SmallVector<unsigned, 8> ranks;
  for (auto [index, argument] : llvm::enumerate(expressions)) {
    const StackUse use = stackUseOf(argument);
    const bool isInPlace = builder->mustBuildInPlace(prototype->positions[first + index]);
    if (isInPlace && use == StackUse::OnSomePaths)
      refuseStackUse(body, argument->getExprLoc());
    ranks.push_back(use == StackUse::None ? 2 : isInPlace ? 1 : 0);
  }
  // Microsoft's own order, from right to left, decides among equals.
  if (mayReorder)
    llvm::sort(order, [&](unsigned left, unsigned right) {
      return std::pair(ranks[left], right) < std::pair(ranks[right], left);
    });
}

CallSite::State::Argument CallSite::State::evaluateAggregate(unsigned position,
                                                             const clang::Expr *argument) {
  if (const clang::Expr *object = plainlyReadObject(argument))
    return {emitLValue(body, object).address};
  const clang::QualType type = argument->getType();
  const Address slot = builder->argumentSlot(position);
  if (builder->mustBuildInPlace(position))
    checkAlignmentInPlace(body, argument);
  emitInto(body, argument, {slot});
  if (type.isDestructedType()) {
    const emit::CleanupId cleanup = body.scopes().push(destroyCleanup(body, slot, type));
    if (type->isRecordType() && type->castAsRecordDecl()->isParamDestroyedInCallee())
      handedOver.push_back(cleanup);
  }
  return {slot, true};
}

void CallSite::State::evaluate(unsigned index, const clang::Expr *argument) {
  const unsigned position = prototype->positions[index];
  const clang::QualType type = prototype->parameters[position];
  if (isAggregate(type)) {
    arguments[index] = evaluateAggregate(position, argument);
    return;
  }
  llvm::Value *value = type->isReferenceType() ? emitLValue(body, argument).address.pointer
                                               : emitScalar(body, argument);
  if (value->getType()->isIntegerTy() && type->isIntegerType())
    value = body.builder.CreateIntCast(value, valueType(body.unit, type),
                                       argument->getType()->isSignedIntegerOrEnumerationType());
  const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl);
  if (function && index < function->getNumParams() &&
      function->getParamDecl(index)->hasAttr<clang::MaybeUndefAttr>())
    value = body.builder.CreateFreeze(value);
  arguments[index].value = value;
  if (!prototype->extrasOf(index).hasPassObjectSize())
    return;
  const auto *size = llvm::cast<clang::FunctionDecl>(decl)
                         ->getParamDecl(index)
                         ->getAttr<clang::PassObjectSizeAttr>();
  arguments[index].objectSize =
      emitObjectSize(body, argument, size->getType(), size->isDynamic(), value);
}

void CallSite::State::supplyArguments() {
  if (prototype->hasThis)
    builder->setArgument(0, thisPointer);
  llvm::Value *hiddenValue = hidden.valueFor(prototype->entry.additions.hidden);
  if (prototype->hiddenPosition)
    builder->setArgument(*prototype->hiddenPosition, hiddenValue);
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    const unsigned position = prototype->positions[index];
    if (argument.isGiven)
      builder->giveArgument(position, argument.value.memory);
    else
      builder->setArgument(position, argument.value);
    if (prototype->extrasOf(index).hasPassObjectSize())
      builder->setArgument(position + 1, argument.objectSize ? argument.objectSize
                                                             : body.module.sizeConstant(-1));
  }
}

llvm::AttributeList CallSite::State::attributes(AttributeUse use) {
  if (extended)
    return attributesOfCallee(body.unit, *prototype, decl, use);
  auto [entry, isNew] =
      body.unit.get<CallAttributeCache>().lists.try_emplace({prototype, {decl, use}});
  if (isNew)
    entry->second = attributesOfCallee(body.unit, *prototype, decl, use);
  return entry->second;
}

Operand CallSite::State::finish(llvm::Value *pointer, Slot result) {
  begin();
  closeInPlaceCall();
  supplyArguments();
  const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl);
  const bool isDirect = llvm::isa<llvm::Constant>(pointer);
  if (function && (isDirect || !standsForAnyProcessor(function)))
    checkTargetFeatures(body, function, *prototype, location);
  if (location.isValid())
    setLocation(body, location);
  for (const emit::CleanupId cleanup : llvm::reverse(handedOver))
    body.scopes().dismiss(cleanup);
  if (isTail && body.scopes().hasExitCleanups(exitOf(body).outermost()))
    body.unit.unsupported(location, "a tail call that skips cleanups");
  if (isTail && prototype->layout->plan.buildsInPlace)
    body.unit.unsupported(location, "a tail call with an argument that is built in place");
  if (isTail && prototype->layout->errorArgument) {
    body.unit.unsupported(location, "a tail call with a 'swift_error_result'");
    isTail = false;
  }

  // A callee may write all of its result, tail padding included, and not as a volatile.
  // The one byte of an empty class may always belong to another object.
  const clang::CXXRecordDecl *record = prototype->result->getAsCXXRecordDecl();
  const bool mayOverlap = result.mayOverlap || (record && record->isEmpty());
  const bool needsCopy = (mayOverlap || result.isVolatile) && isAggregate(prototype->result) &&
                         prototype->result.isTriviallyCopyableType(body.ast);
  emit::CallBuilder::Options options;
  if (isAggregate(prototype->result) && !needsCopy)
    options.result = result.address;
  options.attributes = attributes(isDirect ? AttributeUse::Call : AttributeUse::VirtualCall);
  options.mayThrow = !options.attributes.hasFnAttr(llvm::Attribute::NoUnwind);
  options.isTail = isTail;
  options.staticChain = staticChain;
  const Operand value = builder->finish(pointer, options);
  if (isTail)
    return {};

  addCallHints(body, *builder->instruction(), *prototype, decl, location);
  if (options.attributes.hasFnAttr(llvm::Attribute::NoReturn))
    body.endBlock();
  if (!needsCopy || !result.address)
    return value;
  copyObject(body, result, value.memory, prototype->result);
  return result.address;
}

CallSite::CallSite(Body &body, clang::GlobalDecl callee, clang::SourceLocation location)
    : state_(std::make_unique<State>(body, prototypeOfCall(body, callee), location,
                                     callee.getDecl())) {
  state_->callee = callee;
}

CallSite::CallSite(Body &body, const clang::FunctionType *type,
                   const clang::CXXRecordDecl *methodOf, clang::SourceLocation location,
                   const clang::Decl *pointerDecl)
    : state_(std::make_unique<State>(
          body,
          forProcessorOf(
              body.unit, deciderOfRegisters(body, pointerDecl),
              prototypeOf(body.unit, type, methodOf ? ImplicitObject::This : ImplicitObject::None)),
          location, pointerDecl)) {}

CallSite::~CallSite() {
  state_->closeInPlaceCall();
}

void CallSite::setThis(llvm::Value *pointer) {
  state_->thisPointer = pointer;
}

void CallSite::setHidden(emit::HiddenArgument hidden) {
  state_->hidden = hidden;
}

void CallSite::setCompleteObject(llvm::Value *object) {
  Body &body = state_->body;
  const auto *constructor = llvm::cast<clang::CXXConstructorDecl>(state_->decl);
  setThis(object);
  setHidden(emit::planCallForCompleteObject(body, importRecord(body.unit, constructor->getParent()),
                                            abi::Structor::Kind::Constructor)
                .hidden);
}

void CallSite::addOperand(Operand value, clang::QualType type) {
  if (state_->isPastDeclared(state_->arguments.size()))
    state_->extraTypes.push_back(type);
  state_->arguments.push_back({value});
}

void CallSite::evaluateArguments(llvm::ArrayRef<const clang::Expr *> arguments, Order order) {
  State &state = *state_;
  const size_t first = state.arguments.size();
  for (auto [index, argument] : llvm::enumerate(arguments))
    if (state.isPastDeclared(first + index))
      state.extraTypes.push_back(variadicTypeOf(state.body.ast, argument));
  state.arguments.resize(first + arguments.size());
  state.begin();

  const bool isReversed =
      order == Order::RightToLeft ||
      (order == Order::Default &&
       emit::cxxAbiOf(state.body.module).rules.argumentOrder == emit::ArgumentOrder::RightToLeft);
  auto indices = llvm::to_vector<8>(llvm::seq<unsigned>(arguments.size()));
  if (isReversed)
    std::ranges::reverse(indices);
  if (state.prototype->layout->plan.buildsInPlace)
    state.putStackUsersFirst(indices, first, arguments, order == Order::Default);
  for (const unsigned index : indices)
    state.evaluate(first + index, arguments[index]);
}

void CallSite::forwardParameters(unsigned first) {
  State &state = *state_;
  Body &body = state.body;
  const Frame &frame = body.current<Frame>();
  for (const clang::ParmVarDecl *parameter : body.functionDecl()->parameters().drop_front(first)) {
    if (state.isPastDeclared(state.arguments.size()))
      break;
    const clang::QualType type = parameter->getType();
    const Address address = addressOfLocal(body, parameter);
    if (isAggregate(type))
      state.arguments.push_back({address, true});
    else if (type->isReferenceType())
      state.arguments.push_back({address.load(body.builder, valueType(body.unit, type))});
    else
      state.arguments.push_back({load(body, {address, type})});
    if (const auto found = frame.destructions.find(parameter); found != frame.destructions.end())
      state.handedOver.push_back(found->second);
  }
}

Operand CallSite::argument(unsigned index) const {
  return state_->arguments[index].value;
}

bool CallSite::handsOverArguments() const {
  return !state_->handedOver.empty();
}

Operand CallSite::finish(Slot result) {
  return state_->finish(addressOfFunction(state_->body.unit, state_->callee), result);
}

Operand CallSite::finishThrough(llvm::Value *pointer, Slot result) {
  return state_->finish(pointer, result);
}

void CallSite::setStaticChain(llvm::Value *pointer) {
  state_->staticChain = pointer;
}

void CallSite::requireTailCall() {
  state_->isTail = true;
}

llvm::CallBase *CallSite::instruction() const {
  return state_->builder->instruction();
}

} // namespace tenon::lower
