// Finding the constructors of a class, which may be ones that it does not declare.
#pragma once

#include "emit/api/emitter.h"

namespace tenon::emit::api {

/// The declared constructor, or else the implicit one. The first is null after a failure.
const abi::Function *defaultConstructorOf(Emitter &emitter, const abi::Class &owner);
/// The one that fits a source with such qualifiers, or else one without any.
const abi::Function &copyConstructorOf(Emitter &emitter, const abi::Class &owner,
                                       abi::Qualifiers source);
/// A class that has no move constructor is copied.
const abi::Function &moveConstructorOf(Emitter &emitter, const abi::Class &owner,
                                       abi::Qualifiers source);
/// What copies a thrown object to a handler's parameter. Null if the bytes will do.
const abi::Function *exceptionCopierOf(Emitter &emitter, const abi::Class &owner);
/// False, after a failure, if a call with so many arguments would rely on default ones.
bool needsNoDefaults(Emitter &emitter, const abi::Function &function, size_t argumentCount);

} // namespace tenon::emit::api
