// Keeps the compiles of a parallel build from all filling the same entry.
#pragma once

#include "tool/cache/cache_store.h"

namespace tenon::tool {

/// A claim is a lock on one byte of an empty file, so it ends with its process at the latest.
/// It only saves work: where there are no locks, every claim is granted.
class FillClaims {
public:
  explicit FillClaims(const CacheStore &store);
  FillClaims(const FillClaims &) = delete;
  FillClaims &operator=(const FillClaims &) = delete;
  /// Gives up the claims.
  ~FillClaims();

  bool isClaimedByAnother(llvm::StringRef key) const;
  /// False if another process has it.
  bool claim(llvm::StringRef key) const;
  /// Waits for the other process to finish, but only for a few seconds. False if it has not.
  bool claimInTurn(llvm::StringRef key) const;

private:
  int file_;
};

} // namespace tenon::tool
