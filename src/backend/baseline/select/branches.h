// Conditions, and the ways from one block to another.
//
// Each phi has a slot. A block stores in the slots of all its successors' phis before it leaves,
// whichever way it then goes, and a block begins by loading its own. So no code is needed on an
// edge, and one phi cannot overwrite what another has still to read.
#pragma once

#include "backend/baseline/select/body.h"

namespace tenon::backend::baseline {

/// The one successor that a branch or a switch on a constant can have, or null.
const llvm::BasicBlock *onlySuccessorOf(const llvm::Instruction &terminator);

void fillPhis(Body &body, const llvm::BasicBlock &from, const llvm::BasicBlock &to);
void selectPhi(Body &body, const llvm::PHINode &phi);
/// Adds nothing if the block comes next.
void jumpTo(Body &body, const llvm::BasicBlock &block);

/// Whether the branch after `comparison` is its only user, and is compiled along with it.
bool isFusedWithBranch(const llvm::CmpInst &comparison);
void selectComparison(Body &body, const llvm::CmpInst &comparison);
void selectBranch(Body &body, const llvm::BranchInst &branch);
void selectIndirectBranch(Body &body, const llvm::IndirectBrInst &branch);
void selectChoice(Body &body, const llvm::SelectInst &choice);

} // namespace tenon::backend::baseline
