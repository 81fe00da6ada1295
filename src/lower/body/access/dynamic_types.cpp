// -fstrict-vtable-pointers: while one pointer leads to an object, that object keeps its class.
#include "lower/body/access/dynamic_types.h"

#include "emit/cxx/abi.h"
#include "emit/cxx/table_access.h"
#include "lower/symbols/class_linkage.h"
#include "lower/types/types.h"

#include "clang/AST/DeclCXX.h"
#include "llvm/IR/InstIterator.h"

namespace tenon::lower {
namespace {

struct TableHolders {
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> known;
};

bool mayHoldTables(Unit &unit, clang::QualType type) {
  const clang::CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!record)
    return false;
  if (!record->hasDefinition() || record->isDynamicClass())
    return true;
  auto &known = unit.get<TableHolders>().known;
  if (const auto found = known.find(record); found != known.end())
    return found->second;
  const auto holds = [&](const auto &part) { return mayHoldTables(unit, part.getType()); };
  const bool result = llvm::any_of(record->bases(), holds) ||
                      llvm::any_of(llvm::make_pointee_range(record->fields()), holds);
  return known[record] = result;
}

bool carriesDynamicType(Body &body, const llvm::Value *pointer, clang::QualType type) {
  return hasStrictTablePointers(body.unit) && !type.isNull() && pointer->getType()->isPointerTy() &&
         !llvm::isa<llvm::ConstantPointerNull>(pointer) && mayHoldTables(body.unit, type);
}

} // namespace

llvm::Value *launderPointer(Body &body, llvm::Value *pointer, clang::QualType type) {
  return carriesDynamicType(body, pointer, type) ? body.builder.CreateLaunderInvariantGroup(pointer)
                                                 : pointer;
}

llvm::Value *stripPointer(Body &body, llvm::Value *pointer, clang::QualType type) {
  return carriesDynamicType(body, pointer, type) ? body.builder.CreateStripInvariantGroup(pointer)
                                                 : pointer;
}

/// The constructor's own stores are not marked, since it cannot tell whether they are the last.
void noteDynamicType(Body &body, Address object, const clang::CXXConstructorDecl *constructor) {
  const clang::CXXRecordDecl *parent = constructor->getParent();
  if (!hasStrictTablePointers(body.unit) || !parent->isDynamicClass())
    return;
  const abi::Record &record = importRecord(body.unit, parent);
  // The tables must be ones that this unit could name anyway.
  const bool isNamedHere = constructor->hasBody() && !constructor->hasAttr<clang::DLLImportAttr>();
  if (record.facts.isNoVtable || !(isNamedHere || copiesItaniumTables(body.unit, parent)))
    return;
  for (const auto &[offset, table] : emit::cxxAbiOf(body.module).tables->pointersOf(record))
    emit::storeFinalTablePointer(body, table,
                                 object.offsetBy(body.builder, static_cast<int64_t>(offset)));
}

void forgetDynamicTypes(Body &constructor) {
  if (!hasStrictTablePointers(constructor.unit))
    return;
  for (llvm::Instruction &instruction : llvm::instructions(constructor.ir))
    if (llvm::isa<llvm::LoadInst>(instruction))
      instruction.setMetadata(llvm::LLVMContext::MD_invariant_group, nullptr);
}

} // namespace tenon::lower
