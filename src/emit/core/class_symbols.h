// What a front end says about the symbols of classes, and which of its functions they need.
#pragma once

#include "abi/layout/thunk.h"
#include "emit/core/module_builder.h"

#include <optional>
#include <string>
#include <vector>

namespace tenon::emit {

struct SymbolTraits {
  llvm::GlobalValue::LinkageTypes linkage = llvm::GlobalValue::LinkOnceODRLinkage;
  llvm::GlobalValue::VisibilityTypes visibility = llvm::GlobalValue::DefaultVisibility;
  bool isExported = false;
  /// False if another unit has the definition. Only the visibility then counts.
  bool isDefinedHere = true;
};

/// The function in a slot of a virtual table: a method, or a thunk to it.
struct SlotFunction {
  const abi::Method *method = nullptr;
  /// For a destructor: the variant that also frees the object, and not the complete one.
  bool isDeleting = false;
  abi::Thunk thunk = {};
};

/// A source type, in the front end's own terms. Equal types have equal handles.
using TypeHandle = const void *;

/// Names and linkage. An implementation only answers: it must add nothing to the module.
class ClassSymbols {
public:
  virtual ~ClassSymbols() = default;

  virtual std::string functionName(const SlotFunction &function) = 0;
  /// Asked once the unit is complete, since a key function may come late.
  virtual SymbolTraits tableTraits(const abi::Record &record) = 0;

  /// Whether virtual tables lead to RTTI.
  virtual bool tablesHaveTypeInfo() = 0;
  virtual TypeHandle typeOf(const abi::Record &record) = 0;
  virtual std::string typeInfoName(TypeHandle type) = 0;
  /// The text that `std::type_info` holds.
  virtual std::string decoratedName(TypeHandle type) = 0;
  virtual SymbolTraits typeInfoTraits(TypeHandle type) = 0;
};

/// The part of a module that lists the functions its tables refer to. Each is in the module under
/// its name, perhaps only as a stand-in of another type. The front end empties the queue, declaring
/// or defining them.
struct NeededFunctions {
  std::vector<SlotFunction> queue;
};

/// What a slot holds. `handler` is the runtime's function for a pure or a deleted method.
llvm::Constant *slotValue(ModuleBuilder &module, ClassSymbols &symbols,
                          const SlotFunction &function, llvm::StringRef handler);

/// Finds or declares a constant whose type is not known until it is defined.
llvm::GlobalVariable &declareClassData(ModuleBuilder &module, llvm::StringRef name);
void defineClassData(llvm::GlobalVariable &global, llvm::Constant *value,
                     const SymbolTraits &traits);
/// Gives a definition its linkage, visibility, DLL storage and COMDAT.
void applyTraits(llvm::GlobalObject &global, const SymbolTraits &traits);

} // namespace tenon::emit
