// Receives a function's arguments.
#include "lower/body/core/function/prologue.h"

#include "emit/core/call/callee.h"
#include "lower/body/access/array_bounds.h"
#include "lower/body/access/load_store.h"
#include "lower/body/access/object_size.h"
#include "lower/body/core/expr/conversions.h"
#include "lower/body/frame/frame.h"
#include "lower/body/frame/locals.h"
#include "lower/constant/annotations.h"
#include "lower/debug/debug.h"
#include "lower/symbols/attributes.h"
#include "lower/symbols/prototype.h"
#include "lower/types/types.h"

namespace tenon::lower {
namespace {

Address bindParameter(Body &body, const Prototype &prototype, const clang::ParmVarDecl *parameter,
                      unsigned position) {
  const clang::QualType type = parameter->getType();
  const llvm::Align alignment = type->isReferenceType() || parameter->hasAttrs()
                                    ? body.ast.getDeclAlign(parameter).getAsAlign()
                                    : alignOf(body.unit, type);
  const llvm::StringRef name = parameter->getIdentifier() ? parameter->getName() : "";
  const Operand value = emit::receiveParameter(body, *prototype.layout, position, alignment, name);
  if (!value.scalar)
    return value.memory;

  llvm::Value *scalar = value.scalar;
  // A definition without a prototype receives its arguments promoted.
  if (parameter->isKNRPromoted())
    scalar = convertScalar(body, scalar, prototype.parameters[position], type);
  const Address slot = body.allocate(memoryType(body.unit, type), alignment, name);
  if (type->isAtomicType())
    storeInitial(body, scalar, {slot, type});
  else
    slot.store(body.builder, toMemoryForm(body.unit, body.builder, scalar, type),
               type.isVolatileQualified());
  return slot;
}

void takeOverParameters(Body &body, const Prototype &prototype,
                        llvm::ArrayRef<clang::ParmVarDecl *> parameters) {
  llvm::SmallVector<const clang::ParmVarDecl *, 2> records;
  llvm::SmallVector<emit::ParameterObject, 2> objects;
  for (auto [parameter, position] : llvm::zip(parameters, prototype.positions)) {
    const abi::Type *type = prototype.layout->signature.parameters[position];
    if (!type->is(abi::TypeKind::Record))
      continue;
    records.push_back(parameter);
    objects.push_back({addressOfLocal(body, parameter), type});
  }
  if (objects.empty())
    return;
  emit::takeOverParameters(body, objects);
  for (auto [parameter, object] : llvm::zip_equal(records, objects))
    if (object.destruction)
      body.current<Frame>().destructions[parameter] = *object.destruction;
}

llvm::Value *receiveScalar(Body &body, unsigned position) {
  return emit::receiveParameter(body, exitOf(body).layout(), position).scalar;
}

} // namespace

void emitPrologue(Body &body) {
  const clang::FunctionDecl *function = body.functionDecl();
  Frame &frame = body.current<Frame>();
  const Prototype &prototype = frame.prototype;
  checkConvention(body.unit, prototype, function, function->getLocation());
  checkDefinable(body.unit, prototype, function->getLocation());
  if (function->hasAttr<clang::ArmLocallyStreamingAttr>() || function->hasAttr<clang::ArmNewAttr>())
    body.unit.unsupported(function->getLocation(),
                          "a function that uses SME's streaming mode or state");
  if (function->hasAttr<clang::NakedAttr>())
    return;
  if (body.unit.isOptimizing())
    addParameterPromises(body, prototype);

  // Debuggers stop at the first instruction that has a line, when the parameters are in place.
  const llvm::DebugLoc location = body.builder.getCurrentDebugLocation();
  body.builder.SetCurrentDebugLocation({});
  if (prototype.hasThis) {
    const emit::ReceivedObject received =
        emit::receiveObject(body, *prototype.layout, prototype.entry);
    body.thisPointer = received.pointer;
    frame.hidden = received.hidden;
    exitOf(body).setResult(received.result);
    describeThis(body, receiveScalar(body, 0));
  }
  const auto parameters = function->parameters().take_front(prototype.positions.size());
  for (auto [parameter, position] : llvm::zip(parameters, prototype.positions)) {
    const Address address = bindParameter(body, prototype, parameter, position);
    body.get<Locals>().addresses[parameter] = address;
    describeLocal(body, parameter, address, findArrayBound);
    if (parameter->hasAttrs())
      annotateLocal(body.unit, body.builder, parameter, address.pointer);
    if (parameter->hasAttr<clang::PassObjectSizeAttr>())
      body.get<PassedObjectSizes>().sizes[parameter] = receiveScalar(body, position + 1);
  }
  body.builder.SetCurrentDebugLocation(location);

  takeOverParameters(body, prototype, parameters);
}

} // namespace tenon::lower
