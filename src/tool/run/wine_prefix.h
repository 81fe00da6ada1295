// Tenon's own Wine prefix, which any number of processes share.
#pragma once

#include "tool/run/wine.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tenon::tool {

class WinePrefix {
public:
  /// Finds Wine, the prefix's place and Microsoft's DLLs, and points this process's WINEPREFIX at
  /// the prefix. It may not exist yet.
  static llvm::Expected<WinePrefix> locate(WindowsMachine machine);

  /// Whether a recent use is taken as proof that the prefix is ready.
  enum class RecentUse : char { Trusted, Doubted };
  /// Makes sure that the prefix is complete and its server running.
  llvm::Error makeReady(RecentUse recentUse) const;

  /// The path of the `wine` program.
  const std::string &loader() const { return loader_; }

  /// Where Windows's own DLLs are.
  std::string systemDirectory() const { return directory_ + "/drive_c/windows/system32"; }

  /// The entry for WINEDLLOVERRIDES that picks the runtime: Microsoft's, if installed, or Wine's.
  std::string runtimeOverrides() const;

private:
  llvm::Error findSystemWine(const std::string &data);
  llvm::Error findPrivateWine(const std::string &data);
  std::string describeContents() const;
  bool isComplete() const;
  bool wasWarmedRecently() const;
  llvm::Error warmUp() const;
  llvm::Error installDlls() const;
  llvm::Error startUnderLock() const;

  std::string loader_;
  std::string server_;
  std::string directory_;
  /// The paths of those of Microsoft's DLLs that set-up has installed.
  std::vector<std::string> microsoftDlls_;
};

} // namespace tenon::tool
