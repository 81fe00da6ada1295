// Parses headers with Clang, to describe them.
#include "tool/abi/header_reader.h"

#include "abi/model/triples.h"
#include "tool/abi/umbrella.h"
#include "tool/command/parser.h"
#include "tool/parse/compile_commands.h"
#include "tool/parse/invocation.h"
#include "tool/parse/nesting_limit.h"
#include "tool/support/file_roles.h"
#include "tool/windows/sysroot.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/Options.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

#include <set>

namespace tenon::tool {
namespace {

using MaybeDescription = std::optional<described::Description>;

/// Lists the files that are read. If a build's `-include` reads the main file, that is not read
/// again: `#pragma once` would not keep it from that.
class FileWatcher final : public clang::PPCallbacks {
public:
  FileWatcher(clang::Preprocessor &preprocessor, std::vector<FileRead> *files)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), files_(files) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind kind, clang::FileID previous,
                        clang::SourceLocation) override {
    const clang::FileID main = sources_.getMainFileID();
    if (reason == LexedFileChangeReason::ExitFile) {
      if (previous == preprocessor_.getPredefinesFileID() && wasMainIncluded_)
        static_cast<clang::Lexer *>(preprocessor_.getCurrentFileLexer())
            ->seek(sources_.getBufferData(main).size(), /*IsAtStartOfLine=*/true);
      return;
    }
    const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file);
    if (!entry)
      return;
    wasMainIncluded_ |= file != main && &entry->getFileEntry() == sources_.getFileEntryForID(main);
    if (files_ && seen_.insert(&entry->getFileEntry()).second)
      files_->push_back({sources_.getFileManager().getCanonicalName(*entry).str(),
                         clang::SrcMgr::isSystem(kind), std::exchange(includedAs_, {})});
  }

  void InclusionDirective(clang::SourceLocation hash, const clang::Token &directive,
                          llvm::StringRef name, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef, llvm::StringRef, llvm::StringRef,
                          const clang::Module *, bool, clang::SrcMgr::CharacteristicKind) override {
    const bool goesOn =
        directive.getIdentifierInfo()->getPPKeywordID() == clang::tok::pp_include_next;
    includedAs_ = goesOn || sources_.isInSystemHeader(hash) ? "" : name;
  }

private:
  clang::Preprocessor &preprocessor_;
  const clang::SourceManager &sources_;
  std::vector<FileRead> *files_;
  llvm::DenseSet<const clang::FileEntry *> seen_;
  std::string includedAs_;
  bool wasMainIncluded_ = false;
};

class WatchedAction final : public lower::DescribeAction {
public:
  using DescribeAction::DescribeAction;

  const Umbrella *umbrella = nullptr;
  std::vector<FileRead> *files = nullptr;

private:
  void ExecuteAction() override {
    clang::Preprocessor &preprocessor = getCompilerInstance().getPreprocessor();
    limitNesting(preprocessor);
    preprocessor.addPPCallbacks(std::make_unique<FileWatcher>(preprocessor, files));
    if (umbrella)
      umbrella->watch(preprocessor);
    DescribeAction::ExecuteAction();
  }
};

/// Prints errors, and finds the headers without which an umbrella might compile.
class BlamingPrinter final : public clang::TextDiagnosticPrinter {
public:
  BlamingPrinter(llvm::raw_ostream &out, clang::DiagnosticOptions &style, const Umbrella *umbrella)
      : TextDiagnosticPrinter(out, style), umbrella_(umbrella) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override {
    TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
    // Later errors may be the first one's doing.
    if (level >= clang::DiagnosticsEngine::Error && umbrella_ && diagnostic.hasSourceManager() &&
        (getNumErrors() == 1 || !blamed.empty()))
      if (const std::optional<size_t> header =
              umbrella_->optionalHeaderAt(diagnostic.getSourceManager(), diagnostic.getLocation()))
        blamed.insert(*header);
  }

  std::set<size_t> blamed;

private:
  const Umbrella *umbrella_;
};

llvm::Expected<abi::Target> describedTarget(llvm::StringRef triple) {
  if (const std::optional<abi::Target> known = abi::targetNamed(llvm::Triple::normalize(triple)))
    return *known;
  return llvm::createStringError("unsupported target '" + triple + "': Tenon describes " +
                                 abi::listOfTargets(/*withMinGw=*/true));
}

llvm::Expected<MaybeDescription> runDescribing(clang::CompilerInstance &compiler,
                                               WatchedAction &action) {
  if (llvm::Error error = describedTarget(compiler.getTargetOpts().Triple).takeError())
    return error;
  return compiler.ExecuteAction(action) ? std::move(action.description) : std::nullopt;
}

/// Where MinGW's own C++ library is absent, the one that Tenon has for Windows stands in. Returns
/// whether it does.
bool addMinGwLibrary(const llvm::opt::ArgList &flags, DriverLine &driver) {
  using enum clang::options::ID;
  const llvm::SmallString<128> configuration = sysrootFile("c++-headers.cfg");
  if (flags.hasArg(OPT__sysroot_EQ, OPT_stdlib_EQ, OPT_stdlibxx_isystem, OPT_nostdinc,
                   OPT_nostdincxx, OPT_nostdlib, OPT_nostdlibinc, OPT_nostdlibxx) ||
      llvm::sys::fs::exists("/usr/lib/gcc/x86_64-w64-mingw32") ||
      !llvm::sys::fs::exists(configuration))
    return false;
  driver.prepend({driver.save("--config=" + configuration)});
  return true;
}

class HeaderParser {
public:
  explicit HeaderParser(const HeaderJob &job)
      : job_(job), selection_(job.selection), messages_(reading_.messages) {}

  HeaderReading run() {
    if (llvm::Error error = parse())
      messages_ << "tenon: error: " << llvm::toString(std::move(error)) << '\n';
    return std::move(reading_);
  }

private:
  llvm::Error parse() {
    std::string file = job_.source.path;
    if (!job_.headers.directory.empty()) {
      file = umbrella_.emplace(job_.headers).path();
      selection_.paths.push_back(realPathOf(job_.headers.directory));
      llvm::append_range(selection_.paths, job_.headers.linked);
      selection_.excludedPaths = job_.headers.excluded;
    }
    file = pathForParser(file);
    llvm::Expected<std::vector<std::string>> flags = flagsFor(file);
    if (!flags)
      return flags.takeError();
    const CommandLine line = parseClangFlags(*flags);
    if (llvm::Triple(llvm::Triple::normalize(job_.target)).isMusl() &&
        !line.flags.hasArg(clang::options::OPT__sysroot_EQ))
      return llvm::createStringError("unsupported target '" + job_.target +
                                     "': name musl's headers with --sysroot");
    DriverLine driver(line);
    const bool hasStandIn = !job_.target.empty() &&
                            llvm::cantFail(describedTarget(job_.target)).isMinGw() &&
                            addMinGwLibrary(line.flags, driver);

    clang::DiagnosticOptions style;
    clang::TextDiagnosticPrinter printer(messages_, style);
    printer.setPrefix("tenon");
    auto invocation = invocationToParse(line, driver, printer, files_);
    if (!invocation || !*invocation)
      return invocation.takeError();
    detachFromBuild(**invocation);
    for (bool isWorthRepeating = true; isWorthRepeating;)
      if (llvm::Error error = parseOnce(**invocation, file).moveInto(isWorthRepeating))
        return error;
    if (reading_.description) {
      reading_.description->hasStandInLibrary = hasStandIn;
      // One that fails alone may have been read through another.
      for (const std::string &header :
           umbrella_ ? umbrella_->leftOut() : std::vector<std::string>())
        if (std::ranges::find(reading_.files, realPathOf(job_.headers.directory + "/" + header),
                              &FileRead::realPath) == reading_.files.end())
          reading_.description->unreadHeaders.push_back(header);
    } else if (umbrella_) {
      messages_ << "tenon: note: the headers of " << job_.headers.directory
                << " are read together. Leave out with --exclude one that cannot be, or name with "
                   "-include "
                   "the one that must come first\n";
    }
    return llvm::Error::success();
  }

  /// A compilation database has a working directory of its own.
  std::string pathForParser(llvm::StringRef path) const {
    llvm::SmallString<128> whole = path;
    if (!job_.source.database.empty())
      (void)llvm::sys::fs::make_absolute(whole);
    return whole.str().str();
  }

  llvm::Expected<std::vector<std::string>> flagsFor(llvm::StringRef file) const {
    std::vector<std::string> flags;
    if (umbrella_)
      flags.push_back("-I" + pathForParser(job_.headers.includeRoot));
    if (!job_.source.database.empty()) {
      llvm::Expected<std::vector<std::string>> recorded =
          flagsFromDatabase(job_.source.database, file);
      if (!recorded)
        return recorded.takeError();
      llvm::append_range(flags, *recorded);
    }
    llvm::append_range(flags, job_.source.flags);
    if (!job_.language.empty())
      flags.push_back(("-x" + job_.language).str());
    if (!job_.target.empty()) {
      if (llvm::Error error = describedTarget(job_.target).takeError())
        return error;
      flags.push_back("--target=" + job_.target.str());
    }
    flags.push_back(file.str());
    return flags;
  }

  /// Returns whether to try again, now that a header is left out.
  llvm::Expected<bool> parseOnce(const clang::CompilerInvocation &invocation,
                                 llvm::StringRef file) {
    auto compiler = std::make_unique<clang::CompilerInstance>(
        std::make_shared<clang::CompilerInvocation>(invocation));
    compiler->createVirtualFileSystem(files_);
    if (umbrella_)
      compiler->getPreprocessorOpts().addRemappedFile(
          file, llvm::MemoryBuffer::getMemBufferCopy(umbrella_->text(), file).release());
    clang::DiagnosticOptions &style = compiler->getDiagnosticOpts();
    if (job_.isTrial)
      style.ErrorLimit = 1;
    messages_.enable_colors(style.ShowColors);
    auto *printer = new BlamingPrinter(messages_, style, umbrella_ ? &*umbrella_ : nullptr);
    compiler->createDiagnostics(printer);
    compiler->setVerboseOutputStream(messages_);
    reading_.messages.clear();
    reading_.files.clear();

    WatchedAction action(selection_);
    action.umbrella = umbrella_ ? &*umbrella_ : nullptr;
    action.files = &reading_.files;
    if (llvm::Error error = runDescribing(*compiler, action).moveInto(reading_.description))
      return error;
    for (const size_t header : printer->blamed)
      umbrella_->leaveOut(header);
    const bool isWorthRepeating = !printer->blamed.empty();
    if (!isWorthRepeating)
      llvm::BuryPointer(std::move(compiler));
    return isWorthRepeating;
  }

  const HeaderJob &job_;
  lower::Selection selection_;
  HeaderReading reading_;
  llvm::raw_string_ostream messages_;
  std::optional<Umbrella> umbrella_;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files_ =
      notingInputs(llvm::vfs::createPhysicalFileSystem());
};

} // namespace

HeaderReading readHeaders(const HeaderJob &job) {
  return HeaderParser(job).run();
}

llvm::Expected<MaybeDescription> describeInput(clang::CompilerInstance &compiler,
                                               const lower::Selection &selection) {
  WatchedAction action(selection);
  return runDescribing(compiler, action);
}

} // namespace tenon::tool
