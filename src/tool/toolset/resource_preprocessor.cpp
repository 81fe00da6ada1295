// Preprocesses a resource script, whose files may each be in another encoding.
//
// Clang reads only UTF-8, and in some code pages the second byte of a letter may be a backslash.
// So each file is converted as it is opened. One that is not marked as Unicode starts in the code
// page that is in force where it is included, and changes at each `#pragma code_page` in it.
#include "tool/toolset/resource_preprocessor.h"

#include "tool/command/parser.h"
#include "tool/parse/invocation.h"
#include "tool/support/file_roles.h"
#include "tool/windows/sysroot.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tenon::tool {
namespace {

struct ScriptReading {
  unsigned usualPage;
  unsigned currentPage;
  PreprocessedScript result = {};
  /// The first file that could not be converted, and why.
  std::string fault = {};

  /// `value` is what stands between the pragma's parentheses.
  unsigned pageNamed(llvm::StringRef value) const {
    unsigned page = 0;
    return value.getAsInteger(10, page) ? usualPage : page;
  }
};

llvm::Expected<std::string> decodeByCodePages(llvm::StringRef bytes, const ScriptReading &reading) {
  static const llvm::Regex pragma(
      R"(^[ 	]*#[ 	]*pragma[ 	]+code_page[ 	]*\([ 	]*([0-9A-Z]+))");
  unsigned page = reading.currentPage;
  std::string text;
  size_t number = 0;
  for (const llvm::StringRef line : llvm::split(bytes, '\n')) {
    ++number;
    if (llvm::SmallVector<llvm::StringRef, 2> parts; pragma.match(line, &parts))
      page = reading.pageNamed(parts[1]);
    llvm::Expected<std::string> decoded = changeCodePage(line, page, utf8Page);
    // A comment may be in any encoding.
    if (!decoded && !line.contains('"')) {
      llvm::consumeError(decoded.takeError());
      decoded = line.str();
    }
    if (!decoded)
      return llvm::createStringError("line " + llvm::Twine(number) + ": " +
                                     llvm::toString(decoded.takeError()) +
                                     "; name the right one with #pragma code_page or /c");
    text += *decoded + '\n';
  }
  return text;
}

class DecodedFile final : public llvm::vfs::File {
public:
  DecodedFile(const llvm::vfs::Status &status, std::string text)
      : status_(llvm::vfs::Status::copyWithNewSize(status, text.size())), text_(std::move(text)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine &name, int64_t,
                                                               bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }
  std::error_code close() override { return {}; }

private:
  llvm::vfs::Status status_;
  std::string text_;
};

class DecodingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  explicit DecodingFileSystem(ScriptReading &reading)
      : ProxyFileSystem(notingInputs()), reading_(reading) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    const llvm::ErrorOr<llvm::vfs::Status> status = file ? (*file)->status() : file.getError();
    // Clang opens its maps of headers in this way too.
    if (!status || !status->isRegularFile() || status->getName().ends_with(".hmap"))
      return file;
    const auto bytes = (*file)->getBuffer(path);
    if (!bytes)
      return bytes.getError();
    llvm::Expected<std::string> text = decode((*bytes)->getBuffer());
    if (text)
      return std::make_unique<DecodedFile>(*status, std::move(*text));
    const std::string fault = llvm::toString(llvm::createFileError(path, text.takeError()));
    if (reading_.fault.empty())
      reading_.fault = fault;
    return std::make_unique<DecodedFile>(*status, "");
  }

private:
  llvm::Expected<std::string> decode(llvm::StringRef bytes) const {
    llvm::Expected<std::optional<std::string>> unicode = decodeUnicode(bytes);
    if (!unicode)
      return unicode.takeError();
    if (std::optional<std::string> &text = *unicode)
      return std::move(*text);
    return llvm::isASCII(bytes) ? bytes.str() : decodeByCodePages(bytes, reading_);
  }

  ScriptReading &reading_;
};

class CodePagePragma final : public clang::PragmaHandler {
public:
  explicit CodePagePragma(ScriptReading &reading) : PragmaHandler("code_page"), reading_(reading) {}

  void HandlePragma(clang::Preprocessor &preprocessor, clang::PragmaIntroducer,
                    clang::Token &token) override {
    preprocessor.Lex(token);
    if (token.is(clang::tok::l_paren))
      preprocessor.Lex(token);
    reading_.currentPage = reading_.pageNamed(preprocessor.getSpelling(token));
    reading_.result.isWestern &= reading_.currentPage == westernPage;
  }

private:
  ScriptReading &reading_;
};

class ScriptAction final : public clang::PreprocessorFrontendAction {
public:
  explicit ScriptAction(ScriptReading &reading) : reading_(reading) {}

private:
  void ExecuteAction() override {
    clang::CompilerInstance &compiler = getCompilerInstance();
    compiler.getPreprocessor().AddPragmaHandler(new CodePagePragma(reading_));
    llvm::raw_string_ostream text(reading_.result.text);
    clang::DoPrintPreprocessedInput(compiler.getPreprocessor(), &text,
                                    compiler.getPreprocessorOutputOpts());
  }

  ScriptReading &reading_;
};

} // namespace

llvm::Expected<PreprocessedScript> preprocessScript(const ResourceJob &job) {
  std::vector<std::string> flags{"--target=x86_64-pc-windows-msvc", "-E", "-DRC_INVOKED"};
  llvm::append_range(flags, job.macros);
  flags.emplace_back("-I.");
  for (const std::string &directory : job.directories)
    flags.push_back("-I" + directory);
  flags.insert(flags.end(), {"-xc", job.script});
  const CommandLine line = parseClangFlags(flags);
  DriverLine driver(line);
  clang::DiagnosticOptions style;
  clang::TextDiagnosticPrinter printer(llvm::errs(), style);
  auto invocation = invocationToParse(line, driver, printer, notingInputs());
  if (!invocation)
    return invocation.takeError();
  const auto failure = [&] {
    return llvm::createStringError("cannot preprocess '" + job.script + "'");
  };
  if (!*invocation)
    return failure();

  ScriptReading reading{.usualPage = job.codePage, .currentPage = job.codePage};
  reading.result.isWestern = job.codePage == westernPage;
  clang::CompilerInstance compiler(std::move(*invocation));
  compiler.getPreprocessorOutputOpts().ShowCPP = true;
  compiler.createVirtualFileSystem(llvm::makeIntrusiveRefCnt<DecodingFileSystem>(reading));
  compiler.createDiagnostics();
  const auto dependencies = std::make_shared<clang::DependencyCollector>();
  compiler.addDependencyCollector(dependencies);
  ScriptAction action(reading);
  const bool succeeded = compiler.ExecuteAction(action);
  if (!reading.fault.empty())
    return llvm::createStringError(reading.fault);
  if (!succeeded) {
    explainMissingHeaders(line);
    return failure();
  }
  const llvm::ArrayRef<std::string> files = dependencies->getDependencies();
  reading.result.files.insert(files.begin(), files.end());
  return std::move(reading.result);
}

} // namespace tenon::tool
