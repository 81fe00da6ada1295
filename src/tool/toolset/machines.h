// The processor that a flag names, or that a linker's input is for.
#pragma once

#include "llvm/BinaryFormat/COFF.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace tenon::tool {

using Machine = llvm::COFF::MachineTypes;
constexpr Machine anyMachine = llvm::COFF::IMAGE_FILE_MACHINE_UNKNOWN;
constexpr Machine x86Machine = llvm::COFF::IMAGE_FILE_MACHINE_I386;
constexpr Machine x64Machine = llvm::COFF::IMAGE_FILE_MACHINE_AMD64;

/// The value of /MACHINE.
llvm::Expected<Machine> machineNamed(llvm::StringRef name);

/// Of an object, bitcode or a library. Any other file suits `anyMachine`.
Machine machineOf(llvm::MemoryBufferRef file);

} // namespace tenon::tool
