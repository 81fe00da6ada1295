// Runs a Windows program under Wine.
#include "tool/run/wine.h"

#include "tool/run/dll_search.h"
#include "tool/run/stream_relay.h"
#include "tool/run/wine_prefix.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <clocale>
#include <cstdlib>
#include <sys/personality.h>
#include <vector>

namespace tenon::tool {
namespace {

constexpr int startAttempts = 5;
/// The low byte of STATUS_DLL_NOT_FOUND.
constexpr int missingDllStatus = 0x35;

/// No offer to download Mono or Gecko, no entries in the user's desktop menus, and no debugger,
/// which would end a crashed program with status 0.
constexpr llvm::StringRef unwantedComponents = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d";

/// Silent, except for the loader's report of a missing DLL.
constexpr const char *debugChannels = "-all,err+module";

void setOverrides(const llvm::Twine &overrides) {
  setenv("WINEDLLOVERRIDES", overrides.str().c_str(), /*replace=*/1);
}

/// Wine needs certain addresses, and now and then the kernel has put the heap there. A container
/// may forbid this call; the retry covers that.
void stopRandomizingAddresses() {
  constexpr unsigned long query = 0xffffffff;
  personality(personality(query) | ADDR_NO_RANDOMIZE);
}

/// Wine decodes arguments and file names by the locale. In the C locale, which it also gets if the
/// chosen one is not installed, it drops the top bit of each byte.
void replaceCLocale() {
  const char *locale = std::setlocale(LC_ALL, "");
  if (locale == nullptr || llvm::StringRef(std::setlocale(LC_CTYPE, nullptr)) == "C")
    setenv("LC_ALL", "C.UTF-8", /*replace=*/1);
}

/// Wine gives its process the program's name just before it runs any of the program's code. One
/// that ends under Wine's own name has had no effect, and can be started again.
bool failedToStart(const Ending &ending, llvm::StringRef program) {
  return ending.status != 0 && ending.signal == 0 && ending.processName.starts_with("wine") &&
         !llvm::sys::path::filename(program).starts_with(ending.processName);
}

llvm::Expected<Ending> runWithRelayedStreams(llvm::ArrayRef<std::string> words) {
  StreamRelay relay;
  if (llvm::Error error = relay.start())
    return error;
  llvm::Expected<Ending> ending = runChild(words, Attachment::Foreground);
  if (llvm::Error error = relay.finish())
    return llvm::joinErrors(ending.takeError(), std::move(error));
  return ending;
}

} // namespace

llvm::Expected<Ending> runUnderWine(llvm::ArrayRef<std::string> command, WindowsMachine machine) {
  llvm::Expected<WinePrefix> prefix = WinePrefix::locate(machine);
  if (!prefix)
    return prefix.takeError();
  stopRandomizingAddresses();
  replaceCLocale();
  extendWinePath(machine);
  setenv("WINEDEBUG", debugChannels, /*replace=*/0);
  std::string usersOverrides = llvm::sys::Process::GetEnv("WINEDLLOVERRIDES").value_or("");

  std::vector<std::string> words{prefix->loader()};
  llvm::append_range(words, command);
  for (int attempt = 0; attempt < startAttempts; ++attempt) {
    setOverrides(unwantedComponents);
    if (llvm::Error error = prefix->makeReady(attempt == 0 ? WinePrefix::RecentUse::Trusted
                                                           : WinePrefix::RecentUse::Doubted))
      return error;
    // A later entry wins.
    setOverrides(unwantedComponents + ";" + prefix->runtimeOverrides() + ";" + usersOverrides);
    llvm::Expected<Ending> ending = runWithRelayedStreams(words);
    if (ending && ending->status == missingDllStatus)
      explainMissingDlls(command.front(), prefix->systemDirectory());
    if (!ending || !failedToStart(*ending, command.front()))
      return ending;
  }
  return llvm::createStringError("Wine cannot start '" + command.front() +
                                 "'; to see why, set WINEDEBUG=err+all");
}

} // namespace tenon::tool
