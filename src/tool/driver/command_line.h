// Questions about a driver's command line, for the steps that add to it.
#pragma once

#include "clang/Driver/Types.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/StringSaver.h"

#include <vector>

namespace tenon::tool {

/// The first word is the program. Faults are left for the driver to report.
llvm::opt::InputArgList parseDriverFlags(llvm::ArrayRef<const char *> commandLine);

/// The arguments of a -cc1 or -cc1as job, that word included. Faults are left for the job to
/// report.
llvm::opt::InputArgList parseJobFlags(llvm::ArrayRef<const char *> job);

/// Puts `words` in the place of a flag with at most one value, which `parseDriverFlags` found in
/// `commandLine`. That moves the later flags.
void replaceFlag(llvm::SmallVectorImpl<const char *> &commandLine, const llvm::opt::Arg &flag,
                 llvm::ArrayRef<const char *> words);

/// A word for a command line, which lives as long as `saver`'s storage.
const char *savedWord(llvm::StringSaver &saver, const llvm::Twine &text);

bool targetsMicrosoft(const llvm::opt::ArgList &flags);
bool targetsAArch64(const llvm::opt::ArgList &flags);
/// 32-bit Windows, by its triple or by `-m32`.
bool targetsWin32(const llvm::opt::ArgList &flags);

/// TY_INVALID for a suffix that Clang does not know.
clang::driver::types::ID typeByExtension(llvm::StringRef path);

struct DriverInput {
  clang::driver::types::ID type;
  /// Its type comes from `-x`, and not from its suffix.
  bool isForced;
  /// Among the words that were parsed.
  unsigned index;
};

/// The input files before any `--`, in order.
std::vector<DriverInput> inputsOf(const llvm::opt::ArgList &flags);

/// The driver counts a linker flag as an input, so ours would make it link after `-v` alone or
/// after precompiling a header.
bool hasLinkableInput(const llvm::opt::ArgList &flags);

} // namespace tenon::tool
