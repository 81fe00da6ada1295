// Optimises a module and writes it as IR, assembly or an object file.
#pragma once

#include "backend/options.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <cstdint>

namespace llvm {
class Module;
class raw_pwrite_stream;
} // namespace llvm

namespace tenon::backend {

enum class OutputKind : std::uint8_t { TextualIR, Bitcode, Assembly, Object };

struct Output {
  OutputKind kind;
  llvm::raw_pwrite_stream &stream;
  /// Where split DWARF goes, if it has a file of its own.
  llvm::raw_pwrite_stream *splitDwarf = nullptr;
  /// Where ThinLTO's summary goes a second time, for a link that needs nothing else.
  llvm::raw_pwrite_stream *thinLink = nullptr;
};

/// Problems in the program, such as bad inline assembly, go to the diagnostic handler of the
/// module's context. The result is an error only when the back end could not run.
///
/// `makeRoom` is called once before LLVM's optimiser or back end runs, which need much memory.
llvm::Error compileModule(llvm::Module &module, const Options &options, const Output &output,
                          llvm::function_ref<void()> makeRoom);

} // namespace tenon::backend
