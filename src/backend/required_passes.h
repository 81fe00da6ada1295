// Which of LLVM's passes an unoptimised module has work for.
#pragma once

#include <cstdint>

namespace llvm {
class Module;
}

namespace tenon::backend {

enum class RequiredPasses : uint8_t { None, ForcedInlining, All };

/// Some of the passes of -O0 read every instruction to find that they have nothing to do. This
/// reads only the functions and their callers.
RequiredPasses passesRequiredBy(const llvm::Module &module);

} // namespace tenon::backend
