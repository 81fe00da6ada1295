// The constructor or destructor whose bases and members are being built or destroyed.
#pragma once

#include "lower/expr/lvalue.h"

namespace tenon::lower {

class CallSite;

/// A part of Body. It describes the function itself, except while an inheriting constructor is
/// expanded in line.
struct StructorFrame {
  const clang::CXXRecordDecl *record = nullptr;
  Address object;
  /// False in an Itanium base-object variant.
  bool isCompleteVariant = true;
  /// The VTT or the most-derived flag, if the variant has one.
  llvm::Value *hidden = nullptr;
  /// The call of the inherited constructor, with its arguments already evaluated.
  CallSite *inheritedCall = nullptr;
};

/// The class itself, a direct base, or a virtual base where the object is known to be complete.
struct FrameBase {
  const clang::CXXRecordDecl *record;
  bool isVirtual;
};
Address addressOfFrameBase(Body &body, FrameBase base);
/// The hidden argument for a constructor of `base`, or an Itanium destructor. Null if it has none.
llvm::Value *hiddenArgumentFor(Body &body, FrameBase base);
/// Destroys `base`, if `condition` is null or is not zero.
emit::Cleanup baseCleanup(Body &body, FrameBase base, emit::RunsOn runsOn,
                          llvm::Value *condition = nullptr);

/// Points the object at the tables of the frame's class.
void setDynamicType(Body &body);

void emitConstructorBody(Body &body, const clang::Stmt *statements);
/// Builds the bases and members. Cleanups for a throw are left on the stack.
void emitConstructorInitializers(Body &body, const clang::CXXConstructorDecl *constructor);
void emitDestructorBody(Body &body, const clang::Stmt *statements);
void emitDeletingDestructorBody(Body &body);

} // namespace tenon::lower
