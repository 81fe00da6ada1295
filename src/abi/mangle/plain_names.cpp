// What the two manglers have in common.
#include "abi/mangle/plain_names.h"

#include "abi/callconv/call_plan.h"
#include "abi/source/entry_points.h"
#include "abi/source/types.h"

namespace tenon::abi {

bool hasPlainSymbol(const Function &function) {
  const Name &name = *function.name;
  if (function.isExternC || name.scope || name.pattern)
    return function.isExternC;
  bool isWindows = function.context->model.target().system == System::Windows;
  return name.identifier == "main" ||
         (isWindows && (name.identifier == "wmain" || name.identifier == "WinMain" ||
                        name.identifier == "wWinMain" || name.identifier == "DllMain"));
}

bool hasSizeSuffix(const Function &function) {
  const Convention convention = function.type->traits.convention;
  return function.context->model.target().system == System::Windows &&
         (convention == Convention::StdCall || convention == Convention::FastCall ||
          convention == Convention::VectorCall);
}

std::string_view prefixOfName(const Function &function) {
  if (function.type->traits.convention != Convention::RegCall)
    return {};
  return function.context->model.target().hasRegCall4 ? "__regcall4__" : "__regcall3__";
}

std::string suffixOnLinux(const Function &function, Variant variant) {
  const Target &target = function.context->model.target();
  if (function.type->traits.convention != Convention::VectorCall || target.system != System::Linux)
    return {};
  // With an incomplete type, LLVM is told of no argument.
  const Result<EntryPoint> entry = entryPointOf(function, variant);
  const CallPlan plan = entry ? planCall(target, (*entry).signature) : CallPlan();
  uint64_t bytes = 0;
  for (size_t index = 0; index < plan.parameters.size(); ++index) {
    const Passing &passing = plan.parameters[index];
    bytes += uint64_t{passing.idleWords} * target.pointerSize;
    if (passing.is<Passing::Coerced, Passing::ByReference>())
      for (const Piece &piece : passing.pieces)
        bytes += alignUp(piece.carrier.size(), target.pointerSize);
    else if (!passing.is<Passing::Ignored>())
      bytes += alignUp((*entry).signature.parameters[index]->size, target.pointerSize);
  }
  return "@@" + std::to_string(bytes);
}

std::string plainSymbolOf(const Function &function) {
  const Target &target = function.context->model.target();
  const std::string name = std::string(prefixOfName(function)) + function.name->identifier;
  const Convention convention = function.type->traits.convention;
  if (!hasSizeSuffix(function))
    return target.isX86() && target.system == System::Windows ? "_" + name : name;
  // The suffix counts the bytes of the parameters, as far as their types are complete.
  uint64_t bytes = 0;
  for (const SourceType *parameter : function.type->parameters) {
    Result<const Type *> type = modelTypeOf(*parameter);
    if (!type)
      break;
    bytes += alignUp((*type)->size, target.pointerSize);
  }
  if (convention == Convention::VectorCall)
    return name + "@@" + std::to_string(bytes);
  return (convention == Convention::FastCall ? "@" : "_") + name + "@" + std::to_string(bytes);
}

const SourceType &dynamicFormOf(const SourceType &type) {
  const SourceType &object = *(type.isReference() ? type.element : &type)->canonical;
  if (!object.is(SourceType::Kind::Array))
    return *object.unqualified;
  // It is no more complex than the array that exists.
  return **sequenceType(object.kind, dynamicFormOf(*object.element), object.count);
}

} // namespace tenon::abi
