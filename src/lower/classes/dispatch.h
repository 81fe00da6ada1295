// Direct calls of destructors, and the small branches that structors are made of.
#pragma once

#include "lower/body.h"

namespace tenon::lower {

/// Calls a variant that does not delete. `object` is of the destructor's own class.
void callDestructor(Body &body, clang::GlobalDecl variant, Address object,
                    llvm::Value *vtt = nullptr);

/// Runs `emitCode` where the integer `flag` is not zero. Without a flag it always runs.
void emitIfSet(Body &body, llvm::Value *flag, llvm::function_ref<void()> emitCode);
/// Ends the block.
void emitTrap(Body &body);

/// The flags of a Microsoft deleting destructor.
enum DeletingFlag : uint8_t { FreesStorage = 1, IsArray = 2, UsesGlobalDelete = 4 };

} // namespace tenon::lower
