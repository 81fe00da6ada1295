// `tenon link`, and every link for Windows that the driver plans: the LLD in this program, with
// Tenon's defaults.
#include "tool/toolset/linker.h"

#include "tool/command/help.h"
#include "tool/command/microsoft_words.h"
#include "tool/command/parser.h"
#include "tool/support/file_roles.h"
#include "tool/support/linker_files.h"
#include "tool/support/message.h"
#include "tool/toolset/librarian.h"
#include "tool/toolset/link_manifest.h"
#include "tool/toolset/module_definition.h"
#include "tool/windows/linker_flags.h"
#include "tool/windows/sysroot.h"

#include "lld/Common/Driver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/SymbolicFile.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

LLD_HAS_DRIVER(coff)

namespace tenon::tool {
namespace {

/// Passes LLD's messages on, and notices when one says that a library is missing.
class LinkerMessages final : public llvm::raw_ostream {
public:
  LinkerMessages() : raw_ostream(/*unbuffered=*/true) {}

  bool has_colors() const override { return llvm::errs().has_colors(); }
  bool is_displayed() const override { return llvm::errs().is_displayed(); }

  bool tellOfMissingLibrary() const {
    return llvm::StringRef(text_).contains_insensitive(".lib': No such file");
  }

private:
  void write_impl(const char *bytes, size_t size) override {
    llvm::errs().write(bytes, size);
    text_.append(bytes, size);
  }
  uint64_t current_pos() const override { return text_.size(); }

  std::string text_;
};

std::unique_ptr<llvm::MemoryBuffer> openIfPresent(llvm::StringRef path) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return file ? std::move(*file) : nullptr;
}

/// The external names that the objects define, without the decoration of 32-bit Windows.
llvm::StringSet<> namesDefinedBy(llvm::ArrayRef<std::string> inputs, Machine machine) {
  using llvm::object::SymbolRef;
  llvm::StringSet<> names;
  llvm::LLVMContext context;
  for (const std::string &path : inputs) {
    const std::unique_ptr<llvm::MemoryBuffer> bytes = openIfPresent(path);
    const auto object =
        bytes ? llvm::expectedToOptional(llvm::object::SymbolicFile::createSymbolicFile(
                    *bytes, llvm::file_magic::unknown, &context))
              : std::nullopt;
    if (!object)
      continue;
    for (const llvm::object::BasicSymbolRef &symbol : (*object)->symbols()) {
      const uint32_t flags = llvm::expectedToOptional(symbol.getFlags()).value_or(0);
      std::string name;
      llvm::raw_string_ostream stream(name);
      if ((flags & SymbolRef::SF_Global) && !(flags & SymbolRef::SF_Undefined) &&
          !llvm::errorToBool(symbol.printName(stream)))
        names.insert(llvm::StringRef(name).substr(machine == x86Machine).split('@').first);
    }
  }
  return names;
}

class WindowsLink {
public:
  explicit WindowsLink(const CommandLine &line) : line_(line) {}

  llvm::Error prepare() {
    const bool isTyped = line_.subcommand->action == Action::Link;
    if (llvm::Error error = isTyped ? takeTypedWords() : takeWords(line_.operands))
      return error;
    if (llvm::Error error = findMachine())
      return error;
    if (isTyped)
      if (llvm::Error error = addSysroot())
        return error;
    keepAddressesDistinct();
    if (line_.has(OptionId::AnyMain))
      chooseEntryByMain();
    if (llvm::Error error = manifest_.prepare(words_, manifests_, machine_))
      return error;
    return isTyped ? claimOutputs() : llvm::Error::success();
  }

  llvm::ArrayRef<const char *> words() const { return words_.all(); }

  llvm::Error finish() const { return manifest_.finish(outputPath()); }

private:
  /// The driver has done this much for a link that it has planned.
  llvm::Error takeTypedWords() {
    if (line_.operands.empty())
      return llvm::createStringError(withPointerToHelp(*line_.subcommand, "no input files"));
    llvm::BumpPtrAllocator storage;
    llvm::StringSaver saver(storage);
    llvm::opt::ArgStringList typed;
    for (const std::string &word : line_.operands)
      typed.push_back(word.c_str());
    if (llvm::Error error = translateLinkerFlags(typed, saver).moveInto(typed))
      return error;
    return takeWords(std::vector<std::string>(typed.begin(), typed.end()));
  }

  llvm::Error takeWords(llvm::ArrayRef<std::string> words) {
    for (const std::string &each : words) {
      const std::string word = namesFile(each) ? withForwardSlashes(each) : each;
      const std::string suffix = isFlag(word) ? "" : llvm::sys::path::extension(word).lower();
      if (const std::optional<llvm::StringRef> path =
              suffix == ".def" ? word : valueOfLinkFlag(word, "def")) {
        if (llvm::Error error = addDefinitions(*path))
          return error;
      } else if (suffix == ".manifest") {
        manifests_.push_back(word);
      } else if (!hasNoEffect(word)) {
        words_.add(word);
      }
    }
    inputs_ = filesOfLink(words_.all()).inputs;
    return llvm::Error::success();
  }

  static bool isFlag(llvm::StringRef word) {
    return word.starts_with("-") || (word.starts_with("/") && !isAbsolutePathNotFlag(word));
  }

  /// LLD lacks these, or warns that it ignores them.
  static bool hasNoEffect(llvm::StringRef word) {
    return valueOfLinkFlag(word, "incremental") == "" || valueOfLinkFlag(word, "cgthreads") ||
           valueOfLinkFlag(word, "winmd").value_or("").equals_insensitive("no");
  }

  static bool namesFile(llvm::StringRef word) {
    return !isFlag(word) ||
           llvm::any_of(
               std::array{"out", "implib", "pdb", "def", "libpath", "map", "manifestfile",
                          "manifestinput", "defaultlib", "wholearchive", "natvis", "stub"},
               [&](llvm::StringRef name) { return valueOfLinkFlag(word, name).has_value(); });
  }

  llvm::Error addDefinitions(llvm::StringRef path) {
    llvm::Expected<PlainDefinitions> read = readPlainDefinitions(path);
    if (!read)
      return read.takeError();
    std::string plain = path.str();
    if (llvm::expectedToOptional(readWholeFile(path)) != read->text)
      if (llvm::Error error = scratch_.create("def", read->text).moveInto(plain))
        return error;
    words_.add("/def:" + plain);
    for (const std::string &flag : read->sectionFlags)
      words_.add(flag);
    return llvm::Error::success();
  }

  llvm::Error findMachine() {
    if (const std::optional<llvm::StringRef> name = words_.last("machine"))
      return machineNamed(*name).moveInto(machine_);
    for (const std::string &path : inputs_)
      if (machine_ == anyMachine)
        if (const std::unique_ptr<llvm::MemoryBuffer> bytes = openIfPresent(path))
          machine_ = machineOf(*bytes);
    return llvm::Error::success();
  }

  llvm::Error addSysroot() {
    if (environmentNamesSdk() || words_.has("winsysroot") || words_.has("vctoolsdir") ||
        words_.has("winsdkdir"))
      return llvm::Error::success();
    // LLD would search these after the sysroot.
    for (const std::string &directory : directoriesInVariable("LIB"))
      words_.add("/libpath:" + directory);
    llvm::Expected<SysrootLinkerFlags> flags = sysrootLinkerFlags(machine_ == x86Machine);
    if (!flags)
      return flags.takeError();
    for (const std::string &flag : llvm::reverse(flags->first))
      words_.addFirst(flag);
    for (const std::string &flag : flags->last)
      words_.add(flag);
    return llvm::Error::success();
  }

  /// Whenever it drops unused code, LLD also folds identical functions, even if their addresses are
  /// taken. It then folds the table entries of identical initialisers too, and all but one never
  /// run.
  void keepAddressesDistinct() {
    const llvm::StringRef debug = words_.last("debug").value_or("none");
    bool dropsUnused = debug.equals_insensitive("none") || words_.has("profile");
    for (const llvm::StringRef list : words_.values("opt"))
      for (const llvm::StringRef choice : llvm::split(list, ',')) {
        if (choice.contains_insensitive("icf"))
          return;
        if (choice.ends_with_insensitive("ref"))
          dropsUnused = choice.equals_insensitive("ref");
      }
    if (dropsUnused)
      words_.add("/opt:safeicf");
  }

  /// LLD would look only for the functions that are usual for the subsystem.
  void chooseEntryByMain() {
    if (words_.has("entry") || words_.has("dll"))
      return;
    std::array<llvm::StringRef, 4> mains{"main", "wmain", "WinMain", "wWinMain"};
    if (words_.last("subsystem").value_or("").starts_with_insensitive("windows"))
      std::ranges::rotate(mains, mains.begin() + 2);
    const llvm::StringSet<> names = namesDefinedBy(inputs_, machine_);
    const auto *found =
        llvm::find_if(mains, [&](llvm::StringRef name) { return names.contains(name); });
    if (found != mains.end())
      words_.add("/entry:" + *found + "CRTStartup");
  }

  llvm::Error claimOutputs() const {
    const LinkerFiles files = filesOfLink(words_.all());
    for (const std::string &path : files.inputs)
      noteInput(path);
    for (const std::string &path : files.outputs)
      if (llvm::Error error = claimOutput(path))
        return error;
    return llvm::Error::success();
  }

  /// Of a program.
  std::string outputPath() const {
    if (const std::optional<llvm::StringRef> path = words_.last("out"))
      return path->str();
    if (const std::optional<llvm::StringRef> path = words_.last("def"))
      if (const auto definition = llvm::expectedToOptional(readModuleDefinition(*path, machine_));
          definition && !definition->OutputFile.empty())
        return definition->OutputFile;
    const auto *first = llvm::find_if_not(words_.all(), isFlag);
    return first == words_.all().end() ? "" : (llvm::sys::path::stem(*first) + ".exe").str();
  }

  const CommandLine &line_;
  LinkWords words_;
  std::vector<std::string> inputs_;
  std::vector<std::string> manifests_;
  Machine machine_ = anyMachine;
  ScratchFiles scratch_;
  LinkManifest manifest_;
};

bool runLld(const CommandLine &line, llvm::ArrayRef<const char *> words) {
  // Their words are among ours already.
  const std::string variable = line.subcommand->variable.str();
  unsetenv(variable.c_str());
  unsetenv(("_" + variable + "_").c_str());
  llvm::opt::ArgStringList command{"lld-link"};
  llvm::append_range(command, words);
  LinkerMessages messages;
  if (lld::coff::link(command, llvm::outs(), messages, /*exitEarly=*/false,
                      /*disableOutput=*/false))
    return true;
  if (messages.tellOfMissingLibrary())
    reportNote("name a library's directory with /libpath or in LIB; its letter case must match. If "
               "it is one of Windows's own, run 'make', or install Tenon's required packages");
  return false;
}

/// `link /lib` is another name for lib.
int linkAsLibrarian(const CommandLine &line) {
  llvm::opt::ArgStringList words;
  for (const std::string &word : llvm::drop_begin(line.operands))
    words.push_back(word.c_str());
  const CommandLine asLibrarian = parseArguments(subcommandFor(Action::Archive), words);
  return asLibrarian.fault.empty() ? exitStatusOf(runLibrarian(asLibrarian))
                                   : reportError(asLibrarian.fault);
}

} // namespace

int linkMain(const CommandLine &line) {
  if (line.has(OptionId::Version))
    return runLld(line, {"--version"}) ? EXIT_SUCCESS : EXIT_FAILURE;
  if (!line.operands.empty() && valueOfLinkFlag(line.operands.front(), "lib"))
    return linkAsLibrarian(line);
  WindowsLink link(line);
  if (llvm::Error error = link.prepare())
    return reportError(llvm::toString(std::move(error)));
  return runLld(line, link.words()) ? exitStatusOf(link.finish()) : EXIT_FAILURE;
}

} // namespace tenon::tool
