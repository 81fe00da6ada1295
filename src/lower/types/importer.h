// What the files of this folder share.
#pragma once

#include "abi/model/error.h"
#include "abi/model/model.h"
#include "lower/context/unit.h"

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
abi::Field describeField(const clang::FieldDecl *decl, const abi::Type &type);

using FieldTypes = llvm::function_ref<const abi::Type &(const clang::FieldDecl *)>;
using BaseRecords = llvm::function_ref<const abi::Record &(const clang::RecordDecl *)>;
/// Fills in `record`, with the bases and the fields' types that the caller supplies.
void describeWithoutMethods(const abi::Model &model, const clang::RecordDecl *decl,
                            abi::Record &record, BaseRecords recordOf, FieldTypes typeOf);

abi::FloatFormat floatFormatOf(const llvm::fltSemantics &semantics);
abi::ClassFacts importFacts(const abi::Target &target, const clang::RecordDecl *decl);
abi::LayoutOptions importLayoutOptions(const clang::RecordDecl *decl);
/// The model that Sema has settled on for pointers to members of `decl`, if it has.
std::optional<abi::Inheritance> settledInheritanceOf(const clang::CXXRecordDecl *decl);
/// Lists the virtual methods of `decl` in `record`. Its bases must be imported.
void importVirtualMethods(Unit &unit, const clang::CXXRecordDecl *decl, abi::Record &record);

/// Describes the first way in which `record` differs from the layout with which Sema has folded
/// `sizeof` and `offsetof`, or returns an empty string.
std::string differenceFromSema(const clang::ASTContext &ast, const abi::Record &record);

} // namespace tenon::lower
