// The copy of LLD in this program, with which `tenon run` links.
//
// GNU's linker takes most of the time of a small C++ run, and the installed LLD spends longer on
// loading than on linking. The driver finds this program under LLD's names in lib/tenon/linkers, so
// the link is still a process of its own, with its own options and crashes.
#include "tool/run/own_linker.h"

#include "tool/objc/defaults.h"
#include "tool/support/installation.h"

#include "lld/Common/Driver.h"
#include "clang/Options/Options.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

LLD_HAS_DRIVER(elf)

namespace tenon::tool {
namespace {

/// Linkers differ in their flags, in where they look for libraries, and in what they make of
/// another compiler's objects.
bool mattersToLinker(const llvm::opt::Arg *flag) {
  using namespace clang::options;
  const auto matches = [&](ID id) { return flag->getOption().matches(id); };
  return flag->getOption().hasFlag(LinkerInput) ||
         llvm::any_of(std::array{OPT_Link_Group, OPT_fuse_ld_EQ, OPT_ld_path_EQ, OPT_B, OPT_flto_EQ,
                                 OPT_config},
                      matches);
}

bool isSource(const DriverInput &input) {
  using namespace clang::driver::types;
  return input.type != TY_INVALID && input.type != TY_Object;
}

} // namespace

void chooseOwnLinker(const CommandLine &line, DriverLine &build) {
  if (llvm::any_of(line.flags, mattersToLinker) || !llvm::all_of(inputsOf(line.flags), isSource) ||
      hasObjectiveCInput(line.flags) || hasBlocks(line.flags))
    return;
  build.append({build.save("-B" + supportPath("linkers")), "-fuse-ld=lld"});
  // The usual linker is GNU's only for x86-64 Linux. These make LLD do what that one does.
  if (!line.target.isWindows() && !line.target.isAArch64())
    build.append({"-Wl,--no-dependent-libraries,-z,notext", "-T",
                  build.save(supportPath("linkers/ctors.ld"))});
}

std::optional<int> linkIfNamedSo(llvm::ArrayRef<const char *> commandLine) {
  if (llvm::sys::path::filename(commandLine.front()) != "ld.lld")
    return std::nullopt;
  return lld::elf::link(commandLine, llvm::outs(), llvm::errs(), /*exitEarly=*/true,
                        /*disableOutput=*/false)
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}

} // namespace tenon::tool
