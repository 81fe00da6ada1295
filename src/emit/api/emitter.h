// What lies behind the emitter and body handles of the C API.
#pragma once

#include "abi/api/handles.h"
#include "abi/source/entry_points.h"
#include "emit/core/call_layout.h"
#include "emit/core/runtime_types.h"
#include "emit/core/scopes.h"
#include "emit/core/virtual_tables.h"
#include "tenon/emit.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/ValueHandle.h"

namespace tenon::emit::api {

class Emitter {
public:
  Emitter(abi::Context &context, llvm::Module &ir);

  bool isMicrosoft() const { return context.model.target().isMicrosoft(); }

  /// Notes the first failure, after which the C API does nothing more.
  std::nullptr_t fail(const llvm::Twine &message);
  /// The same, where libtenon-abi has already left its message.
  std::nullptr_t failAsNoted();
  bool hasFailed() const { return hasFailed_; }

  /// Whether work can go on with these handles of libtenon-abi.
  template <typename... Handles> bool accepts(const Handles *...handles) {
    if (hasFailed_)
      return false;
    if (isFinished)
      fail("the emitter has finished");
    else if (!(abi::belongsTo(context, handles) && ...))
      failAsNoted();
    return !hasFailed_;
  }
  bool requireComplete(const abi::Class &owner);
  /// Null after a failure. `objectType` refuses void too.
  const abi::Type *modelType(const abi::SourceType &type);
  const abi::Type *objectType(const abi::SourceType &type);

  abi::Context &context;
  ModuleBuilder module;
  std::unique_ptr<ClassSymbols> symbols;
  std::unique_ptr<RuntimeTypes> types;
  std::unique_ptr<VirtualTables> tables;

  /// The functions that the caller has defined.
  llvm::DenseSet<const abi::Function *> defined;
  /// Functions with handlers, where the caller may have added calls of its own.
  std::vector<llvm::WeakVH> functionsWithFunclets;
  bool isFinished = false;

private:
  bool hasFailed_ = false;
};

/// The function that is being defined, or the caller's own.
class Body : public FunctionBuilder, public Parts<Body> {
public:
  Body(Emitter &emitter, llvm::Function &ir, llvm::IRBuilder<> &builder)
      : FunctionBuilder(emitter.module, ir, builder), emitter(emitter) {}

  /// As for the emitter. It also makes sure that there is an open block to emit into.
  template <typename... Handles> bool accepts(const Handles *...handles) {
    return emitter.accepts(handles...) && resume();
  }
  /// Null, after a failure, unless `value` has `type`. `role` names it in the message.
  llvm::Value *take(LLVMValueRef value, llvm::Type *type, const llvm::Twine &role);
  /// An object of a complete class, which may be a base of another. Null after a failure.
  Address takeObject(LLVMValueRef pointer, const abi::Class &owner);

  /// Runs the caller's code, in the current scope or in one of its own.
  void run(tenon_code code, void *data);
  void runInScope(tenon_code code, void *data);
  /// Takes the builder back from the caller.
  bool resume();

  Emitter &emitter;
  /// Jumps cannot leave a cleanup.
  unsigned openCleanups = 0;
};

inline Emitter *unwrap(tenon_emitter *handle) {
  return reinterpret_cast<Emitter *>(handle);
}
inline Body *unwrap(tenon_body *handle) {
  return reinterpret_cast<Body *>(handle);
}
inline tenon_body *wrap(Body *body) {
  return reinterpret_cast<tenon_body *>(body);
}

/// The emitter or body behind `handle`, or null unless it accepts the other handles.
template <typename Handle, typename... Handles>
auto *open(Handle *handle, const Handles *...handles) {
  auto *opened = unwrap(handle);
  return opened && opened->accepts(handles...) ? opened : nullptr;
}

/// In quotes, for messages.
std::string quoted(const abi::Name *name);

} // namespace tenon::emit::api
