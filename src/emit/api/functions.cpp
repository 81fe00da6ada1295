// The symbols of the functions of the C API.
#include "emit/api/functions.h"

#include "abi/api/support.h"

namespace tenon::emit::api {
namespace {

/// Finds or declares `name`. A table's stand-in, which lacks even `this`, is replaced.
llvm::GlobalValue *declareSymbol(Emitter &emitter, const CallLayout &layout, llvm::StringRef name) {
  llvm::GlobalValue *known = emitter.module.ir.getNamedValue(name);
  auto *standIn = llvm::dyn_cast_or_null<llvm::Function>(known);
  if (known && !(standIn && standIn->arg_empty() && layout.signature.isInstanceMethod))
    return known;
  llvm::Function *function = declareFunction(emitter.module, layout, name);
  if (standIn)
    replaceGlobal(standIn, function);
  return function;
}

} // namespace

std::optional<abi::EntryPoint> callable(Emitter &emitter,
                                        const abi::Result<abi::EntryPoint> &entry) {
  if (!entry)
    emitter.fail(entry.error().message);
  else if (const char *obstacle = layOutCall(emitter.module, (*entry).signature).plan.obstacle)
    emitter.fail(std::string("LLVM cannot pass ") + obstacle);
  else
    return *entry;
  return std::nullopt;
}

std::optional<abi::EntryPoint> entryPoint(Emitter &emitter, const abi::Function &function,
                                          abi::Variant variant, abi::Types extra) {
  if (function.isDeleted)
    emitter.fail(quoted(function.name) + " is deleted");
  if (emitter.hasFailed() || (function.hasThis() && !emitter.requireComplete(*function.owner)))
    return std::nullopt;
  return callable(emitter, abi::entryPointOf(function, variant, extra));
}

/// LLVM decorates the name of a C function itself, unless it starts with the escape.
std::string nameInModule(const abi::Function &function, abi::Variant variant) {
  std::string symbol = abi::symbolOf(function, variant);
  if (symbol.starts_with('?'))
    return symbol;
  if (llvm::is_contained(symbol, '@'))
    return "\01" + symbol;
  const abi::Target &target = function.context->model.target();
  return target.isX86() && target.system == abi::System::Windows ? symbol.substr(1) : symbol;
}

llvm::Constant *addressOf(Emitter &emitter, const abi::Function &function, abi::Variant wanted) {
  std::optional<abi::EntryPoint> entry = entryPoint(emitter, function, wanted);
  if (!entry)
    return nullptr;
  abi::Variant variant = wanted;
  if (isStructor(function)) {
    Structors &structors = *cxxAbiOf(emitter.module).structors;
    variant = structors.variantFor(abi::describeStructor(function, wanted));
    if (function.is(abi::Function::Kind::Destructor) && structors.isMadeOnDemand(variant))
      structors.requireDestructor(*function.owner->record, variant);
    else if (function.isDefaulted)
      emitter.module.get<DefaultedMembers>().used.insert({&function, variant});
  }
  return declareSymbol(emitter, layOutCall(emitter.module, entry->signature),
                       nameInModule(function, variant));
}

llvm::Function *claimDefinition(Emitter &emitter, const CallLayout &layout, llvm::StringRef name) {
  auto *function = llvm::dyn_cast<llvm::Function>(declareSymbol(emitter, layout, name));
  if (!function || !function->isDeclaration())
    return emitter.fail("'" + name + "' is already defined");
  if (function->getFunctionType() != layout.type)
    return emitter.fail("the module declares '" + name + "' with another type");
  function->setAttributes(layout.attributes);
  function->setCallingConv(layout.convention);
  function->setUWTableKind(llvm::UWTableKind::Default);
  // The lowest bit of an Itanium member pointer means that the method is virtual.
  if (layout.signature.isInstanceMethod)
    function->setAlignment(llvm::Align(2));
  emitter.touched.emplace_back(function);
  return function;
}

extern "C" {

LLVMValueRef tenon_emit_function_address(tenon_emitter *handle, const tenon_function *function,
                                         tenon_variant variant) {
  return opening(handle, function).then([&](Emitter &emitter) -> LLVMValueRef {
    if (static_cast<unsigned>(variant) > TENON_VECTOR_DELETING)
      return emitter.fail("there is no such variant");
    return llvm::wrap(addressOf(emitter, *abi::unwrap(function), abi::Variant(variant)));
  });
}

} // extern "C"

} // namespace tenon::emit::api
