// The constructor or destructor whose bases and members are being built or destroyed.
#include "lower/classes/structor_frame.h"

#include "emit/core/structors.h"
#include "lower/call/call.h"
#include "lower/classes/class_abi.h"
#include "lower/classes/classes.h"
#include "lower/classes/dispatch.h"
#include "lower/classes/variants.h"
#include "lower/exception/exception.h"
#include "lower/import/records.h"

namespace tenon::lower {

namespace {

uint64_t offsetInFrame(Body &body, FrameBase base) {
  const clang::CXXRecordDecl *record = body.get<StructorFrame>().record;
  if (clang::declaresSameEntity(record, base.record))
    return 0;
  return baseOffsetOf(body.unit, record, base.record, base.isVirtual);
}

llvm::Value *vttOfFrame(Body &body) {
  return body.unit.isMicrosoft() ? nullptr : body.get<StructorFrame>().hidden;
}

/// No complete object of an abstract class exists, and Sema has not prepared what destroying one
/// would take.
bool canNeverRun(const Body &body) {
  const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(body.functionDecl());
  return destructor && body.decl.getDtorType() != clang::Dtor_Base &&
         destructor->getParent()->isAbstract();
}

/// Describes the function that is being lowered.
void openStructorFrame(Body &body) {
  const auto *structor = llvm::cast<clang::CXXMethodDecl>(body.functionDecl());
  bool isComplete = llvm::isa<clang::CXXConstructorDecl>(structor)
                        ? body.decl.getCtorType() == clang::Ctor_Complete
                        : body.decl.getDtorType() != clang::Dtor_Base;
  const abi::RecordLayout &layout = importRecord(body.unit, structor->getParent()).layout;
  body.get<StructorFrame>() = {
      .record = structor->getParent(),
      .object = {body.thisPointer, llvm::Align(layout.nonVirtualAlignment)},
      .isCompleteVariant = isComplete,
      .hidden = hiddenArgument(body)};
}

} // namespace

Address addressOfFrameBase(Body &body, FrameBase base) {
  return body.get<StructorFrame>().object.offsetBy(body.builder,
                                                   static_cast<int64_t>(offsetInFrame(body, base)));
}

llvm::Value *hiddenArgumentFor(Body &body, FrameBase base) {
  if (base.record->getNumVBases() == 0)
    return nullptr;
  Unit &unit = body.unit;
  return virtualTablesOf(unit).hiddenArgumentForBase(
      body, importRecord(unit, body.get<StructorFrame>().record),
      {&importRecord(unit, base.record), offsetInFrame(body, base)}, vttOfFrame(body));
}

emit::Cleanup baseCleanup(Body &body, FrameBase base, emit::RunsOn runsOn, llvm::Value *condition) {
  // The addresses are worked out in the cleanup, from values that all its paths have.
  StructorFrame frame = body.get<StructorFrame>();
  llvm::Value *zero = body.builder.getInt32(0);
  auto destroy = [&body, base, frame, isConditional = condition != nullptr](
                     llvm::ArrayRef<llvm::Value *> operands, bool) {
    StructorFrame outer = std::exchange(body.get<StructorFrame>(), frame);
    body.get<StructorFrame>().object.pointer = operands[0];
    body.get<StructorFrame>().hidden = frame.hidden ? operands[1] : nullptr;
    emitIfSet(body, isConditional ? operands[2] : nullptr, [&] {
      llvm::Value *vtt = body.unit.isMicrosoft() ? nullptr : hiddenArgumentFor(body, base);
      callDestructor(body, destructorVariant(body.unit, base.record->getDestructor(), false),
                     addressOfFrameBase(body, base), vtt);
    });
    body.get<StructorFrame>() = outer;
  };
  return {runsOn,
          {frame.object.pointer, frame.hidden ? frame.hidden : zero, condition ? condition : zero},
          destroy};
}

void setDynamicType(Body &body) {
  const StructorFrame &frame = body.get<StructorFrame>();
  if (frame.record->isDynamicClass())
    virtualTablesOf(body.unit).setDynamicType(
        body, frame.object, importRecord(body.unit, frame.record), vttOfFrame(body));
}

void emitStructorBody(Body &body) {
  openStructorFrame(body);
  if (canNeverRun(body))
    return emitTrap(body);
  if (isDeletingVariant(body.decl))
    return emitDeletingDestructorBody(body);
  if (isMadeOnDemand(body.unit, body.decl))
    return emitDestructorBody(body, nullptr);

  auto emitAround = llvm::isa<clang::CXXConstructorDecl>(body.functionDecl()) ? emitConstructorBody
                                                                              : emitDestructorBody;
  const clang::Stmt *statements = body.functionDecl()->getBody();
  if (const auto *tryBlock = llvm::dyn_cast_or_null<clang::CXXTryStmt>(statements))
    emitTryAround(body, tryBlock, [&] { emitAround(body, tryBlock->getTryBlock()); });
  else
    emitAround(body, statements);
}

} // namespace tenon::lower
