// Microsoft's start-up tables: sections of function pointers that the C runtime walks.
#pragma once

#include "emit/core/support_functions.h"

#include <optional>

namespace tenon::emit::microsoft {

/// Puts a pointer to `initializer` in `section`, to be dropped with `comdat` if that is given. The
/// caller must keep the result alive, through llvm.used.
llvm::GlobalVariable *addStartupPointer(ModuleBuilder &module, llvm::Function &initializer,
                                        llvm::StringRef section, llvm::Comdat *comdat);

/// The priority in llvm.global_ctors that LLVM puts in `section`, if there is one.
std::optional<int> priorityOfSection(llvm::StringRef section);

/// Lets the linker keep one copy of the initialiser of a variable that several units define.
void shareInitializer(ModuleBuilder &module, llvm::Function &initializer);

/// Such a variable has no guard. Other compilers put its initialiser in an entry that the linker
/// keeps or drops with the variable, and that runs after the unit's own entry, which is too late.
/// Our entry only notes, ahead of all initialisers, that the copy which was kept is one of ours.
/// The first of our units to come to the variable then initialises it. If another compiler's copy
/// was kept, its object was linked earlier, and has done so already.
struct ClaimedInitializer {
  /// The caller must keep it alive, through llvm.used.
  llvm::GlobalVariable *entry;
  /// To be called at the variable's turn.
  llvm::Function *run;
};
ClaimedInitializer claimInitializer(ModuleBuilder &module, llvm::Function &initializer,
                                    llvm::GlobalVariable &variable, FunctionDecorator decorate);

} // namespace tenon::emit::microsoft
