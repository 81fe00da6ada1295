// Tenon's own Wine prefix, which any number of processes share.
#include "tool/run/wine_prefix.h"

#include "tool/run/child.h"
#include "tool/support/installation.h"
#include "tool/support/output_files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <chrono>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tenon::tool {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::array<llvm::StringRef, 11> runtimeDlls{"concrt140",
                                                      "msvcp140",
                                                      "msvcp140_1",
                                                      "msvcp140_2",
                                                      "msvcp140_atomic_wait",
                                                      "msvcp140_codecvt_ids",
                                                      "ucrtbase",
                                                      "vccorlib140",
                                                      "vcruntime140",
                                                      "vcruntime140_1",
                                                      "vcruntime140_threads"};

/// How long the server outlives the last program. Starting it takes twenty times as long as a run.
constexpr std::chrono::seconds serverLinger{30};
constexpr int warmUpAttempts = 4;

/// Lists the DLLs that the prefix was given. Its modification time is that of the last warm-up.
constexpr llvm::StringRef stampName = "/tenon-contents";

std::string environmentVariable(llvm::StringRef name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

/// Where fetch-packages and fetch-wine32 put what they install. They run before Tenon is built, so
/// the rule is a script's.
llvm::Expected<std::string> dataDirectory() {
  llvm::Expected<std::string> line = outputOfChild({supportPath("data-directory")});
  if (line && line->ends_with('\n'))
    line->pop_back();
  return line;
}

} // namespace

llvm::Error WinePrefix::findSystemWine(const std::string &data) {
  llvm::ErrorOr<std::string> loader = llvm::sys::findProgramByName("wine");
  llvm::ErrorOr<std::string> server = llvm::sys::findProgramByName("wineserver");
  if (!loader || !server)
    return llvm::createStringError("a Windows program needs Wine, which is not on PATH "
                                   "(on Debian: apt-get install wine wine64)");
  loader_ = *loader;
  server_ = *server;
  std::string installed = data + "/windows/";
  for (llvm::StringRef name : runtimeDlls)
    if (std::string path = (installed + name + ".dll").str(); fs::exists(path))
      microsoftDlls_.push_back(std::move(path));
  return llvm::Error::success();
}

/// The 32-bit Wine. It has only its own runtime: conda-forge has no 32-bit DLLs of Microsoft's.
llvm::Error WinePrefix::findPrivateWine(const std::string &data) {
  loader_ = data + "/wine32/lib/wine/wine";
  server_ = loader_ + "server";
  if (!fs::can_execute(loader_))
    return llvm::createStringError("a 32-bit Windows program needs a 32-bit Wine: run " +
                                   supportPath("fetch-wine32"));
  const std::string inherited = environmentVariable("LD_LIBRARY_PATH");
  const std::string libraries = data + "/wine32/lib/i386-linux-gnu";
  setenv("LD_LIBRARY_PATH", (inherited.empty() ? libraries : libraries + ":" + inherited).c_str(),
         /*replace=*/1);
  // These would name the user's own Wine.
  for (const char *variable : {"WINELOADER", "WINESERVER", "WINEDLLPATH"})
    unsetenv(variable);
  return llvm::Error::success();
}

llvm::Expected<WinePrefix> WinePrefix::locate(WindowsMachine machine) {
  const bool is32Bit = machine == WindowsMachine::X86;
  llvm::Expected<std::string> data = dataDirectory();
  if (!data)
    return data.takeError();
  WinePrefix prefix;
  if (llvm::Error error = is32Bit ? prefix.findPrivateWine(*data) : prefix.findSystemWine(*data))
    return error;
  llvm::SmallString<128> cache;
  if (!llvm::sys::path::cache_directory(cache) || fs::make_absolute(cache))
    return llvm::createStringError("no directory for Wine's files: set XDG_CACHE_HOME");
  prefix.directory_ = (cache + (is32Bit ? "/tenon/wine32" : "/tenon/wine")).str();
  setenv("WINEPREFIX", prefix.directory_.c_str(), /*replace=*/1);
  // These would describe the user's own prefix.
  unsetenv("WINEARCH");
  return prefix;
}

std::string WinePrefix::runtimeOverrides() const {
  // The prefix keeps its copies after the originals are removed, so Wine's are asked for by name.
  std::string overrides = llvm::join(runtimeDlls, ",") + "=b,n";
  for (const std::string &path : microsoftDlls_)
    overrides += (";" + llvm::sys::path::stem(path) + "=n").str();
  return overrides;
}

std::string WinePrefix::describeContents() const {
  std::string description;
  for (const std::string &path : microsoftDlls_) {
    fs::file_status status;
    if (!fs::status(path, status))
      llvm::raw_string_ostream(description)
          << path << ' ' << status.getSize() << ' '
          << llvm::sys::toTimeT(status.getLastModificationTime()) << '\n';
  }
  return description;
}

bool WinePrefix::isComplete() const {
  auto stamp = llvm::MemoryBuffer::getFile(directory_ + stampName);
  return stamp && (*stamp)->getBuffer().starts_with(describeContents());
}

/// If so, the server is running and not about to stop. Runs do not extend this: were the server
/// killed, each would start one that does not linger.
bool WinePrefix::wasWarmedRecently() const {
  fs::file_status status;
  if (fs::status(directory_ + stampName, status))
    return false;
  return std::chrono::system_clock::now() - status.getLastModificationTime() < serverLinger / 2;
}

/// Before its first program, Wine makes or updates the prefix and starts its services. Were that
/// program the user's, Wine's messages would go to its streams and the services would hold them.
llvm::Error WinePrefix::warmUp() const {
  const std::vector<std::string> arguments{loader_, "hostname"};
  for (int attempt = 0; attempt < warmUpAttempts; ++attempt) {
    // This fails, harmlessly, if the server is already running.
    std::string linger = "-p" + std::to_string(serverLinger.count());
    llvm::consumeError(runChild({server_, linger}, Attachment::Detached).takeError());
    llvm::Expected<Ending> ending = runChild(arguments, Attachment::Detached);
    if (!ending)
      return ending.takeError();
    if (ending->status == 0)
      return llvm::Error::success();
  }
  return llvm::createStringError("Wine does not work; to see why, run: WINEPREFIX=" + directory_ +
                                 " " + llvm::join(arguments, " "));
}

llvm::Error WinePrefix::installDlls() const {
  for (const std::string &path : microsoftDlls_) {
    auto dll = llvm::MemoryBuffer::getFile(path);
    if (!dll)
      return llvm::createFileError(path, dll.getError());
    // A running program may have the old copy mapped, so it is not written in place.
    const std::string copy = (systemDirectory() + "/" + llvm::sys::path::filename(path)).str();
    if (llvm::Error error = writeWholeFile(copy, (*dll)->getBuffer()))
      return error;
  }
  return writeWholeFile((directory_ + stampName).str(), describeContents());
}

llvm::Error WinePrefix::startUnderLock() const {
  std::string lockPath = directory_ + "/tenon-lock";
  int lock = -1;
  if (std::error_code code = fs::create_directories(directory_))
    return llvm::createFileError(directory_, code);
  if (std::error_code code = fs::openFileForWrite(lockPath, lock, fs::CD_OpenAlways))
    return llvm::createFileError(lockPath, code);
  llvm::scope_exit unlock([&] { close(lock); });
  if (std::error_code code = fs::lockFile(lock))
    return llvm::createFileError(lockPath, code);
  // A prefix without a stamp may be half made. Wine sets it up again if its own stamp is gone.
  if (!fs::exists(directory_ + stampName))
    (void)fs::remove(directory_ + "/.update-timestamp");
  if (llvm::Error error = warmUp())
    return error;
  return isComplete() ? llvm::Error::success() : installDlls();
}

llvm::Error WinePrefix::makeReady(RecentUse recentUse) const {
  if (recentUse == RecentUse::Trusted && wasWarmedRecently() && isComplete())
    return llvm::Error::success();
  if (llvm::Error error = startUnderLock())
    return error;
  utimensat(AT_FDCWD, (directory_ + stampName).str().c_str(), nullptr, 0);
  return llvm::Error::success();
}

} // namespace tenon::tool
