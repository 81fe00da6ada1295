// Puts pipes between a Windows program and the files to which its streams are redirected.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/thread.h"

#include <array>
#include <optional>
#include <vector>

namespace tenon::tool {

/// Between `start` and `finish`, each standard stream of this process that was a regular file is a
/// pipe, which a child inherits.
class StreamRelay {
public:
  StreamRelay() = default;
  StreamRelay(const StreamRelay &) = delete;
  StreamRelay &operator=(const StreamRelay &) = delete;

  llvm::Error start();
  /// Puts the files back, with all that has been written so far. Fails if they did not take it.
  llvm::Error finish();

private:
  struct Channel {
    /// The file, under another number.
    int file;
    /// Our end of the pipe, or -1 once it is closed.
    int pipe;
  };

  llvm::Error divert(int stream);
  void relay();
  void feedInput();
  /// Returns whether there may be more at once.
  bool drain(Channel &output);
  void leaveRestToOrphan();

  /// What each diverted stream was, or -1.
  std::array<int, 3> files_{-1, -1, -1};
  Channel input_{-1, -1};
  std::vector<Channel> outputs_;
  /// Closing the second wakes the thread for the last time.
  std::array<int, 2> stop_{-1, -1};
  std::optional<llvm::thread> thread_;
  std::error_code writeFailure_;
};

} // namespace tenon::tool
