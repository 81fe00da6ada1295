// Checks each type of a translation unit against Clang.
//
// The importer compares layouts by itself. This adds the tables, the sizes of all types and the
// reach of bit-field accesses.
#include "abi/layout/record_layout.h"
#include "checks.h"
#include "descriptions.h"

namespace tenon::oracle {
namespace {

bool overlap(uint64_t first, uint64_t firstSize, uint64_t second, uint64_t secondSize) {
  return first < second + secondSize && second < first + firstSize;
}

/// An access must cover its field, and touch no other memory location and no reusable padding.
bool isAccessSound(const abi::Target &target, const abi::Record &record, size_t index) {
  const abi::Field &field = record.fields[index];
  const abi::BitFieldAccess &access = field.access;
  if (access.offset * 8 + access.shift != field.bitOffset ||
      access.shift + access.width > access.size * 8 ||
      access.offset + access.size > std::min(record.layout.dataSize, record.layout.nonVirtualSize))
    return false;
  bool isSameRun = true;
  for (const abi::Field &later : llvm::ArrayRef(record.fields).drop_front(index + 1)) {
    isSameRun &= later.bitWidth.value_or(0) != 0;
    uint64_t bits = later.bitWidth.value_or(later.type->size * 8);
    if (!record.isUnion && !isSameRun && !abi::isZeroSize(target, later) &&
        overlap(access.offset * 8, uint64_t{access.size} * 8, later.bitOffset, bits))
      return false;
  }
  return llvm::none_of(record.layout.virtualBases, [&](const abi::VirtualBase &base) {
    const abi::RecordLayout &part = base.record->layout;
    return !part.isEmpty && overlap(access.offset, access.size, base.offset, part.nonVirtualSize);
  });
}

/// `empty_bases` can put a vbptr before the primary base. Clang then gives new methods no slot, and
/// crashes when asked for one, so it is no oracle for such a class.
bool hasDisplacedPrimaryBase(const abi::Record &record) {
  return llvm::any_of(record.bases, [&](const abi::Base &base) {
    bool isPrimary = base.record == record.layout.primaryBase && !base.isVirtual;
    return (isPrimary && base.offset != 0) || hasDisplacedPrimaryBase(*base.record);
  });
}

void checkTables(lower::Unit &unit, const clang::CXXRecordDecl *decl) {
  Descriptions lines = unit.module.model.target().isMicrosoft()
                           ? describeMicrosoftTables(unit, decl)
                           : describeItaniumTables(unit, decl);
  if (lines.ours == lines.clang)
    return;
  auto [ours, theirs] = std::ranges::mismatch(lines.ours, lines.clang);
  std::string context =
      llvm::join(ours - std::min<ptrdiff_t>(ours - lines.ours.begin(), 12), ours, "\n");
  unit.error(decl->getLocation(),
             "the tables differ after:\n" + context +
                 "\nTenon: " + (ours == lines.ours.end() ? "nothing" : *ours) +
                 "\nClang: " + (theirs == lines.clang.end() ? "nothing" : *theirs));
}

void checkRecord(lower::Unit &unit, const clang::RecordDecl *decl) {
  const abi::Record &record = lower::importRecord(unit, decl);
  for (const auto &[index, field] : llvm::enumerate(record.fields))
    if (field.bitWidth.value_or(0) != 0 &&
        !isAccessSound(unit.module.model.target(), record, index))
      unit.error(lower::declOf(field)->getLocation(), "the access to this bit-field is unsound");
  if (record.layout.isDynamic() && !hasDisplacedPrimaryBase(record))
    checkTables(unit, lower::classOf(record));
}

/// Clang makes every builtin type, for all languages and targets, whether it is used or not.
bool isLowerable(const clang::Type *type) {
  if (type->isDependentType() || type->isUndeducedType() || type->isIncompleteType() ||
      type->isFunctionType() || type->isObjCObjectType() || type->isVariablyModifiedType())
    return false;
  const auto *builtin = type->getAs<clang::BuiltinType>();
  return !builtin ||
         (builtin->getKind() != clang::BuiltinType::Ibm128 &&
          (builtin->isInteger() || builtin->isFloatingPoint() || builtin->isMFloat8Type()));
}

void checkType(lower::Unit &unit, clang::QualType type) {
  clang::TypeInfo theirs = unit.ast.getTypeInfo(type);
  uint64_t allocated =
      unit.module.ir.getDataLayout().getTypeAllocSize(lower::memoryType(unit, type));
  uint64_t size = static_cast<uint64_t>(unit.ast.getTypeSizeInChars(type).getQuantity());
  if (lower::sizeOf(unit, type) != size || allocated != size ||
      lower::alignOf(unit, type) != theirs.Align / 8)
    unit.error({}, "the size or alignment of '" + type.getAsString() + "' is wrong");
}

} // namespace

size_t checkLayouts(lower::Unit &unit) {
  clang::ASTContext &ast = unit.ast;
  // Clang makes the type of a C struct only when something uses it.
  for (const clang::Decl *decl : ast.getTranslationUnitDecl()->decls())
    if (const auto *record = llvm::dyn_cast<clang::RecordDecl>(decl))
      ast.getCanonicalTagType(record);

  llvm::DenseSet<const clang::RecordDecl *> checked;
  // Checking makes further types, so this works on a copy of the list.
  for (const clang::Type *type : llvm::to_vector(ast.getTypes())) {
    if (!isLowerable(type))
      continue;
    checkType(unit, {type, 0});
    const clang::RecordDecl *record = type->getAsRecordDecl();
    if (record && !record->isImplicit() && checked.insert(record).second)
      checkRecord(unit, record);
  }
  return checked.size();
}

} // namespace tenon::oracle
