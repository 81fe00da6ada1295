// Symbols that stand for others: `alias`, `ifunc` and `weakref`.
#pragma once

#include "lower/context/unit.h"

namespace tenon::lower {

/// Defines a declaration with the `alias` or `ifunc` attribute.
void defineAlias(Unit &unit, const clang::ValueDecl *decl);
/// The symbol that a `weakref` declaration stands for.
llvm::Constant *addressOfWeakReference(Unit &unit, const clang::ValueDecl *decl);
/// A `used` static function or variable in `extern "C"` has a mangled symbol. It gets its plain
/// name too, as with GCC, so that assembly can reach it.
void offerPlainName(Unit &unit, llvm::GlobalObject &global, const clang::NamedDecl *decl);
/// Whether an `alias` or an `ifunc` names such a static in that way.
bool isAliasedByPlainName(Unit &unit, const clang::NamedDecl *decl);
void definePlainNames(Unit &unit);
void checkAliases(Unit &unit);

} // namespace tenon::lower
