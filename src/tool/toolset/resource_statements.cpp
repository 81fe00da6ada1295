// A preprocessed resource script, made fit for llvm-rc.
#include "tool/toolset/resource_statements.h"

#include "tool/support/any_case.h"
#include "tool/support/file_roles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

struct ScriptLine {
  llvm::StringRef text;
  /// The file whose name followed that text, if any. Its path is in no code page.
  std::string file = {};
};

/// Strings keep their quotes. A doubled quote ends one and starts the next, which does no harm
/// here.
llvm::SmallVector<llvm::StringRef> wordsOfLine(llvm::StringRef line) {
  llvm::SmallVector<llvm::StringRef> words;
  while (!(line = line.ltrim()).empty()) {
    size_t size = std::max<size_t>(line.find_first_of(" \t\r\"{},"), 1);
    if (const size_t open = line.starts_with("L\"") ? 1 : 0; line[open] == '"')
      size = std::min(line.find('"', open + 1), line.size()) + 1;
    words.push_back(line.take_front(size));
    line = line.substr(size);
  }
  return words;
}

llvm::StringRef withoutQuotes(llvm::StringRef word) {
  return word.drop_front(word.starts_with("L\"")).trim('"');
}

class ScriptScanner {
public:
  explicit ScriptScanner(const ResourceJob &job) : job_(job) {}

  void take(llvm::StringRef line) {
    if (line.starts_with("#"))
      return takeDirective(line);
    if (isInHeader_)
      return;
    const llvm::SmallVector<llvm::StringRef> words = wordsOfLine(line);
    if (words.empty())
      return;
    const bool wasOutside = depth_ == 0;
    for (const llvm::StringRef word : words) {
      depth_ += word == "{" || word.equals_insensitive("BEGIN");
      depth_ -= word == "}" || word.equals_insensitive("END");
    }
    lines.push_back({line});
    if (!wasOutside || depth_ != 0 || !mayEndInFile(words))
      return;
    lines.back().file = findInAnyCase(withoutQuotes(words.back()), directories_);
    if (!lines.back().file.empty())
      lines.back().text = line.take_front(words.back().begin() - line.begin());
  }

  std::vector<ScriptLine> lines;

private:
  /// Outside a block, a file ends `NAME TYPE [OPTION...] FILE`. The statements that describe a
  /// dialog may end in a string too.
  static bool mayEndInFile(llvm::ArrayRef<llvm::StringRef> words) {
    const bool describesDialog =
        llvm::is_contained({"CAPTION", "CLASS", "FONT", "MENU"}, words.front().upper());
    return !describesDialog && !llvm::is_contained(words, ",") &&
           (words.size() >= 3 || words.back().ends_with("\""));
  }

  /// As with rc.exe, only the directives of a file of C count.
  void takeDirective(llvm::StringRef line) {
    const llvm::SmallVector<llvm::StringRef> words = wordsOfLine(line);
    if (words.size() < 3 || !llvm::isDigit(words[1].front()))
      return;
    const llvm::StringRef file = withoutQuotes(words[2]);
    isInHeader_ = file.ends_with_insensitive(".h") || file.ends_with_insensitive(".c");
    directories_ = {directoryOf(job_.script), "."};
    llvm::append_range(directories_, job_.directories);
    directories_.push_back(directoryOf(file));
  }

  static std::string directoryOf(llvm::StringRef file) {
    return llvm::sys::path::has_parent_path(file) ? llvm::sys::path::parent_path(file).str() : ".";
  }

  const ResourceJob &job_;
  std::vector<std::string> directories_;
  bool isInHeader_ = false;
  int depth_ = 0;
};

/// Nothing if a letter does not fit the page.
std::optional<std::string> joinLines(llvm::ArrayRef<ScriptLine> lines, unsigned page) {
  std::string whole;
  for (const ScriptLine &line : lines) {
    const std::optional<std::string> text =
        page == utf8Page ? line.text.str()
                         : llvm::expectedToOptional(changeCodePage(line.text, utf8Page, page));
    if (!text)
      return std::nullopt;
    whole += *text + (line.file.empty() ? "\n" : " \"" + line.file + "\"\n");
  }
  return whole;
}

} // namespace

ResourceStatements statementsOf(PreprocessedScript &script, const ResourceJob &job) {
  ScriptScanner scanner(job);
  for (const llvm::StringRef line : llvm::split(script.text, '\n'))
    scanner.take(line);
  for (ScriptLine &line : scanner.lines) {
    if (line.file.empty())
      continue;
    noteInput(line.file);
    script.files.insert(line.file);
    llvm::SmallString<128> whole(line.file);
    (void)llvm::sys::fs::make_absolute(whole);
    line.file = whole.str();
  }
  // An escape such as \xA9, and the bytes of a string in RCDATA, are in the script's code page.
  if (script.isWestern)
    if (std::optional<std::string> text = joinLines(scanner.lines, westernPage))
      return {.text = std::move(*text), .codePage = westernPage};
  return {.text = joinLines(scanner.lines, utf8Page).value_or(""), .codePage = utf8Page};
}

} // namespace tenon::tool
