// The tags that pahole copies from DWARF into the BTF of a Linux kernel.
#pragma once

#include "lower/debug/debug_unit.h"

namespace tenon::lower {

/// Those of `btf_decl_tag`. Null if there are none.
llvm::DINodeArray btfTagsOf(DebugUnit &debug, const clang::Decl *decl);
/// Those of `btf_type_tag`, which are written on a pointee and belong to the pointer.
llvm::DINodeArray btfTagsOfPointee(DebugUnit &debug, clang::QualType pointee);

} // namespace tenon::lower
