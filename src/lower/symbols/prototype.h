// Everything that a function takes and returns, the ABI's additions included.
#pragma once

#include "emit/core/call/call_layout.h"
#include "emit/cxx/methods.h"
#include "lower/context/unit.h"

#include "clang/AST/GlobalDecl.h"

namespace tenon::lower {

struct Prototype {
  const clang::FunctionType *type = nullptr;
  clang::QualType result;
  /// All that is passed, in order. The size for a `pass_object_size` pointer follows it.
  llvm::SmallVector<clang::QualType, 6> parameters;
  /// Where each declared or variadic argument stands in `parameters`.
  llvm::SmallVector<unsigned, 6> positions;
  emit::MethodEntry entry;
  /// Where the VTT or the flags of a structor stand.
  std::optional<unsigned> hiddenPosition;
  /// `this` is the first parameter.
  bool hasThis = false;
  /// The class that `this` is known to point to, if any.
  const clang::CXXRecordDecl *thisClass = nullptr;
  bool returnsThis = false;
  bool isComplete = true;
  /// Set where a `target` attribute changes how wide vectors travel.
  std::optional<uint8_t> vectorRegisterSize;

  const emit::CallLayout *layout = nullptr;
  /// Those of the layout, and what the types promise.
  llvm::AttributeList attributes;

  /// The qualities of declared parameter `index` that are part of the function's type.
  clang::FunctionType::ExtParameterInfo extrasOf(unsigned index) const;
};

enum class ImplicitObject : uint8_t { None, This };

/// These live as long as the unit.
const Prototype &prototypeOf(Unit &unit, clang::GlobalDecl decl);
const Prototype &prototypeOf(Unit &unit, const clang::FunctionType *type,
                             ImplicitObject object = ImplicitObject::None);
/// `plain` as a function with the `target` attribute of `decl` sees it. As with GCC, that decides
/// the registers of its own parameters, and of its calls through pointers.
const Prototype &forProcessorOf(Unit &unit, clang::GlobalDecl decl, const Prototype &plain);

/// The prototype of one call that passes arguments beyond the declared ones. If the function has
/// no prototype, `mayBeVariadic` says whether the call must allow for that.
Prototype withExtraArguments(Unit &unit, const Prototype &declared,
                             llvm::ArrayRef<clang::QualType> extra, bool mayBeVariadic);

bool hasKnownConvention(const Unit &unit, const Prototype &prototype);
/// Whether it is __thiscall with a first parameter that ECX cannot hold. No platform defines that,
/// yet Clang gives the type to a lambda that takes its explicit object by value. All its arguments
/// go on the stack.
bool isThisCallWithoutThis(const Unit &unit, const Prototype &prototype);
/// Reports a calling convention that is not implemented. `callee` may be null.
void checkConvention(Unit &unit, const Prototype &prototype, const clang::Decl *callee,
                     clang::SourceLocation location);
/// Reports a function that can be called, and not defined.
void checkDefinable(Unit &unit, const Prototype &prototype, clang::SourceLocation location);

/// Whether the signature of `decl` has only complete types. If not, its layout is `void()`.
bool hasCompleteSignature(Unit &unit, clang::GlobalDecl decl);
/// With `this` and the hidden parameter, where it has them.
const emit::CallLayout &callLayoutOf(Unit &unit, clang::GlobalDecl decl);
llvm::FunctionType *functionTypeOf(Unit &unit, clang::GlobalDecl decl);

} // namespace tenon::lower
