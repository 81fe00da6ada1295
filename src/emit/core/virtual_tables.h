// The virtual tables of classes, under either ABI.
#pragma once

#include "abi/layout/thunk.h"
#include "emit/core/function_builder.h"

#include "llvm/ADT/SetVector.h"

namespace tenon::emit {

/// Tables are declared when they are first referred to, and defined by `definePending`.
class VirtualTables {
public:
  virtual ~VirtualTables() = default;

  /// The pointers to tables in a complete object, by their offset in bytes.
  using Pointers = llvm::SmallVector<std::pair<uint64_t, llvm::Constant *>>;
  virtual Pointers pointersOf(const abi::Record &record) = 0;

  /// The first step of constructing a complete object that has virtual bases.
  virtual void prepareCompleteObject(FunctionBuilder &function, Address object,
                                     const abi::Record &record) = 0;
  /// Makes `record` the dynamic type of `object`, as its constructors and destructor do. `vtt` is
  /// what an Itanium base-object variant received, or null.
  virtual void setDynamicType(FunctionBuilder &function, Address object, const abi::Record &record,
                              llvm::Value *vtt) = 0;
  /// The hidden argument for a constructor or destructor of `base`, which has virtual bases, when
  /// one of `record` calls it. `vtt` is as above.
  virtual llvm::Value *hiddenArgumentForBase(FunctionBuilder &function, const abi::Record &record,
                                             abi::Subobject base, llvm::Value *vtt) = 0;

  /// Asks for the tables of `record`, even if nothing refers to them.
  void require(const abi::Record &record) { required_.insert(&record); }
  /// Defines the tables that this unit must have, adding to NeededFunctions. Returns whether there
  /// was anything to do.
  bool definePending() {
    bool hasWork = defined_ < required_.size();
    while (defined_ < required_.size())
      define(*required_[defined_++]);
    return hasWork;
  }

private:
  virtual void define(const abi::Record &record) = 0;

  llvm::SetVector<const abi::Record *> required_;
  size_t defined_ = 0;
};

} // namespace tenon::emit
