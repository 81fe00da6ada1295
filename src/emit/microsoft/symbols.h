// What a front end says about the symbols of Microsoft classes.
#pragma once

#include "emit/core/class_symbols.h"

namespace tenon::abi {
struct TablePointer;
}

namespace tenon::emit::microsoft {

/// How RTTI reaches one base from the class being described. A descriptor's name spells it out.
struct BasePlacement {
  const abi::Record *record = nullptr;
  /// From the innermost virtual base on the way, or else from the class.
  uint32_t offset = 0;
  /// Where the class's vbptr and that virtual base's entry are. -1 and 0 if there is none.
  int32_t vbptrOffset = -1;
  uint32_t vbtableOffset = 0;
  uint32_t flags = 0;
};

class Symbols : public ClassSymbols {
public:
  virtual std::string vftableName(const abi::Record &record, const abi::TablePointer &vfptr) = 0;
  virtual std::string vbtableName(const abi::Record &record, const abi::TablePointer &vbptr) = 0;
  virtual std::string locatorName(const abi::Record &record, const abi::TablePointer &vfptr) = 0;
  virtual std::string hierarchyName(const abi::Record &record) = 0;
  virtual std::string baseArrayName(const abi::Record &record) = 0;
  virtual std::string baseDescriptorName(const BasePlacement &base) = 0;
};

} // namespace tenon::emit::microsoft
