// Clang's types in the ABI model, and in LLVM.
#pragma once

#include "abi/model/model.h"
#include "abi/model/record.h"
#include "abi/model/target.h"
#include "lower/context/unit.h"

#include "llvm/IR/IRBuilder.h"

namespace tenon::abi {
struct Field;
struct Record;
struct Type;
} // namespace tenon::abi

namespace tenon::lower {

/// The model that a unit's types are imported into, for the target that `ast` describes. Only
/// calls depend on `options`.
std::shared_ptr<abi::Model> createModel(const clang::ASTContext &ast,
                                        abi::Dialect dialect = abi::Dialect::Platform,
                                        const clang::CodeGenOptions *options = nullptr);

const abi::Type &importType(Unit &unit, clang::QualType type);
/// Whether anything that has been lowered so far has involved `type`.
bool hasImported(Unit &unit, clang::CanQualType type);
const abi::Record &importRecord(Unit &unit, const clang::RecordDecl *record);
const abi::Field &importField(Unit &unit, const clang::FieldDecl *field);

/// The type of a scalar in a register: i1 for bool, iN for _BitInt(N), a pointer for a reference,
/// and the underlying type's for an atomic.
llvm::Type *valueType(Unit &unit, clang::QualType type);
/// The type of an object in memory. Its allocation size is the object's size. Incomplete and
/// function types give i8, and a variable-length array gives its element's type.
llvm::Type *memoryType(Unit &unit, clang::QualType type);

/// Convert a scalar between those two forms, folding constants.
llvm::Value *toMemoryForm(Unit &unit, llvm::IRBuilderBase &builder, llvm::Value *value,
                          clang::QualType type);
llvm::Value *toValueForm(Unit &unit, llvm::IRBuilderBase &builder, llvm::Value *stored,
                         clang::QualType type);

/// In bytes. An incomplete type has size 0.
uint64_t sizeOf(Unit &unit, clang::QualType type);
/// The alignment that an object of `type` may be assumed to have, typedefs' attributes included.
llvm::Align alignOf(Unit &unit, clang::QualType type);
/// The offset of a field in its record, in bits.
uint64_t bitOffsetOf(Unit &unit, const clang::FieldDecl *field);
/// The offset in bytes of a direct non-virtual base, or of a virtual base in a complete object.
uint64_t baseOffsetOf(Unit &unit, const clang::CXXRecordDecl *derived,
                      const clang::CXXRecordDecl *base, bool isVirtual);
inline uint64_t nonVirtualBaseOffsetOf(Unit &unit, const clang::CXXRecordDecl *derived,
                                       const clang::CXXRecordDecl *base) {
  return baseOffsetOf(unit, derived, base, /*isVirtual=*/false);
}

/// The class of an object, or of what a pointer points to.
const abi::Record &recordBehind(Unit &unit, clang::QualType type);

/// Whether values of `type` live in memory: records and arrays, atomic or not.
bool isAggregate(clang::QualType type);

} // namespace tenon::lower
