// The words for Clang's driver: what the user left for it, and what Tenon's features add.
#include "tool/command/driver_line.h"

#include "base/check.h"

#include "clang/Options/Options.h"

namespace tenon::tool {

DriverLine::DriverLine(const CommandLine &line) : line_(line) {
  if (const std::optional<std::string> &name = line.target.fullName())
    replace(checked(line.flags.getLastArg(clang::options::OPT_target), "a flag named the target"),
            {save("--target=" + *name)});
}

const char *DriverLine::save(const llvm::Twine &word) {
  return llvm::StringSaver(storage_).save(word).begin(); // The saver adds a null.
}

/// cl's mode knows some of GNU's flags, and takes the others behind `/clang:`. It reads those last.
llvm::opt::ArgStringList DriverLine::inUsersSpelling(llvm::ArrayRef<const char *> words) {
  using namespace clang::options;
  if (!line_.subcommand->isCl())
    return {words.begin(), words.end()};
  const llvm::opt::InputArgList list(words.begin(), words.end());
  llvm::opt::ArgStringList spelled;
  for (unsigned next = 0; next < words.size();) {
    const unsigned start = next;
    const std::unique_ptr<llvm::opt::Arg> flag =
        clang::getDriverOptTable().ParseOneArg(list, next, llvm::opt::Visibility(ClangOption));
    const llvm::opt::Option option = checked(flag.get(), "a feature adds whole flags").getOption();
    const llvm::ArrayRef<const char *> own = words.slice(start, next - start);
    if (option.hasVisibilityFlag(CLOption) || option.matches(OPT_D) || option.matches(OPT_U)) {
      llvm::append_range(spelled, own);
      continue;
    }
    for (const char *word : own)
      spelled.push_back(save(llvm::Twine("/clang:") + word));
  }
  return spelled;
}

void DriverLine::addDefaults(llvm::ArrayRef<const char *> words) {
  prepend({"--end-no-unused-arguments"});
  prepend(words);
  prepend({"--start-no-unused-arguments"});
}

void DriverLine::prepend(llvm::ArrayRef<const char *> words) {
  const llvm::opt::ArgStringList spelled = inUsersSpelling(words);
  before_.insert(before_.begin(), spelled.begin(), spelled.end());
}

void DriverLine::append(llvm::ArrayRef<const char *> words) {
  check((line_.clangWords.empty() || line_.clangWords.back().flag) &&
            !line_.flags.hasArg(clang::options::OPT__DASH_DASH),
        "a word at the end of the driver's line is read as a flag");
  llvm::append_range(after_, inUsersSpelling(words));
}

void DriverLine::replace(const llvm::opt::Arg &flag, llvm::ArrayRef<const char *> words) {
  const bool isFirst = replacements_.try_emplace(&flag, words).second;
  check(isFirst, "only one feature replaces a flag");
}

llvm::opt::ArgStringList DriverLine::wordsFor(const char *program) const {
  llvm::opt::ArgStringList words{program};
  llvm::append_range(words, before_);
  // Only after `--` does cl's mode take a path such as /Users/a.c for an input.
  llvm::opt::ArgStringList inputs;
  size_t replaced = 0;
  for (const ClangWords &typed : line_.clangWords) {
    const bool goesLast = line_.subcommand->isCl() && typed.flag &&
                          typed.flag->getOption().matches(clang::options::OPT_INPUT);
    const auto replacement = replacements_.find(typed.flag);
    if (replacement == replacements_.end()) {
      llvm::append_range(goesLast ? inputs : words, typed.words);
    } else {
      llvm::append_range(words, replacement->second);
      ++replaced;
    }
  }
  check(replaced == replacements_.size(), "each replaced flag is one of the command line's");
  llvm::append_range(words, after_);
  if (!inputs.empty())
    words.push_back("--");
  llvm::append_range(words, inputs);
  return words;
}

} // namespace tenon::tool
