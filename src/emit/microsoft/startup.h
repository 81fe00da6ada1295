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

/// Such a pointer that comes before all initialisers, of the program or of a thread as `variable`
/// is, and is dropped with that.
llvm::GlobalVariable *addEarliestStartupPointer(ModuleBuilder &module, llvm::Function &function,
                                                llvm::GlobalVariable &variable);

} // namespace tenon::emit::microsoft
