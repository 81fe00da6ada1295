// Finds the run of preprocessor directives with which a source file begins.
#include "tool/cache/leading_directives.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace tenon::tool {
namespace {

/// Whether the preprocessor could warn about `gap`, which holds only blanks and comments.
bool mayDrawWarning(llvm::StringRef gap, const clang::LangOptions &language) {
  const auto isOdd = [](char each) { return !llvm::isPrint(each) && !llvm::isSpace(each); };
  return llvm::any_of(gap, isOdd) || gap.contains('\\') ||
         gap.contains("?"
                      "?") ||
         gap.count("/*") != gap.count("*/") ||
         (!language.C99 && !language.CPlusPlus && gap.contains("//"));
}

class DirectiveScanner {
public:
  DirectiveScanner(llvm::StringRef source, const clang::LangOptions &language, Lines lines)
      : source_(source), language_(language), lines_(lines),
        lexer_({}, language, source.begin(), source.begin(), source.end()) {}

  std::optional<Prefix> scan();

private:
  size_t position() const { return lexer_.getBufferLocation() - source_.begin(); }
  bool takeDirective(size_t start);

  llvm::StringRef source_;
  const clang::LangOptions &language_;
  Lines lines_;
  clang::Lexer lexer_;
  Prefix taken_;
  unsigned depth_ = 0;
  bool hasNewInclude_ = false;
};

/// Reads the rest of the directive whose `#` is at `start`. False if it ends the run.
bool DirectiveScanner::takeDirective(size_t start) {
  lexer_.setParsingPreprocessorDirective(true);
  clang::Token token;
  lexer_.LexFromRawLexer(token);
  const llvm::StringRef name = token.is(clang::tok::raw_identifier) ? token.getRawIdentifier() : "";
  if (llvm::is_contained({"if", "ifdef", "ifndef"}, name))
    ++depth_;
  else if (name == "endif" && depth_ > 0)
    --depth_;
  else if (!llvm::is_contained({"include", "define", "undef", "elif", "else", "error"}, name))
    return false;

  lexer_.LexFromRawLexer(token);
  hasNewInclude_ |= name == "include";
  const bool isAngled = name == "include" && token.is(clang::tok::less);
  if (!isAngled && llvm::is_contained({"include", "if", "elif"}, name))
    taken_.firstLook = FirstLook::BesideSource;
  while (!token.isOneOf(clang::tok::eod, clang::tok::eof))
    lexer_.LexFromRawLexer(token);
  const llvm::StringRef line = source_.slice(start, position());
  if (!line.ends_with("\n"))
    return false;
  const llvm::StringRef gap = source_.slice(taken_.replacedBytes, start);
  if (mayDrawWarning(gap, language_))
    taken_.text += gap;
  else if (lines_ == Lines::Kept)
    for (const char each : gap)
      taken_.text += llvm::isSpace(each) ? each : ' ';
  taken_.text += line;
  taken_.replacedBytes = position();
  return true;
}

std::optional<Prefix> DirectiveScanner::scan() {
  Prefix whole;
  size_t length = 0;
  for (clang::Token token;;) {
    lexer_.LexFromRawLexer(token);
    if (token.isNot(clang::tok::hash) || !takeDirective(position() - token.getLength()))
      break;
    if (depth_ == 0 && std::exchange(hasNewInclude_, false)) {
      length = taken_.text.size();
      whole.replacedBytes = taken_.replacedBytes;
      whole.firstLook = taken_.firstLook;
    }
  }
  if (length == 0)
    return std::nullopt;
  whole.text = taken_.text.substr(0, length);
  return whole;
}

} // namespace

std::optional<Prefix> findLeadingDirectives(llvm::StringRef source,
                                            const clang::LangOptions &language, Lines lines) {
  return DirectiveScanner(source, language, lines).scan();
}

} // namespace tenon::tool
