// The labels of the source, and their addresses.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

emit::Label labelOf(Body &body, const clang::LabelDecl *label);
/// The value of `&&label`, in the function that is being lowered.
llvm::Constant *addressOfLabel(Body &body, const clang::LabelDecl *label);
/// The same within a constant, such as a static local's initialiser. Null outside that function.
llvm::Constant *addressOfLabel(Unit &unit, const clang::LabelDecl *label);
void emitComputedGoto(Body &body, const clang::IndirectGotoStmt *stmt);
/// Lets `stmt`, which no jump enters or leaves, be emitted once more, with new labels.
void forgetLabelsIn(Body &body, const clang::Stmt *stmt);
/// Gives a block to each label whose address was taken though its code was left out.
void placeSkippedLabels(Body &body);

/// Whether a goto, or a switch that encloses `stmt`, may jump into it.
bool canBeJumpedInto(Body &body, const clang::Stmt *stmt);

/// Makes the labels of `body` known to constants while this object lives.
class LabelOwner {
public:
  explicit LabelOwner(Body &body);
  LabelOwner(const LabelOwner &) = delete;
  LabelOwner &operator=(const LabelOwner &) = delete;
  ~LabelOwner();

private:
  Unit &unit_;
  Body *outer_;
};

} // namespace tenon::lower
