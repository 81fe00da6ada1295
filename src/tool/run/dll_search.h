// Where a Windows program finds its DLLs.
#pragma once

#include "tool/run/wine.h"

namespace tenon::tool {

/// Wine ignores PATH, which is how builds and tests on Windows show a program its DLLs. This adds
/// to WINEPATH those of its directories that hold something for Windows, and then Tenon's own DLLs.
void extendWinePath(WindowsMachine machine);

/// Says what to do about each DLL that the program needs, at any depth, and that is neither in
/// `system` nor anywhere else that Wine looks.
void explainMissingDlls(llvm::StringRef program, const std::string &system);

} // namespace tenon::tool
