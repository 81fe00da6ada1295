// The facts about a platform that its ABI depends on.
#include "abi/model/target.h"

#include "base/check.h"

namespace tenon::abi {

Target Target::x86_64Linux() {
  return {};
}

Target Target::x86_64Windows() {
  return {.system = System::Windows,
          .cxxAbi = CxxAbi::Microsoft,
          .longSize = 4,
          .longDouble = FloatFormat::Double,
          // The most that a COFF section can be aligned to.
          .maxVectorAlignment = 8192};
}

Target Target::x86_64MinGw() {
  return {.system = System::Windows, .longSize = 4, .maxVectorAlignment = 8192};
}

Target Target::x86Windows() {
  Target target = x86_64Windows();
  target.architecture = Architecture::X86;
  target.pointerSize = 4;
  return target;
}

Target Target::x86Linux() {
  return {.architecture = Architecture::X86,
          .pointerSize = 4,
          .longSize = 4,
          .doubleAlignment = 4,
          .x87Size = 12,
          .x87Alignment = 4,
          .maxBitIntAlignment = 4,
          .vectorRegisterSize = 0,
          .hasMmx = false,
          .hasSse2 = false,
          .returnsRecordsInRegisters = false};
}

Target Target::aarch64Linux() {
  return {.architecture = Architecture::AArch64,
          .longDouble = FloatFormat::Quad,
          .maxBitIntAlignment = 16,
          .maxVectorAlignment = 16,
          .unnamedBitFieldsAlign = true};
}

bool Target::hasMicrosoftCLibrary() const {
  switch (system) {
  case System::Linux:
    return false;
  case System::Windows:
    return true;
  }
  brokenRule("a system has a C library");
}

} // namespace tenon::abi
