// The tenon command: picks a subcommand from the program's name or its first argument.
#include "tool/abi/abi_command.h"
#include "tool/cache/cache_store.h"
#include "tool/driver/dependency_scan.h"
#include "tool/driver/driver.h"
#include "tool/driver/plan.h"
#include "tool/driver/program_name.h"
#include "tool/installation.h"
#include "tool/message.h"
#include "tool/numeric/command.h"
#include "tool/process.h"
#include "tool/run/run.h"
#include "tool/xref/xref_command.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <cstdlib>

namespace tenon::tool {
namespace {

using Words = llvm::ArrayRef<const char *>;

struct Subcommand {
  llvm::StringRef name;
  llvm::StringRef summary;
  int (*run)(Words arguments);
};

int runCompilerNamed(llvm::StringRef name, Words arguments) {
  return runGuarded([&] { return runDriver(*flagsImpliedByName(name), arguments); });
}

constexpr std::array subcommands{
    Subcommand{"cc", "compile and link C, with Clang's flags (also tenon-cc)",
               [](Words words) { return runCompilerNamed("cc", words); }},
    Subcommand{"c++", "compile and link C++, with Clang's flags (also tenon-c++)",
               [](Words words) { return runCompilerNamed("c++", words); }},
    Subcommand{"abi", "show or compare the binary interfaces of headers",
               [](Words words) { return runGuarded([&] { return runAbiCommand(words); }); }},
    Subcommand{"run", "build and run sources, or run a Linux or Windows program", runMain},
    Subcommand{"xref", "find definitions and uses in what -fxref has recorded", xrefMain},
    Subcommand{"cache", "show or clear the cache of precompiled headers", cacheMain},
    Subcommand{"numeric", "merge the reports of -fsanitize=numerical", numericMain},
};

void printUsage(llvm::raw_ostream &stream) {
  stream << "usage: tenon COMMAND [ARGUMENT...]\n       tenon --help | --version\n\ncommands:\n";
  for (const Subcommand &command : subcommands)
    stream << "  " << llvm::left_justify(command.name, 9) << command.summary << '\n';
  stream << "\nAdd --target=x86_64-pc-windows-msvc to build for Windows, or\n"
            "--target=aarch64-linux-gnu for 64-bit Arm.\n"
            "'tenon COMMAND --help' lists a command's flags.\n";
}

const Subcommand *findSubcommand(llvm::StringRef name) {
  const auto *found =
      llvm::find_if(subcommands, [&](const Subcommand &command) { return command.name == name; });
  return found == subcommands.end() ? nullptr : found;
}

int dispatch(llvm::StringRef program, Words arguments) {
  if (isCompilerJob(arguments))
    return runGuarded([&] { return runCompilerJob(arguments); });
  if (program.ends_with("clang-scan-deps"))
    return scanMain(arguments);
  if (flagsImpliedByName(program))
    return runCompilerNamed(program, arguments);
  if (const Subcommand *command = findSubcommand(program.rsplit("tenon-").second))
    return command->run(arguments);
  if (arguments.empty()) {
    printUsage(llvm::errs());
    return EXIT_FAILURE;
  }
  llvm::StringRef first = arguments.front();
  if (const Subcommand *command = findSubcommand(first))
    return command->run(arguments.drop_front());
  if (first == "--help" || first == "-h")
    printUsage(llvm::outs());
  else if (first == "--version")
    llvm::outs() << versionLine() << '\n';
  else
    return reportError("unknown command '" + first + "'; see 'tenon --help'");
  return EXIT_SUCCESS;
}

} // namespace
} // namespace tenon::tool

int main(int argc, const char **argv) {
  using namespace tenon::tool;
  // With a standard stream closed, the first file opened would take its place.
  if (argc < 1 || llvm::sys::Process::FixupStandardFileDescriptors())
    return EXIT_FAILURE;
  exitAtOnce(dispatch(llvm::sys::path::filename(argv[0]), Words(argv + 1, argv + argc)));
}
