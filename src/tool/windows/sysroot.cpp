// Points Clang's driver and the linker at Tenon's headers and libraries for Windows.
//
// The flags themselves are in the sysroot's configuration files, which Clang can read too.
#include "tool/windows/sysroot.h"

#include "tool/command/microsoft_words.h"
#include "tool/support/file_roles.h"
#include "tool/support/installation.h"
#include "tool/support/message.h"
#include "tool/windows/configuration.h"
#include "tool/windows/linker_flags.h"
#include "tool/windows/msvc_stl.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace tenon::tool {
namespace {

namespace options = clang::options;

llvm::StringRef librariesFor(bool is32Bit) {
  return is32Bit ? "../win32/libraries.cfg" : "libraries.cfg";
}

llvm::SmallVector<llvm::StringRef, 2> headersFor(const CommandLine &line) {
  const llvm::opt::ArgList &flags = line.flags;
  // cl's /X is another name for -nostdlibinc.
  if (flags.hasArg(options::OPT_nostdinc, options::OPT_nostdlibinc))
    return {};
  if (flags.hasArg(options::OPT_stdlibxx_isystem) || asksForMicrosoftStl(line))
    return {"headers.cfg"};
  return {"headers.cfg", "c++-headers.cfg"};
}

llvm::Expected<std::string> findConfiguration(llvm::StringRef name) {
  const std::string path(sysrootFile(name));
  if (!llvm::sys::fs::exists(path))
    return llvm::createStringError("the sysroot for Windows is missing (no " + path +
                                   "): run 'make', or name an SDK with "
                                   "-Xmicrosoft-windows-sys-root, or with INCLUDE and LIB");
  noteInput(path);
  return path;
}

bool namesHeaders(const llvm::opt::Option &option) {
  return llvm::any_of(std::array{options::OPT_I, options::OPT_isystem, options::OPT_idirafter,
                                 options::OPT_stdlibxx_isystem},
                      [&](options::ID id) { return option.matches(id); });
}

/// Clang's driver would search these after the C++ library, and INCLUDE not at all.
void putClsDirectoriesFirst(const CommandLine &line, DriverLine &driver) {
  std::vector<std::string> directories;
  for (const llvm::opt::Arg *flag : line.flags.filtered(options::OPT__SLASH_imsvc)) {
    directories.emplace_back(flag->getValue());
    driver.replace(*flag, {});
  }
  for (const llvm::opt::Arg *flag : line.flags.filtered(options::OPT__SLASH_external_env)) {
    llvm::append_range(directories, directoriesInVariable(flag->getValue()));
    driver.replace(*flag, {});
  }
  if (!line.flags.hasArg(options::OPT_nostdlibinc))
    for (const llvm::StringRef variable : {"INCLUDE", "EXTERNAL_INCLUDE"})
      llvm::append_range(directories, directoriesInVariable(variable));
  for (const std::string &directory : directories)
    driver.append({"-isystem", driver.save(directory)});
}

/// In cl's mode, Clang's driver would read the file as cl's flags. They go where the user's
/// prevail: directories after the user's, and the rest before.
llvm::Error spellOutConfiguration(llvm::StringRef path, DriverLine &driver) {
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  llvm::Expected<Configuration> configuration = readConfiguration(path, saver);
  if (!configuration)
    return configuration.takeError();
  llvm::opt::ArgStringList first;
  llvm::opt::ArgStringList last;
  for (const llvm::opt::Arg *flag : configuration->flags) {
    const llvm::opt::Option &option = flag->getOption();
    llvm::opt::ArgStringList &words =
        configuration->goesLast(*flag) || namesHeaders(option) ? last : first;
    // -Wl would pass through /clang:, and so lose its place.
    if (!option.matches(options::OPT_Wl_COMMA))
      flag->render(configuration->flags, words);
    else
      for (const char *value : flag->getValues())
        words.append({"-Xlinker", value});
  }
  for (const char *&word : llvm::concat<const char *>(first, last))
    word = driver.save(word);
  driver.prepend(first);
  driver.append(last);
  return llvm::Error::success();
}

llvm::Error addConfigurations(const CommandLine &line, DriverLine &driver) {
  const bool isCl = line.subcommand->isCl();
  llvm::SmallVector<llvm::StringRef, 3> names;
  if (line.links())
    names.push_back(librariesFor(line.target.isWin32()));
  llvm::append_range(names, headersFor(line));
  if (isCl)
    putClsDirectoriesFirst(line, driver);
  if (isCl && line.links())
    for (const std::string &directory : directoriesInVariable("LIB"))
      driver.append({"-Xlinker", driver.save("/libpath:" + directory)});
  llvm::SmallVector<const char *, 3> configurations;
  for (const llvm::StringRef name : names) {
    llvm::Expected<std::string> path = findConfiguration(name);
    if (!path)
      return path.takeError();
    if (!isCl)
      configurations.push_back(driver.save("--config=" + *path));
    else if (llvm::Error error = spellOutConfiguration(*path, driver))
      return error;
  }
  driver.prepend(configurations);
  return llvm::Error::success();
}

/// With GNU's flags, objects need not name a runtime, and Clang's driver always links libcmt.
/// Tenon's default is the one that shares vcruntime140.dll with other modules.
llvm::Error chooseRuntime(const CommandLine &line, DriverLine &driver) {
  const llvm::opt::ArgList &flags = line.flags;
  if (line.subcommand->isCl() || !line.links() ||
      flags.hasArg(options::OPT_nostdlib, options::OPT_nostartfiles))
    return llvm::Error::success();
  const bool isStatic = flags.hasArg(options::OPT_static);
  const llvm::StringRef kind =
      flags.getLastArgValue(options::OPT_fms_runtime_lib_EQ, isStatic ? "static" : "dll");
  if (isStatic && kind.starts_with("dll"))
    return llvm::createStringError("'-static' contradicts '-fms-runtime-lib=" + kind + "'");
  driver.addDefaults({"-nostartfiles",
                      driver.save(llvm::Twine("-Wl,-defaultlib:") +
                                  (kind.starts_with("static") ? "libcmt" : "msvcrt") +
                                  (kind.ends_with("_dbg") ? "d" : "") + ",-defaultlib:oldnames")});
  return llvm::Error::success();
}

} // namespace

/// INCLUDE alone is too common a name to mean that.
bool environmentNamesSdk() {
  const auto isSet = [](llvm::StringRef name) {
    return !llvm::sys::Process::GetEnv(name).value_or("").empty();
  };
  return isSet("VCToolsInstallDir") || isSet("VCINSTALLDIR") || (isSet("INCLUDE") && isSet("LIB"));
}

/// These are the ways in which Clang's driver learns of Visual C++ and the Windows SDK.
bool namesOwnSdk(const llvm::opt::ArgList &flags) {
  return flags.hasArg(options::OPT__SLASH_winsysroot, options::OPT__SLASH_vctoolsdir,
                      options::OPT__SLASH_winsdkdir) ||
         environmentNamesSdk();
}

llvm::SmallString<128> sysrootFile(llvm::StringRef name) {
  return llvm::StringRef(supportPath("windows/" + name));
}

llvm::Error addWindowsSysroot(const CommandLine &line, DriverLine &driver) {
  const llvm::opt::ArgList &flags = line.flags;
  if (llvm::Error error = takeMicrosoftStlFlag(line, driver))
    return error;
  if (!line.target.isMicrosoft())
    return llvm::Error::success();
  if (!namesOwnSdk(flags))
    for (const auto add : {addConfigurations, addMicrosoftStl, chooseRuntime})
      if (llvm::Error error = add(line, driver))
        return error;
  llvm::SmallVector<const char *, 2> defaults{"-fuse-ld=lld"};
  // MSVC assumes SSE2, and passes vectors in its registers. Debian's Clang assumes an i686.
  if (line.target.isWin32() && !flags.hasArg(options::OPT_march_EQ, options::OPT__SLASH_arch))
    defaults.push_back("-msse2");
  driver.addDefaults(defaults);
  return llvm::Error::success();
}

llvm::Expected<SysrootLinkerFlags> sysrootLinkerFlags(bool is32Bit) {
  llvm::Expected<std::string> path = findConfiguration(librariesFor(is32Bit));
  if (!path)
    return path.takeError();
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  llvm::Expected<Configuration> configuration = readConfiguration(*path, saver);
  if (!configuration)
    return configuration.takeError();
  SysrootLinkerFlags found;
  for (const llvm::opt::Arg *flag :
       configuration->flags.filtered(options::OPT_Wl_COMMA, options::OPT_Xlinker, options::OPT_L,
                                     options::OPT_l, options::OPT_INPUT)) {
    llvm::opt::ArgStringList words;
    flag->renderAsInput(configuration->flags, words);
    if (llvm::Error error = translateLinkerFlags(words, saver).moveInto(words))
      return error;
    llvm::append_range(configuration->goesLast(*flag) ? found.last : found.first, words);
  }
  return found;
}

void explainMissingHeaders(const CommandLine &line) {
  if (!line.target.isMicrosoft() || namesOwnSdk(line.flags))
    return;
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  for (const llvm::StringRef name : headersFor(line)) {
    const std::optional<Configuration> configuration =
        llvm::expectedToOptional(readConfiguration(sysrootFile(name), saver));
    if (!configuration)
      continue;
    for (const llvm::opt::Arg *flag : configuration->flags)
      if (namesHeaders(flag->getOption()) && !llvm::sys::fs::exists(flag->getValue()))
        reportNote(llvm::Twine("the sysroot's headers in ") + flag->getValue() +
                   " are missing: run 'make', or install Tenon and its required packages again");
  }
}

} // namespace tenon::tool
