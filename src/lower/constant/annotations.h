// The `annotate` attribute, which leaves marks in the IR for other tools to read.
#pragma once

#include "lower/context/unit.h"

namespace tenon::lower {

/// The text, the file and the line, with which each of LLVM's forms of annotation begins.
llvm::SmallVector<llvm::Constant *, 4> annotationAt(Unit &unit, llvm::StringRef text,
                                                    clang::SourceLocation location);

/// Marks the storage of a parameter or an automatic variable.
void annotateLocal(Unit &unit, llvm::IRBuilderBase &builder, const clang::VarDecl *variable,
                   llvm::Value *storage);
/// The address of a member, passed through the marks of its field.
llvm::Value *annotateMember(Unit &unit, llvm::IRBuilderBase &builder, const clang::FieldDecl *field,
                            llvm::Value *address);
/// Marks the symbols that have been queued, and says whether there were any. The arguments of their
/// marks may need further definitions.
bool annotatePendingSymbols(Unit &unit);
/// Writes `llvm.global.annotations`.
void finishAnnotations(Unit &unit);

} // namespace tenon::lower
