// Objective-C, as the rest of lowering sees it.
#pragma once

#include "lower/expr/lvalue.h"

#include <optional>

namespace clang {
class ObjCImplDecl;
class ObjCInterfaceDecl;
} // namespace clang

namespace tenon::abi {
struct Record;
}

namespace tenon::lower {

/// Each returns nothing, having emitted nothing, for a node that is not Objective-C's own.
/// An aggregate goes to `result`, and a glvalue is a scalar pointer.
std::optional<Operand> emitObjCValue(Body &body, const clang::Expr *expr, Slot result = {});
std::optional<LValue> emitObjCLValue(Body &body, const clang::Expr *expr);
bool emitObjCStatement(Body &body, const clang::Stmt *stmt);

/// The object or the characters that an Objective-C literal stands for, or null.
llvm::Constant *addressOfObjCLiteral(Unit &unit, const clang::Expr *expr);
/// `expr` as a string literal, if it is one or is an `@encode`.
const clang::StringLiteral *asStringLiteral(Unit &unit, const clang::Expr *expr);

/// The layout of the class's objects: what it inherits, as one field, and then its own variables.
const abi::Record &importInterface(Unit &unit, const clang::ObjCInterfaceDecl *interface);

/// A class or a category, with its methods.
void emitObjCImplementation(Unit &unit, const clang::ObjCImplDecl *implementation);
/// Arranges for the runtime to load the unit's metadata, after all definitions.
void finishObjC(Unit &unit);

} // namespace tenon::lower
