// The flags that Objective-C and blocks need, so that users need give none.
#include "tool/objc/defaults.h"

#include "tool/driver/command_line.h"
#include "tool/installation.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Triple.h"

namespace tenon::tool {
namespace {

namespace options = clang::options;

bool hasObjectiveCInput(const llvm::opt::ArgList &flags) {
  namespace types = clang::driver::types;
  if (flags.hasArg(options::OPT_ObjC, options::OPT_ObjCXX))
    return true;
  return llvm::any_of(flags.filtered(options::OPT_x, options::OPT_INPUT), [](const auto *flag) {
    const types::ID type = flag->getOption().matches(options::OPT_x)
                               ? types::lookupTypeForTypeSpecifier(flag->getValue())
                               : typeByExtension(flag->getValue());
    return type != types::TY_INVALID && types::isObjC(type);
  });
}

bool hasBlocks(const llvm::opt::ArgList &flags) {
  return flags.hasFlag(options::OPT_fblocks, options::OPT_fno_blocks, false);
}

llvm::Error checkRuntime(const llvm::opt::ArgList &flags) {
  if (llvm::Triple(llvm::Triple::normalize(flags.getLastArgValue(options::OPT_target)))
          .isOSWindows())
    return llvm::createStringError("unsupported target: Objective-C and -fblocks need Linux");
  const llvm::opt::Arg *refused = flags.getLastArg(options::OPT_fobjc_runtime_EQ);
  if (!refused || refused->containsValue("gcc"))
    refused = flags.getLastArg(options::OPT_fobjc_nonfragile_abi, options::OPT_fnext_runtime);
  if (flags.hasFlag(options::OPT_fobjc_arc, options::OPT_fno_objc_arc, false))
    refused = flags.getLastArg(options::OPT_fobjc_arc);
  if (!refused)
    return llvm::Error::success();
  return llvm::createStringError("unsupported option '" + refused->getAsString(flags) +
                                 "': Tenon's Objective-C runtime is GCC's, which has no ARC and no "
                                 "non-fragile instance variables");
}

const char *headerFlag(llvm::StringSaver &saver, llvm::StringRef directory) {
  return savedWord(saver, "-idirafter" + supportPath("objc/" + directory));
}

/// The words that `gnustep-config question` prints.
llvm::Expected<std::vector<std::string>> askGnustep(llvm::StringRef program,
                                                    llvm::StringRef question) {
  llvm::SmallString<128> path;
  if (const std::error_code code = llvm::sys::fs::createTemporaryFile("tenon-gnustep", "txt", path))
    return llvm::createStringError("cannot make a temporary file: " + code.message());
  const llvm::FileRemover remover(path);
  const int status =
      llvm::sys::ExecuteAndWait(program, {program, question}, {}, {{""}, {path}, std::nullopt});
  const auto answer = llvm::MemoryBuffer::getFile(path);
  if (status != 0 || !answer)
    return llvm::createStringError("'" + program + " " + question + "' failed");
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString((*answer)->getBuffer(), words);
  return std::vector<std::string>(words.begin(), words.end());
}

/// GNUstep also names the dependency files, warnings and optimisation that its makefiles use.
bool isMatterOfTaste(llvm::StringRef flag) {
  return flag.starts_with("-M") || flag.starts_with("-W") || flag.starts_with("-O") ||
         flag == "-g" || flag == "-I.";
}

} // namespace

llvm::Error addObjectiveCDefaults(llvm::SmallVectorImpl<const char *> &commandLine,
                                  llvm::StringSaver &saver) {
  const llvm::opt::InputArgList flags = parseDriverFlags(commandLine);
  const bool isObjectiveC = hasObjectiveCInput(flags);
  if (!isObjectiveC && !hasBlocks(flags))
    return llvm::Error::success();
  if (llvm::Error error = checkRuntime(flags))
    return error;
  if (!isObjectiveC)
    return llvm::Error::success();

  llvm::SmallVector<const char *, 8> added{"--start-no-unused-arguments", "-fobjc-runtime=gcc",
                                           "-fobjc-exceptions", "-fexceptions"};
  if (!flags.hasArg(options::OPT_nostdinc)) {
    added.push_back(headerFlag(saver, "gcc"));
    if (hasBlocks(flags))
      added.push_back(headerFlag(saver, "blocks"));
  }
  added.push_back("--end-no-unused-arguments");
  commandLine.insert(commandLine.begin() + 1, added.begin(), added.end());
  return llvm::Error::success();
}

llvm::Error addRuntimeFlags(const llvm::opt::ArgList &flags, std::vector<std::string> &command) {
  // It comes before GNUstep, which has functions of the same names that do not copy blocks.
  if (hasBlocks(flags))
    command.emplace_back("-lBlocksRuntime");
  if (!hasObjectiveCInput(flags))
    return llvm::Error::success();
  const llvm::ErrorOr<std::string> config = llvm::sys::findProgramByName("gnustep-config");
  // That program speaks of this machine's libraries.
  if (!config || targetsAArch64(flags)) {
    command.emplace_back("-lobjc");
    return llvm::Error::success();
  }
  llvm::Expected<std::vector<std::string>> compiling = askGnustep(*config, "--objc-flags");
  if (!compiling)
    return compiling.takeError();
  llvm::Expected<std::vector<std::string>> linking = askGnustep(*config, "--base-libs");
  if (!linking)
    return linking.takeError();
  llvm::erase_if(*compiling, isMatterOfTaste);
  // The user's own flags come later, and so prevail.
  command.insert(command.begin() + 1, compiling->begin(), compiling->end());
  llvm::append_range(command, *linking);
  return llvm::Error::success();
}

} // namespace tenon::tool
