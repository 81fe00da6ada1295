// Tells the link-time optimiser which classes each virtual table serves, and each virtual call
// expects. Where it then sees all of a class's tables, it can call directly and drop unused
// methods.
#pragma once

#include "abi/layout/itanium_tables.h"
#include "abi/layout/microsoft_tables.h"
#include "abi/layout/subobjects.h"
#include "emit/core/function/function_builder.h"

namespace tenon::emit {

/// What a front end says of its classes. Units must agree on it, whichever compiler made them.
class TableTypes {
public:
  /// Where classes that derive from a class may be, from the widest to the narrowest.
  enum class Reach : uint8_t { Anywhere, AnywhereUnlessLinkerDenies, LinkedFile, Unit };
  /// What virtual calls say: nothing, their class, or their slot too.
  enum class Calls : uint8_t { Plain, NameClass, NameSlot };

  explicit TableTypes(Calls calls) : calls(calls) {}
  virtual ~TableTypes() = default;

  virtual llvm::Metadata *nameOf(const abi::Record &record) = 0;
  /// The types of the pointers to members of `record` that can lead to the slot of `method`.
  virtual llvm::SmallVector<llvm::Metadata *, 2> namesOfPointersTo(const abi::Record &record,
                                                                   const abi::Method &method) = 0;
  virtual Reach reachOf(const abi::Record &record) = 0;

  const Calls calls;
};

/// A part of a module. Without types, nothing is said.
struct TableTyping {
  std::unique_ptr<TableTypes> types;
};

/// `group` is that of `complete`, or one of its construction groups.
void describeVtableGroup(ModuleBuilder &module, llvm::GlobalVariable &global,
                         const abi::VtableGroup &group, const abi::Record &complete);
/// The first slot is `start` bytes into `global`.
void describeVftable(ModuleBuilder &module, llvm::GlobalVariable &global, uint64_t start,
                     const abi::Record &record, const abi::TablePointer &vfptr);

/// Loads the function in slot `index` for an object of class `record`, which starts with the
/// pointer to the table.
llvm::Value *loadMethodOf(FunctionBuilder &function, llvm::Value *object, const abi::Record &record,
                          uint64_t index);
/// Loads the function `offset` bytes into `table`, for a member pointer of the type `name`. That is
/// null where calls do not name their slots.
llvm::Value *loadMethodThrough(FunctionBuilder &function, llvm::Value *table, llvm::Value *offset,
                               llvm::Metadata *name);

} // namespace tenon::emit
