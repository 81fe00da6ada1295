// What a command line asks for.
#include "tool/command/command_line.h"

#include "base/check.h"

#include "clang/Options/Options.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {

namespace options = clang::options;
namespace types = clang::driver::types;

const Setting *CommandLine::last(std::initializer_list<OptionId> ids) const {
  for (const Setting &setting : llvm::reverse(settings))
    if (llvm::is_contained(ids, setting.id))
      return &setting;
  return nullptr;
}

bool CommandLine::isOn(OptionId on, OptionId off) const {
  const Setting *setting = last({on, off});
  return setting && setting->id == on;
}

llvm::StringRef CommandLine::value(OptionId id, llvm::StringRef otherwise) const {
  const Setting *setting = last({id});
  return setting ? checked(setting->value, "the option takes a value") : otherwise;
}

std::vector<std::string> CommandLine::values(OptionId id) const {
  std::vector<std::string> all;
  for (const Setting &setting : settings)
    if (setting.id == id)
      all.push_back(checked(setting.value, "the option takes a value").str());
  return all;
}

llvm::Error CommandLine::checkFinished() const {
  if (clangWords.empty() || clangWords.back().flag)
    return llvm::Error::success();
  return llvm::createStringError(llvm::Twine("'") + clangWords.back().words.front() +
                                 "' needs a value");
}

llvm::opt::ArgStringList CommandLine::wordsForClang() const {
  llvm::opt::ArgStringList words;
  for (const ClangWords &each : clangWords)
    llvm::append_range(words, each.words);
  return words;
}

bool CommandLine::links() const {
  using enum options::ID;
  if (flags.hasArgNoClaim(OPT_Action_Group, OPT_M, OPT_MM, OPT__SLASH_P, OPT__SLASH_EP))
    return false;
  return hasLinkableInput(flags) || flags.hasArgNoClaim(OPT__SLASH_Tc, OPT__SLASH_Tp);
}

types::ID typeByExtension(llvm::StringRef path) {
  return types::lookupTypeForExtension(llvm::sys::path::extension(path).ltrim('.'));
}

std::vector<DriverInput> inputsOf(const llvm::opt::ArgList &flags) {
  std::vector<DriverInput> inputs;
  types::ID forced = types::TY_Nothing;
  for (const llvm::opt::Arg *flag : flags.filtered(options::OPT_x, options::OPT_INPUT)) {
    if (flag->getOption().matches(options::OPT_x))
      forced = types::lookupTypeForTypeSpecifier(flag->getValue());
    else if (forced == types::TY_Nothing)
      inputs.push_back(
          {.type = typeByExtension(flag->getValue()), .isForced = false, .flag = flag});
    else
      inputs.push_back({.type = forced, .isForced = true, .flag = flag});
  }
  return inputs;
}

bool hasLinkableInput(const llvm::opt::ArgList &flags) {
  const auto goesToLinker = [](const llvm::opt::Arg *flag) {
    const llvm::opt::Option &option = flag->getOption();
    return option.hasFlag(options::LinkerInput) || option.matches(options::OPT__DASH_DASH);
  };
  const auto isLinkable = [](const DriverInput &input) {
    return input.type == types::TY_INVALID || !types::onlyPrecompileType(input.type);
  };
  return llvm::any_of(flags, goesToLinker) || llvm::any_of(inputsOf(flags), isLinkable);
}

} // namespace tenon::tool
