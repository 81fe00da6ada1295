// What an object says of the exports of the DLL that it will be part of.
#pragma once

#include "llvm/Object/COFFImportFile.h"

namespace tenon::tool {

/// Adds what the object exports by `dllexport`, and gives an export of 32-bit Windows the decorated
/// name under which the object defines it. Anything but a COFF object changes nothing.
llvm::Error addExportsOfObject(llvm::MemoryBufferRef bytes,
                               std::vector<llvm::object::COFFShortExport> &exports);

} // namespace tenon::tool
