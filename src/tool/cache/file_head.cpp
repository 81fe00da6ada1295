// The includes that come before a file's first code, as far as its text alone tells.
#include "tool/cache/file_head.h"

#include "tool/cache/catch_up.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace tenon::tool {
namespace {

class HeadReader {
public:
  HeadReader(llvm::StringRef text, const clang::LangOptions &language)
      : text_(text), lexer_({}, language, text.begin(), text.begin(), text.end()) {}

  FileHead read() {
    for (size_t index = 0; readDirective(); ++index) {
      if (index == 0 && (is({"ifndef"}) || is({"if", "defined"})))
        guard_ = words_.back();
      if (index == 1 && !guard_.empty() && is({"define", guard_})) {
        head_.isGuarded = true;
        depth_ = 0;
      } else {
        take();
      }
    }
    return std::move(head_);
  }

private:
  /// False at the first code.
  bool readDirective() {
    clang::Token token;
    lexer_.LexFromRawLexer(token);
    if (token.isNot(clang::tok::hash))
      return false;
    lexer_.setParsingPreprocessorDirective(true);
    words_.clear();
    do {
      lexer_.LexFromRawLexer(token);
      if (token.is(clang::tok::raw_identifier))
        words_.push_back(token.getRawIdentifier());
    } while (!token.isOneOf(clang::tok::eod, clang::tok::eof));
    return true;
  }

  bool is(llvm::ArrayRef<llvm::StringRef> first) const {
    return llvm::ArrayRef(words_).take_front(first.size()) == first;
  }

  void take() {
    if (is({"include"}))
      takeInclude();
    else if (is({"if"}) || is({"ifdef"}) || is({"ifndef"}))
      ++depth_;
    else if (is({"endif"}))
      isLeading_ &= --depth_ >= 0;
    else if (is({"pragma", "once"}))
      head_.isGuarded = true;
    else if (is({"else"}) || is({"elif"}))
      isLeading_ &= depth_ > 0;
    else if (!seemsHarmless())
      isLeading_ = false;
  }

  /// Under a condition, a pragma is most often meant for another compiler.
  bool seemsHarmless() const {
    return is({"error"}) || is({"warning"}) || isHarmlessPragma(words_) ||
           (is({"pragma"}) && depth_ > 0);
  }

  void takeInclude() {
    llvm::StringRef operand = text_.drop_front(words_.front().end() - text_.begin()).ltrim(" \t");
    const bool isAngled = operand.consume_front("<");
    const bool isSpelledOut = isAngled || operand.consume_front("\"");
    isLeading_ &= depth_ == 0 && isSpelledOut;
    const Certainty otherwise = depth_ == 0 ? Certainty::Unconditional : Certainty::Conditional;
    if (isSpelledOut)
      head_.includes.push_back(
          {.name = operand.take_front(operand.find_first_of(isAngled ? ">\n" : "\"\n")).str(),
           .isAngled = isAngled,
           .certainty = isLeading_ ? Certainty::Leading : otherwise});
  }

  llvm::StringRef text_;
  clang::Lexer lexer_;
  /// The identifiers of the current directive.
  llvm::SmallVector<llvm::StringRef, 16> words_;
  llvm::StringRef guard_;
  /// Of conditions other than the guard.
  int depth_ = 0;
  bool isLeading_ = true;
  FileHead head_;
};

} // namespace

FileHead readFileHead(llvm::StringRef text, const clang::LangOptions &language) {
  return HeadReader(text, language).read();
}

} // namespace tenon::tool
