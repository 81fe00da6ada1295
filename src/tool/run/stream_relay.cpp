// Puts pipes between a Windows program and the files to which its streams are redirected.
//
// Wine 8 knows no name for a file that a process inherits, and then fails
// GetFileInformationByHandle, on which Microsoft's fstat relies. It has no such trouble with a
// pipe. Opening the file again would give it a name, but not the position that it shares with the
// shell.
#include "tool/run/stream_relay.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace tenon::tool {
namespace {

constexpr size_t relayedBytes = 64 << 10;

std::optional<llvm::sys::fs::UniqueID> regularFileOn(int descriptor) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(descriptor, status) || !is_regular_file(status))
    return std::nullopt;
  return status.getUniqueID();
}

llvm::Error cannotRelay() {
  return llvm::createStringError("cannot make a pipe: " + llvm::errnoAsErrorCode().message());
}

void closeEnd(int &end) {
  close(std::exchange(end, -1));
}

} // namespace

llvm::Error StreamRelay::divert(int stream) {
  const std::optional<llvm::sys::fs::UniqueID> file = regularFileOn(stream);
  if (!file)
    return llvm::Error::success();
  files_[stream] = fcntl(stream, F_DUPFD_CLOEXEC, 0);
  if (files_[stream] < 0)
    return cannotRelay();
  // One pipe keeps the order of two streams that go to one file.
  if (stream == STDERR_FILENO && regularFileOn(files_[STDOUT_FILENO]) == file) {
    dup2(STDOUT_FILENO, stream);
    return llvm::Error::success();
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return cannotRelay();
  const bool isInput = stream == STDIN_FILENO;
  const int ours = ends[isInput];
  dup2(ends[!isInput], stream);
  close(ends[!isInput]);
  fcntl(ours, F_SETFL, O_NONBLOCK);
  (isInput ? input_ : outputs_.emplace_back()) = {.file = files_[stream], .pipe = ours};
  return llvm::Error::success();
}

llvm::Error StreamRelay::start() {
  if (llvm::none_of(std::array{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}, regularFileOn))
    return llvm::Error::success();
  if (pipe2(stop_.data(), O_CLOEXEC) != 0)
    return cannotRelay();
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (llvm::Error error = divert(stream))
      return llvm::joinErrors(std::move(error), finish());
  thread_.emplace([this] { relay(); });
  return llvm::Error::success();
}

void StreamRelay::feedInput() {
  std::array<char, relayedBytes> bytes;
  const ssize_t size = read(input_.file, bytes.data(), bytes.size());
  if (size <= 0)
    return closeEnd(input_.pipe);
  const ssize_t sent = std::max<ssize_t>(write(input_.pipe, bytes.data(), size), 0);
  lseek(input_.file, sent - size, SEEK_CUR);
}

bool StreamRelay::drain(Channel &output) {
  std::array<char, relayedBytes> bytes;
  const ssize_t size = read(output.pipe, bytes.data(), bytes.size());
  if (size == 0)
    closeEnd(output.pipe);
  for (ssize_t done = 0; done < size;) {
    const ssize_t written = write(output.file, &bytes[done], size - done);
    if (written < 0) {
      // The program's next write then fails too.
      writeFailure_ = llvm::errnoAsErrorCode();
      closeEnd(output.pipe);
      return false;
    }
    done += written;
  }
  return size == relayedBytes;
}

/// Until it is stopped, or all pipes are closed. `poll` passes over a negative descriptor.
void StreamRelay::relay() {
  const auto isOpen = [](const Channel &channel) { return channel.pipe >= 0; };
  while (isOpen(input_) || llvm::any_of(outputs_, isOpen)) {
    std::vector<pollfd> watched{{stop_[0], POLLIN, 0}, {input_.pipe, POLLOUT, 0}};
    for (const Channel &output : outputs_)
      watched.push_back({output.pipe, POLLIN, 0});
    llvm::sys::RetryAfterSignal(-1, poll, watched.data(), watched.size(), -1);
    if (watched[0].revents != 0)
      return;
    if (watched[1].revents != 0)
      feedInput();
    for (const auto &[output, state] : llvm::zip_equal(outputs_, llvm::drop_begin(watched, 2)))
      if (state.revents != 0)
        drain(output);
  }
}

/// A process that the program started may go on writing. Nobody may wait for the one that serves
/// it, so that has no other files open.
void StreamRelay::leaveRestToOrphan() {
  if (llvm::all_of(outputs_, [](const Channel &output) { return output.pipe < 0; }) || fork() != 0)
    return;
  std::vector<int> kept;
  for (const Channel &output : outputs_)
    if (output.pipe >= 0)
      kept.insert(kept.end(), {output.file, output.pipe});
  llvm::sort(kept);
  int first = 0;
  for (const int descriptor : kept)
    close_range(std::exchange(first, descriptor + 1), descriptor - 1, 0);
  close_range(first, ~0U, 0);
  stop_[0] = input_.pipe = -1;
  relay();
  _exit(0);
}

llvm::Error StreamRelay::finish() {
  if (stop_[1] < 0)
    return llvm::Error::success();
  closeEnd(stop_[1]);
  if (thread_)
    thread_->join();
  // The next reader of the file starts with what the program has left.
  if (int unread = 0; input_.file >= 0 && ioctl(STDIN_FILENO, FIONREAD, &unread) == 0)
    lseek(input_.file, -unread, SEEK_CUR);
  for (const auto &[stream, file] : llvm::enumerate(files_))
    if (file >= 0)
      dup2(file, int(stream));
  for (Channel &output : outputs_)
    while (drain(output))
      continue;
  leaveRestToOrphan();
  if (writeFailure_)
    return llvm::createStringError("cannot write the program's output: " + writeFailure_.message());
  return llvm::Error::success();
}

} // namespace tenon::tool
