// Microsoft's start-up tables: sections of function pointers that the C runtime walks.
#pragma once

#include "emit/core/module/module_builder.h"

#include <optional>

namespace tenon::emit::microsoft {

/// Puts a pointer to `initializer` in `section`, to be dropped with `comdat` if that is given.
void addStartupPointer(ModuleBuilder &module, llvm::Function &initializer, llvm::StringRef section,
                       llvm::Comdat *comdat);
/// The same for the initialiser of `variable`, which runs once however many units define that.
void addInitializerPointer(ModuleBuilder &module, llvm::Function &initializer,
                           llvm::StringRef section, llvm::GlobalVariable &variable);
/// The priority in llvm.global_ctors that LLVM puts in `section`, if there is one.
std::optional<int> priorityOfSection(llvm::StringRef section);

} // namespace tenon::emit::microsoft
