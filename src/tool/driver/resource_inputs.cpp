// The inputs for Windows that Clang's driver does not know: .rc, .res, .def and .manifest.
#include "tool/driver/resource_inputs.h"

#include "tool/command/microsoft_words.h"
#include "tool/toolset/resource_compiler.h"

#include "clang/Options/Options.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

ResourceJob resourceJobOf(const CommandLine &line, llvm::StringRef script, std::string output) {
  using enum clang::options::ID;
  ResourceJob job{.script = script.str(), .output = std::move(output)};
  for (const llvm::opt::Arg *flag : line.flags.filtered(OPT_D, OPT_U))
    job.macros.push_back((flag->getOption().matches(OPT_D) ? "-D" : "-U") +
                         std::string(flag->getValue()));
  for (const clang::options::ID id : {OPT_I, OPT_iquote, OPT_isystem, OPT__SLASH_imsvc})
    llvm::append_range(job.directories, line.flags.getAllArgValues(id));
  if (line.subcommand->isCl() && !line.flags.hasArg(OPT_nostdlibinc))
    llvm::append_range(job.directories, directoriesInVariable("INCLUDE"));
  return job;
}

} // namespace

size_t ResourceInputs::countInputs() const {
  using enum clang::options::ID;
  return llvm::range_size(
      line_.flags.filtered(OPT_INPUT, OPT__DASH_DASH, OPT__SLASH_Tc, OPT__SLASH_Tp));
}

bool ResourceInputs::wereAllTheWork() const {
  return finished_ != 0 && finished_ == countInputs();
}

llvm::Expected<std::string> ResourceInputs::outputFor(llvm::StringRef script) {
  using enum clang::options::ID;
  if (line_.links())
    return scratch_.create("res");
  const std::string usual = (llvm::sys::path::stem(script) + ".res").str();
  const llvm::opt::Arg *named = line_.flags.getLastArg(OPT_o, OPT__SLASH_Fo, OPT__SLASH_o);
  if (!named)
    return usual;
  const llvm::StringRef name = named->getValue();
  if (line_.subcommand->isCl() && (name.empty() || name.ends_with("/")))
    return (name + usual).str();
  if (countInputs() > 1)
    return llvm::createStringError("'" + named->getSpelling() +
                                   "' names one output, and there are several inputs");
  return name.str();
}

llvm::Error ResourceInputs::compile(DriverLine &driver) {
  using enum clang::options::ID;
  const llvm::opt::Arg *action =
      line_.flags.getLastArg(OPT_Action_Group, OPT_M, OPT_MM, OPT__SLASH_P, OPT__SLASH_EP);
  if (!line_.target.isMicrosoft() || (action && !action->getOption().matches(OPT_c)))
    return llvm::Error::success();
  for (const DriverInput &input : inputsOf(line_.flags)) {
    std::string path = input.flag->getValue();
    const std::string suffix = llvm::sys::path::extension(path).lower();
    const bool isScript = suffix == ".rc";
    if (input.isForced ||
        !(isScript || (line_.links() && llvm::is_contained({".res", ".def", ".manifest"}, suffix))))
      continue;
    if (isScript) {
      if (llvm::Error error = outputFor(input.flag->getValue()).moveInto(path))
        return error;
      if (!line_.flags.hasArg(OPT__HASH_HASH_HASH))
        if (llvm::Error error =
                compileResources(resourceJobOf(line_, input.flag->getValue(), path)))
          return error;
    }
    // As an input it would be compiled under cl's /TC and /TP.
    if (line_.links()) {
      driver.replace(*input.flag, {"-Xlinker", driver.save(path)});
    } else {
      driver.replace(*input.flag, {});
      ++finished_;
    }
  }
  return llvm::Error::success();
}

} // namespace tenon::tool
