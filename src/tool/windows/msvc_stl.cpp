// -stdlib=msvc: Microsoft's STL in place of libc++, with the headers that TENON_MSVC_STL names.
//
// The headers name their own library for the linker, and the sysroot has it.
#include "tool/windows/msvc_stl.h"

#include "tool/support/installation.h"

#include "clang/Options/Options.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

namespace tenon::tool {
namespace {

/// That of Visual Studio 2022 17.14. Older headers call functions that the sysroot lacks.
constexpr unsigned oldestStlUpdate = 202503;

/// In cl's mode the flag is unknown, or stands behind /clang:.
std::optional<llvm::StringRef> libraryNamedBy(const llvm::opt::Arg &flag) {
  using enum clang::options::ID;
  const llvm::opt::Option &option = flag.getOption();
  if (option.matches(OPT_stdlib_EQ))
    return flag.getValue();
  if (!option.matches(OPT_UNKNOWN) && !option.matches(OPT__SLASH_clang))
    return std::nullopt;
  llvm::StringRef word = flag.getValue();
  return word.consume_front("-stdlib=") ? std::optional(word) : std::nullopt;
}

bool readsCxxHeaders(const CommandLine &line) {
  using enum clang::options::ID;
  namespace types = clang::driver::types;
  const std::vector<DriverInput> inputs = inputsOf(line.flags);
  const auto isForLinker = [](const DriverInput &input) {
    return input.type == types::TY_Object || input.type == types::TY_INVALID;
  };
  const bool onlyLinks = line.links() && !inputs.empty() && llvm::all_of(inputs, isForLinker) &&
                         !line.flags.hasArg(OPT__SLASH_Tp, OPT__SLASH_TP);
  return !onlyLinks && !line.flags.hasArg(OPT_nostdinc, OPT_nostdlibinc, OPT_nostdincxx);
}

llvm::Expected<std::string> findStlHeaders() {
  const std::string directory = llvm::sys::Process::GetEnv("TENON_MSVC_STL").value_or("");
  if (directory.empty())
    return llvm::createStringError(
        "-stdlib=msvc needs the headers of Microsoft's STL, which are not part of Tenon: set "
        "TENON_MSVC_STL to the folder stl/inc of its repository, microsoft/STL");
  const auto refuse = [&](const llvm::Twine &reason) {
    return llvm::createStringError("TENON_MSVC_STL is '" + directory + "', " + reason);
  };
  const auto core = llvm::MemoryBuffer::getFile(directory + "/yvals_core.h");
  if (!core) {
    for (const char *below : {"/stl/inc", "/inc"})
      if (llvm::sys::fs::exists(directory + below + "/yvals_core.h"))
        return refuse("which is above the headers: set it to '" + directory + below + "'");
    return refuse("where yvals_core.h cannot be read (" + core.getError().message() +
                  "): set it to the folder stl/inc of Microsoft's STL");
  }
  if (llvm::sys::fs::exists(directory + "/vcruntime.h"))
    return refuse("which has all of Visual C++'s headers: set it to the folder stl/inc of "
                  "Microsoft's STL, or name the whole SDK with -Xmicrosoft-windows-sys-root");
  llvm::StringRef text = (*core)->getBuffer().split("#define _MSVC_STL_UPDATE").second.ltrim();
  unsigned update = 0;
  if (text.consumeInteger(10, update) || update < oldestStlUpdate)
    return refuse(
        "whose headers are too old: set it to those of Visual Studio 2022 17.14 or later");
  return directory;
}

/// The library's DLL keeps its exceptions in vcruntime140.dll, so its users must do so too.
llvm::Error requireSharedRuntime(const CommandLine &line, DriverLine &driver) {
  using enum clang::options::ID;
  const llvm::opt::Arg *flag =
      line.flags.getLastArg(OPT__SLASH_M_Group, OPT_fms_runtime_lib_EQ, OPT_static);
  if (!flag) {
    if (line.subcommand->isCl())
      driver.addDefaults({"-fms-runtime-lib=dll"});
    return llvm::Error::success();
  }
  const llvm::opt::Option &option = flag->getOption();
  if (option.matches(OPT__SLASH_MD) || option.matches(OPT__SLASH_MDd) ||
      (option.matches(OPT_fms_runtime_lib_EQ) &&
       llvm::StringRef(flag->getValue()).starts_with("dll")))
    return llvm::Error::success();
  return llvm::createStringError("Microsoft's STL can be had only as msvcp140.dll, so '" +
                                 flag->getAsString(line.flags) +
                                 "' cannot go with -stdlib=msvc: use " +
                                 (line.subcommand->isCl() ? "/MD or /MDd" : "the runtime's DLL"));
}

} // namespace

bool asksForMicrosoftStl(const CommandLine &line) {
  for (const llvm::opt::Arg *flag : llvm::reverse(line.flags))
    if (const std::optional<llvm::StringRef> name = libraryNamedBy(*flag))
      return *name == "msvc";
  return false;
}

llvm::Error takeMicrosoftStlFlag(const CommandLine &line, DriverLine &driver) {
  const bool isAskedFor = asksForMicrosoftStl(line);
  if (isAskedFor && !line.target.isMicrosoft())
    return llvm::createStringError("-stdlib=msvc is only for the targets x86_64-pc-windows-msvc "
                                   "and i686-pc-windows-msvc");
  for (const llvm::opt::Arg *flag : line.flags)
    if (const std::optional<llvm::StringRef> name = libraryNamedBy(*flag);
        name && (isAskedFor || *name == "msvc"))
      driver.replace(*flag, {});
  return llvm::Error::success();
}

llvm::Error addMicrosoftStl(const CommandLine &line, DriverLine &driver) {
  if (!asksForMicrosoftStl(line))
    return llvm::Error::success();
  if (llvm::Error error = requireSharedRuntime(line, driver))
    return error;
  if (!readsCxxHeaders(line))
    return llvm::Error::success();
  llvm::Expected<std::string> headers = findStlHeaders();
  if (!headers)
    return headers.takeError();
  driver.addDefaults({"-stdlib++-isystem", driver.save(supportPath("windows/msvc-stl")),
                      "-stdlib++-isystem", driver.save(*headers)});
  return llvm::Error::success();
}

} // namespace tenon::tool
