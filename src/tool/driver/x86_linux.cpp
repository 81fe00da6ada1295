// The defaults with which 32-bit Linux is as GCC has it.
#include "tool/driver/x86_linux.h"

#include "tool/support/installation.h"

#include "clang/Basic/LangStandard.h"
#include "clang/Options/Options.h"

namespace tenon::tool {

static void addX86Headers(const CommandLine &line, DriverLine &driver) {
  using namespace clang::options;
  if (line.flags.hasArg(OPT_nostdinc))
    return;
  // Clang's max_align_t is not GCC's.
  if (!line.flags.hasArg(OPT_nobuiltininc))
    driver.addDefaults({"-isystem", driver.save(supportPath("i686/compiler"))});
  // The kernel's headers serve both widths, but only gcc-multilib links /usr/include/asm to them.
  if (!line.flags.hasArg(OPT_nostdlibinc, OPT__sysroot_EQ, OPT_isysroot))
    driver.addDefaults({"-idirafter", driver.save(supportPath("i686/kernel"))});
}

static bool asksForIsoC(const llvm::opt::ArgList &flags) {
  using namespace clang::options;
  const llvm::opt::Arg *last = flags.getLastArg(OPT_std_EQ, OPT_ansi);
  if (!last || last->getOption().matches(OPT_ansi))
    return last != nullptr;
  const clang::LangStandard *standard =
      clang::LangStandard::getLangStandardForName(last->getValue());
  return standard && !standard->isGNUMode() && !standard->isCPlusPlus();
}

void addX86LinuxDefaults(const CommandLine &line, DriverLine &driver) {
  if (!line.target.isX86Linux())
    return;
  addX86Headers(line, driver);
  // Clang refuses an x87 number under ms_struct, for fear of a layout that Tenon does not use.
  driver.addDefaults({"-Wno-error=incompatible-ms-struct"});
  // Clang ignores this flag, whose purpose is that variables have no extra bits.
  for (const llvm::opt::Arg *flag : line.flags)
    if (flag->getSpelling() == "-ffloat-store")
      driver.replace(*flag, {"-fexcess-precision=standard"});
  if (!asksForIsoC(line.flags))
    driver.addDefaults({"-fexcess-precision=fast"});
}

} // namespace tenon::tool
