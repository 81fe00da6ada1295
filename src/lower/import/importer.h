// What the files of this folder share.
#pragma once

#include "abi/model/error.h"
#include "abi/model/model.h"
#include "lower/unit.h"

#include "clang/AST/DeclCXX.h"

namespace tenon::lower {

/// The model's record for `decl`, which stays incomplete until importRecord is asked for it.
abi::Record &declareRecord(Unit &unit, const clang::RecordDecl *decl);
/// The same, and it is completed before the outermost import returns. This is for a class that is
/// only pointed to, and may contain the one being imported.
const abi::Record &importRecordSoon(Unit &unit, const clang::RecordDecl *decl);

/// The type of a field, with the alignment that its typedefs give it.
const abi::Type &importFieldType(Unit &unit, const clang::FieldDecl *field);

/// A field or an instance variable, ready to be laid out.
abi::Field describeField(Unit &unit, const clang::FieldDecl *decl);

abi::ClassFacts importFacts(const Unit &unit, const clang::RecordDecl *decl);
abi::LayoutOptions importLayoutOptions(const Unit &unit, const clang::RecordDecl *decl);
/// The model that Sema has settled on for pointers to members of `decl`, if it has.
std::optional<abi::Inheritance> settledInheritanceOf(const clang::CXXRecordDecl *decl);
/// Lists the virtual methods of `decl` in `record`. Its bases must be imported.
void importVirtualMethods(Unit &unit, const clang::CXXRecordDecl *decl, abi::Record &record);

/// Sema has folded `sizeof` and `offsetof` with a layout of its own. Describes the first way in
/// which that differs from ours, or returns an empty string.
std::string differenceFromSema(const clang::ASTContext &ast, const abi::Record &record);
/// Completes `record` with the offsets that Sema has chosen.
abi::MaybeError adoptLayoutOfSema(Unit &unit, abi::Record &record);
/// The power of two that every multiple of `multiple` is aligned to.
constexpr uint64_t alignmentWithin(uint64_t multiple) {
  return multiple & -multiple;
}

} // namespace tenon::lower
