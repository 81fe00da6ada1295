// Says, in the report of a crash in LLVM, which function of the source it was working on.
#pragma once

#include "clang/Basic/SourceManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace tenon::tool {

class BackendCrashNote final : public llvm::PrettyStackTraceEntry {
public:
  /// `sources` is null if the module was read as IR.
  BackendCrashNote(const llvm::Module &module, const clang::SourceManager *sources)
      : module_(module), sources_(sources) {}
  void print(llvm::raw_ostream &out) const override;

private:
  const llvm::Module &module_;
  const clang::SourceManager *sources_;
};

} // namespace tenon::tool
