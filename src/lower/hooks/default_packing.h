// Lets any `#pragma pack` replace /Zp, as it does for MSVC.
//
// Clang takes a pragma that is wider than a pointer for none, and so applies /Zp. On 32-bit Windows
// that would pack the structs of the C library, which ask for 8.
#pragma once

namespace clang {
class ASTContext;
class RecordDecl;
} // namespace clang

namespace tenon::lower {

/// Has Clang lay a record out and keep the result. Does nothing but for Microsoft's targets under
/// /Zp.
void layOutUnderDefaultPacking(const clang::ASTContext &ast, const clang::RecordDecl *definition);

} // namespace tenon::lower
