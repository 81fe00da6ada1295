// Constructors and destructors for the C API: those that the caller defines, and implicit ones.
#pragma once

#include "emit/api/emitter.h"

namespace tenon::emit::api {

struct UserCode {
  tenon_initializer initializer = nullptr;
  tenon_code code = nullptr;
  void *data = nullptr;
};

/// Defines all the variants that come with a definition.
void defineStructor(Emitter &emitter, const abi::Function &structor, llvm::IRBuilder<> &builder,
                    const UserCode &user);
void defineStructorVariant(Emitter &emitter, const abi::Function &structor, abi::Variant variant,
                           llvm::IRBuilder<> &builder, const UserCode &user);
/// Builds the bases and fields, and leaves their cleanups for a throw on the stack.
void constructParts(Body &body, const UserCode &user);

/// The declared constructor, or else the implicit one. The first is null after a failure.
const abi::Function *defaultConstructorOf(Emitter &emitter, const abi::Class &owner);
const abi::Function &copyConstructorOf(Emitter &emitter, const abi::Class &owner,
                                       bool isSourceConst);
/// The declared or implicit move constructor. A class that has none is copied.
const abi::Function &moveConstructorOf(Emitter &emitter, const abi::Class &owner);

void constructObject(Body &body, const abi::Function &constructor, Address storage,
                     llvm::ArrayRef<LLVMValueRef> arguments);
/// The caller's request for a complete object.
struct Construction {
  Body *body;
  const abi::Function *constructor;
  llvm::ArrayRef<LLVMValueRef> arguments;

  void runAt(Address storage) const { constructObject(*body, *constructor, storage, arguments); }
};
/// Empty after a failure.
std::optional<Construction> takeConstruction(tenon_body *body, const tenon_function *constructor,
                                             const LLVMValueRef *arguments, size_t count);

void destroyObject(Body &body, const abi::Class &owner, Address object);
void pushDestruction(Body &body, const abi::Class &owner, Address object, RunsOn runsOn);

// The parts of the object whose constructor or destructor is being defined.

/// The VTT or most-derived flag for `base`, or null. A virtual base's offset holds only in a
/// complete object.
llvm::Value *hiddenForBase(Body &body, abi::Subobject base);
/// Destroys the base when the scope is left, if `condition` is null or not zero.
void pushBaseDestruction(Body &body, abi::Subobject base, RunsOn runsOn,
                         llvm::Value *condition = nullptr);
void pushFieldDestruction(Body &body, const abi::Field &field, RunsOn runsOn);
void setOwnDynamicType(Body &body);

} // namespace tenon::emit::api
