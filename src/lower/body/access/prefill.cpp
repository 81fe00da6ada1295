// -ftrivial-auto-var-init: automatic storage is filled before anything can read it.
#include "lower/body/access/prefill.h"

#include "lower/body/access/array_bounds.h"
#include "lower/types/types.h"

#include "clang/AST/Attr.h"

namespace tenon::lower {
namespace {

using PrefillKind = clang::LangOptions::TrivialAutoVarInitKind;

struct PrefillCount {
  unsigned objects = 0;
};

/// To find by bisection the variable on whose filling a program depends.
bool hasStopped(Body &body) {
  const unsigned most = body.unit.language.TrivialAutoVarInitStopAfter;
  return most != 0 && body.unit.get<PrefillCount>().objects >= most;
}

/// The pattern makes a NaN of a floating-point number, and of a pointer one that is never valid.
uint8_t prefillByte(Body &body, clang::QualType type) {
  if (body.unit.language.getTrivialAutoVarInit() == PrefillKind::Zero)
    return 0;
  const bool isFloating = body.ast.getBaseElementType(type)->hasFloatingRepresentation();
  return isFloating || body.module.sizeType()->getBitWidth() < 64 ? 0xFF : 0xAA;
}

void fillWith(llvm::IRBuilderBase &builder, Address object, uint8_t byte, llvm::Value *size) {
  // Unoptimised, a memset is a call.
  constexpr uint64_t largestStore = 8;
  const auto *known = llvm::dyn_cast<llvm::ConstantInt>(size);
  if (known && known->getValue().isPowerOf2() && known->getZExtValue() <= largestStore)
    object.store(builder, builder.getInt(llvm::APInt::getSplat(known->getZExtValue() * 8,
                                                               llvm::APInt(8, byte))));
  else
    builder.CreateMemSet(object.pointer, builder.getInt8(byte), size, object.alignment);
}

} // namespace

bool wantsPrefill(Body &body, clang::QualType type) {
  if (body.unit.language.getTrivialAutoVarInit() == PrefillKind::Uninitialized)
    return false;
  if (const unsigned most = body.unit.language.TrivialAutoVarInitMaxSize;
      most != 0 && type->isConstantSizeType() && sizeOf(body.unit, type) > most)
    return false;
  const clang::Decl *const owners[] = {body.decl.getDecl(), type->getAsTagDecl()};
  return llvm::none_of(owners, [](const clang::Decl *owner) {
    return owner && owner->hasAttr<clang::NoTrivialAutoVarInitAttr>();
  });
}

bool wantsPrefill(Body &body, const clang::VarDecl *variable) {
  return wantsPrefill(body, variable->getType()) && !variable->hasAttr<clang::UninitializedAttr>();
}

void prefill(Body &body, Address object, clang::QualType type, llvm::Value *size) {
  if (hasStopped(body))
    return;
  ++body.unit.get<PrefillCount>().objects;
  fillWith(body.builder, object, prefillByte(body, type), size ? size : emitSizeOf(body, type));
}

void prefillOnEntry(Body &body, Address object, clang::QualType type) {
  // No jump may enter the scope of a variable array, the only kind that has no slot on entry.
  const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(object.pointer);
  if (slot ? !slot->isStaticAlloca() || type->isVariableArrayType()
           : !llvm::isa<llvm::Argument>(object.pointer))
    return;
  if (hasStopped(body))
    return;
  llvm::IRBuilder<> entry(body.entryPoint());
  fillWith(entry, object, prefillByte(body, type),
           body.module.sizeConstant(sizeOf(body.unit, type)));
}

} // namespace tenon::lower
