// Itanium `std::type_info` objects.
#pragma once

#include "emit/itanium/symbols.h"

#include "llvm/ADT/MapVector.h"

namespace tenon::emit::itanium {

/// They are declared on first use and defined late, when the front end knows which classes stay
/// incomplete and which key functions the unit has.
class TypeInfos {
public:
  TypeInfos(ModuleBuilder &module, Symbols &symbols) : module_(module), symbols_(symbols) {}

  llvm::GlobalVariable *get(TypeHandle type);
  llvm::GlobalVariable *get(const abi::Record &record) { return get(symbols_.typeOf(record)); }
  /// Returns whether there was anything to do.
  bool definePending();

private:
  using Fields = llvm::SmallVector<llvm::Constant *, 8>;

  void define(TypeHandle type, llvm::GlobalVariable &global);
  llvm::Constant *defineName(TypeHandle type, const SymbolTraits &traits);
  /// These add what follows the name. They return the runtime's class that has such fields.
  llvm::StringRef addFields(Fields &fields, const TypeShape &shape);
  llvm::StringRef addBases(Fields &fields, const abi::Record *record);
  void addPointee(Fields &fields, const TypeShape &shape);

  ModuleBuilder &module_;
  Symbols &symbols_;
  llvm::MapVector<TypeHandle, llvm::GlobalVariable *> globals_;
  size_t defined_ = 0;
};

} // namespace tenon::emit::itanium
