// Refuses each attribute, flag and feature that the baseline back end has not been taught.
#pragma once

#include "backend/baseline/unit/unit.h"

#include "llvm/ADT/DenseSet.h"

namespace tenon::backend::baseline {

/// The extensions of x86-64 that change which instructions are chosen.
struct Features {
  bool hasPopulationCount = false;
  bool hasRounding = false;
  bool hasFusedMultiplyAdd = false;
};

class Vetter {
public:
  explicit Vetter(Unit &unit) : unit_(unit), sourcePlaceKind_(unit.module.getMDKindID("srcloc")) {}

  /// Its flags, and the properties of its globals.
  void vetModule();
  /// Those of a function or a call.
  void vet(llvm::AttributeList attributes) {
    if (!attributes.isEmpty() && known_.insert(attributes.getRawPointer()).second)
      vetEach(attributes);
  }
  Features featuresOf(const llvm::Function &function);

private:
  void vetEach(llvm::AttributeList attributes);
  void vetObject(const llvm::GlobalObject &global);

  Unit &unit_;
  const unsigned sourcePlaceKind_;
  llvm::DenseSet<const void *> known_;
  llvm::DenseMap<const char *, Features> features_;
};

} // namespace tenon::backend::baseline
