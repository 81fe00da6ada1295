// Turns words into a CommandLine, by the tables of subcommands.h.
//
// Two tables share one pass over the words. Each word is offered to the subcommand's own options
// first, and to Clang's if it is none of those. Whichever table takes a word takes its values too,
// so in `-o -fxref` the second word is a file's name, and in `--class -O2` a class's.
//
//   tenon  abi         show  shape.h  --class Shape  -I include  --json
//          subcommand  verb  operand  Tenon's        Clang's     Tenon's
//
// What Clang's table takes is kept both parsed, for features to ask about, and as it was typed,
// because Clang's driver accepts only words.
#include "tool/command/parser.h"

#include "base/check.h"
#include "tool/command/help.h"
#include "tool/command/microsoft_words.h"
#include "tool/command/option_table.h"
#include "tool/support/file_roles.h"
#include "tool/support/program_format.h"

#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace tenon::tool {
namespace {

using Words = llvm::ArrayRef<const char *>;

class Parser {
public:
  explicit Parser(const Subcommand &subcommand)
      : subcommand_(subcommand), ownOptions_(subcommand), line_(subcommand) {}

  /// `target` is the one that the program's name stands for, if any.
  CommandLine parse(Words typed, llvm::StringRef target = {}) && {
    if (!subcommand_.driverMode.empty())
      words_.push_back(save(subcommand_.driverMode));
    if (const llvm::StringRef usual = target.empty() ? subcommand_.usualTarget : target;
        !usual.empty())
      words_.push_back(save("--target=" + usual));
    if (llvm::Error error = addWords(typed)) {
      line_.fault = llvm::toString(std::move(error));
      return std::move(line_);
    }
    isClangsOnly_.resize(words_.size());
    line_.flags = llvm::opt::InputArgList(words_.begin(), words_.end());
    while (next_ < words_.size()) {
      if (const bool isDashes = llvm::StringRef(words_[next_]) == "--";
          !isDashes && followsProgram())
        takeOtherCommand(typed, next_);
      else if (!isDashes)
        takeWord();
      else if (subcommand_.afterDashes == AfterDashes::Operands)
        takeOperandsAfterDashes();
      else
        takeOtherCommand(typed, next_ + 1);
    }
    if (!subcommand_.verbs.empty())
      takeVerb();
    line_.target = RequestedTarget(line_.flags);
    return std::move(line_);
  }

private:
  const char *save(const llvm::Twine &word) {
    return llvm::StringSaver(line_.storage).save(word).begin(); // The saver adds a null.
  }

  /// Only the first fault is told.
  void refuse(const llvm::Twine &fault) {
    if (line_.fault.empty())
      line_.fault = withPointerToHelp(subcommand_, fault);
  }

  llvm::Error addWords(Words typed) {
    if (subcommand_.dialect == Dialect::Microsoft)
      return addMicrosoftWords(typed);
    if (subcommand_.responseFiles != ResponseFiles::ClangsFlags) {
      llvm::append_range(words_, typed);
      if (subcommand_.responseFiles == ResponseFiles::Unread)
        return llvm::Error::success();
      return clang::driver::expandResponseFiles(words_, /*ClangCLMode=*/false, line_.storage,
                                                notingInputs().get());
    }
    isClangsOnly_.resize(words_.size());
    for (const char *word : typed) {
      llvm::SmallVector<const char *> expanded{word};
      if (llvm::Error error = expandGnuResponseFiles(expanded, line_.storage))
        return error;
      llvm::append_range(words_, expanded);
      isClangsOnly_.resize(words_.size(), expanded.size() != 1 || expanded.front() != word);
    }
    return llvm::Error::success();
  }

  llvm::Error addMicrosoftWords(Words typed) {
    llvm::Expected<MicrosoftWords> read =
        readMicrosoftWords(subcommand_.variable, typed, line_.storage);
    if (!read)
      return read.takeError();
    for (const size_t end : read->lineEnds)
      lineEnds_.push_back(words_.size() + end);
    llvm::append_range(words_, read->words);
    return llvm::Error::success();
  }

  void takeWord() {
    if (subcommand_.dialect == Dialect::Microsoft && isAbsolutePathNotFlag(words_[next_]))
      return takeMicrosoftInput();
    if (takeOwnOption())
      return;
    if (subcommand_.isCl())
      return takeClsFlag();
    if (subcommand_.clangFlags != 0)
      return takeClangsFlag();
    const llvm::StringRef word = words_[next_++];
    const bool hasOperandPrefix =
        !subcommand_.operandPrefix.empty() && word.starts_with(subcommand_.operandPrefix);
    const bool isSlashed = subcommand_.dialect == Dialect::Microsoft &&
                           subcommand_.operandPrefix.empty() && word.starts_with("/");
    if (word.starts_with("-") && !hasOperandPrefix)
      refuse("unknown option '" + word + "'");
    else if (isSlashed)
      refuse("unknown option or missing file '" + word + "'");
    else
      line_.operands.push_back(word.str());
  }

  bool takeOwnOption() {
    const llvm::StringRef word = words_[next_];
    if (isClangsOnly_[next_] || (subcommand_.options.empty() && subcommand_.usage.empty()))
      return false;
    unsigned end = next_;
    const std::unique_ptr<llvm::opt::Arg> option =
        ownOptions_.parser().ParseOneArg(line_.flags, end);
    if (!option) {
      refuse(word + " needs a value");
      next_ = words_.size();
      return true;
    }
    const OptionRow *row = ownOptions_.rowOf(option->getOption());
    if (!row)
      return false;
    next_ = end;
    const llvm::StringRef value = option->getNumValues() != 0 ? option->getValue() : "";
    const bool hasValue = option->getNumValues() != 0 && row->form != Form::Flag;
    if (row->form == Form::Flag && !value.empty())
      refuse(row->spelling + " takes no value");
    else if (value.empty() && row->form != Form::Flag && row->form != Form::OptionalValue)
      refuse(row->spelling + " needs a value");
    line_.settings.push_back({row->id, hasValue ? std::optional(value) : std::nullopt});
    usedRows_.push_back(row);
    return true;
  }

  void takeClangsFlag() {
    const unsigned start = next_;
    if (*words_[start] == '\0') { // Clang ignores an empty word.
      ++next_;
      return;
    }
    std::unique_ptr<llvm::opt::Arg> flag = clang::getDriverOptTable().ParseOneArg(
        line_.flags, next_, llvm::opt::Visibility(subcommand_.clangFlags));
    next_ = flag ? next_ : words_.size();
    ClangWords typed{flag.get(), {words_.begin() + start, words_.begin() + next_}};
    if (flag && flag->getOption().matches(clang::options::OPT_INPUT) && !subcommand_.verbs.empty())
      line_.operands.emplace_back(flag->getValue());
    else if (!flag || takeNumericalFromList(typed))
      leaveForClang(std::move(flag), std::move(typed));
  }

  void takeMicrosoftInput() {
    const unsigned index = next_++;
    if (!subcommand_.isCl()) {
      line_.operands.emplace_back(words_[index]);
      return;
    }
    const char *path = save(withForwardSlashes(words_[index]));
    leaveArgument(clang::options::OPT_INPUT, path, index, {path});
  }

  /// An argument that Clang's table would not have made of these words.
  void leaveArgument(clang::options::ID id, const char *spelling, unsigned index, Words values) {
    auto flag =
        std::make_unique<llvm::opt::Arg>(clang::getDriverOptTable().getOption(id), spelling, index);
    llvm::append_range(flag->getValues(), values);
    ClangWords typed{flag.get(), {}};
    if (id != clang::options::OPT_INPUT)
      typed.words.push_back(spelling);
    llvm::append_range(typed.words, values);
    leaveForClang(std::move(flag), std::move(typed));
  }

  void takeClsFlag() {
    const unsigned start = next_;
    const llvm::StringRef word = words_[start];
    if (word == "/link" || word == "-link") {
      // It takes the rest of its line, in a response file or a variable.
      next_ = *llvm::upper_bound(lineEnds_, start);
      return leaveArgument(clang::options::OPT__SLASH_link, words_[start], start,
                           Words(words_).slice(start + 1, next_ - start - 1));
    }
    if (!word.empty() && !word.starts_with("/") && !word.starts_with("-"))
      return takeMicrosoftInput();
    for (unsigned index = start, end = start + wordsOfClsPathFlag(word);
         index < std::min<size_t>(end, words_.size()); ++index) {
      words_[index] = save(withForwardSlashes(words_[index]));
      line_.flags.replaceArgString(index, words_[index]);
    }
    takeClangsFlag();
  }

  void leaveForClang(std::unique_ptr<llvm::opt::Arg> flag, ClangWords typed) {
    if (flag)
      line_.flags.append(flag.release());
    line_.clangWords.push_back(std::move(typed));
  }

  /// The numerical sanitizer is Tenon's, also where it shares a list with Clang's sanitizers.
  /// Returns whether any of the flag is left.
  bool takeNumericalFromList(ClangWords &typed) {
    const llvm::opt::Option &option = typed.flag->getOption();
    const bool turnsOn = option.matches(clang::options::OPT_fsanitize_EQ);
    if ((!turnsOn && !option.matches(clang::options::OPT_fno_sanitize_EQ)) ||
        !llvm::is_contained(llvm::map_range(subcommand_.options, std::mem_fn(&OptionRow::id)),
                            OptionId::Numerical))
      return true;
    llvm::SmallVector<llvm::StringRef, 4> names(typed.flag->getValues().begin(),
                                                typed.flag->getValues().end());
    const bool isNamed = llvm::is_contained(names, "numerical");
    if (isNamed || llvm::is_contained(names, "all"))
      line_.settings.push_back({turnsOn ? OptionId::Numerical : OptionId::NoNumerical, {}});
    if (!isNamed)
      return true;
    llvm::erase(names, "numerical");
    typed.words = {save(typed.flag->getSpelling() + llvm::join(names, ","))};
    return !names.empty();
  }

  /// Clang cannot compile a file whose name begins with a dash, even after `--`. So where the
  /// operands are Clang's inputs, a build may still add Tenon's options to the end of its command.
  void takeOperandsAfterDashes() {
    const unsigned dashes = next_++;
    if (subcommand_.isCl()) {
      // The last line is that of _CL_, which holds flags again.
      for (const unsigned end = std::max(next_, lineEnds_.end()[-2]); next_ < end;)
        if (!takeOwnOption())
          takeMicrosoftInput();
      return;
    }
    llvm::SmallVector<const char *, 2> operands;
    while (next_ < words_.size())
      if (subcommand_.clangFlags == 0 || !takeOwnOption())
        operands.push_back(words_[next_++]);
    if (!subcommand_.verbs.empty() || subcommand_.clangFlags == 0)
      return llvm::append_range(line_.operands, operands);
    leaveArgument(clang::options::OPT__DASH_DASH, words_[dashes], dashes, operands);
  }

  bool followsProgram() const {
    if (subcommand_.afterDashes != AfterDashes::ProgramArguments)
      return false;
    const auto inputs = line_.flags.filtered(clang::options::OPT_INPUT);
    return llvm::hasSingleElement(inputs) && isFinishedProgram((*inputs.begin())->getValue());
  }

  void takeOtherCommand(Words typed, unsigned start) {
    check(subcommand_.responseFiles == ResponseFiles::Unread,
          "another command's words are passed on as they were typed");
    line_.otherCommand = typed.take_back(words_.size() - start);
    next_ = words_.size();
  }

  void takeVerb() {
    const llvm::ArrayRef<VerbRow> verbs = subcommand_.verbs;
    std::vector<std::string> &operands = line_.operands;
    const VerbRow *verb = operands.empty()
                              ? std::ranges::find(verbs, subcommand_.usualVerb, &VerbRow::id)
                              : std::ranges::find(verbs, operands.front(), &VerbRow::name);
    if (verb == verbs.end())
      return refuseVerb();
    line_.verb = verb;
    if (!operands.empty())
      operands.erase(operands.begin());
    for (const OptionRow *row : usedRows_)
      if (!row->verbs.contains(verb->id))
        refuse("'" + verb->name + "' does not take " + row->spelling);
  }

  void refuseVerb() {
    const llvm::ArrayRef<VerbRow> verbs = subcommand_.verbs;
    if (verbs.size() <= 2)
      refuse("expected '" +
             llvm::join(llvm::map_range(verbs, std::mem_fn(&VerbRow::name)), "' or '") + "'");
    else if (line_.operands.empty())
      refuse("expected a command");
    else
      refuse("unknown command '" + line_.operands.front() + "'");
  }

  const Subcommand &subcommand_;
  const OptionTable ownOptions_;
  CommandLine line_;
  llvm::SmallVector<const char *, 64> words_;
  /// The words of response files that may hold none of Tenon's options.
  llvm::BitVector isClangsOnly_;
  /// In Microsoft's dialect, the index after the last word of each line.
  llvm::SmallVector<unsigned, 4> lineEnds_;
  unsigned next_ = 0;
  llvm::SmallVector<const OptionRow *, 4> usedRows_;
};

template <typename Predicate> const Subcommand *findSubcommand(Predicate fits) {
  const Subcommand *found = llvm::find_if(subcommands(), fits);
  return found == subcommands().end() ? nullptr : found;
}

const Subcommand *subcommandNamed(llvm::StringRef name) {
  return findSubcommand(
      [&](const Subcommand &each) { return each.chosenBy == ChosenBy::Name && each.name == name; });
}

/// The target with which a compiler's name begins, or nothing. One that Tenon lacks is given too,
/// so that it is refused.
llvm::StringRef targetInName(llvm::StringRef prefix) {
  prefix.consume_back("-tenon");
  if (prefix == "musl")
    return "x86_64-linux-musl";
  return llvm::Triple(prefix).getArch() == llvm::Triple::UnknownArch ? "" : prefix;
}

/// Only the first word is an option of `tenon` itself. The rest are for that option.
CommandLine parseOverview(Words words) {
  CommandLine line = parseArguments(subcommandFor(Action::Overview), words.take_front());
  if (words.empty())
    return line;
  line.otherCommand = words.drop_front();
  if (line.settings.empty() || !line.fault.empty())
    line.fault =
        withPointerToHelp(*line.subcommand, llvm::Twine("unknown command '") + words.front() + "'");
  return line;
}

} // namespace

CommandLine parseCommandLine(llvm::StringRef program, Words words) {
  if (const Subcommand *job = jobStartedBy(words))
    return parseArguments(*job, words.drop_front());
  if (const Subcommand *companion = findSubcommand([&](const Subcommand &each) {
        return each.chosenBy == ChosenBy::ProgramName && each.action != Action::Compile &&
               program.ends_with(each.name);
      }))
    return parseArguments(*companion, words);
  // Clang knows the usual names of compilers, such as `g++-12` and `aarch64-linux-gnu-gcc`.
  const clang::driver::ParsedClangName name =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(program);
  if (const Subcommand *compiler = findSubcommand([&](const Subcommand &each) {
        return each.action == Action::Compile && !name.ModeSuffix.empty() &&
               each.driverMode == llvm::StringRef(name.DriverMode);
      }))
    return Parser(*compiler).parse(words, targetInName(name.TargetPrefix));
  if (const Subcommand *linked = subcommandNamed(program.rsplit("tenon-").second))
    return parseArguments(*linked, words);
  if (const Subcommand *typed = words.empty() ? nullptr : subcommandNamed(words.front()))
    return parseArguments(*typed, words.drop_front());
  return parseOverview(words);
}

CommandLine parseArguments(const Subcommand &subcommand, Words words) {
  return Parser(subcommand).parse(words);
}

CommandLine parseClangFlags(llvm::ArrayRef<std::string> words) {
  return parseArguments(plainClangFlags(),
                        llvm::to_vector(llvm::map_range(
                            words, [](const std::string &word) { return word.c_str(); })));
}

const Subcommand *jobStartedBy(Words words) {
  return findSubcommand([&](const Subcommand &each) {
    return each.chosenBy == ChosenBy::FirstWord && !words.empty() && each.name == words.front();
  });
}

llvm::Error expandGnuResponseFiles(llvm::SmallVectorImpl<const char *> &words,
                                   llvm::BumpPtrAllocator &storage, llvm::StringRef directory) {
  return llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine, notingInputs().get())
      .setCurrentDir(directory)
      .expandResponseFiles(words);
}

} // namespace tenon::tool
