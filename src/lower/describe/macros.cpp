// Describing the library's macros, with their values where they are constant expressions.
#include "lower/describe/describer.h"
#include "lower/describe/source_text.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/Parser.h"
#include "llvm/Support/JSON.h"

namespace tenon::lower {
namespace {

class MacroEvaluator {
public:
  explicit MacroEvaluator(clang::Parser &parser)
      : parser_(parser), preprocessor_(parser.getActions().getPreprocessor()) {}

  /// The macro is parsed as an expression that follows the headers. Null if it is none.
  const clang::Expr *parse(const clang::IdentifierInfo *name, const clang::MacroInfo &macro) {
    if (macro.isFunctionLike() || tokensOf(name) > mostTokens)
      return nullptr;
    // The name is followed by more ends of file than the parser looks ahead. It rests at the last.
    constexpr unsigned count = 6;
    auto tokens = std::make_unique<clang::Token[]>(count);
    for (clang::Token &token : llvm::MutableArrayRef(tokens.get(), count)) {
      token.startToken();
      token.setKind(clang::tok::eof);
      token.setLocation(macro.getDefinitionLoc());
    }
    tokens[0].setKind(clang::tok::identifier);
    tokens[0].setIdentifierInfo(const_cast<clang::IdentifierInfo *>(name));
    tokens[count - 1].setEofData(name);
    preprocessor_.EnterTokenStream(std::move(tokens), count, /*DisableMacroExpansion=*/false,
                                   /*IsReinject=*/false);
    const clang::DiagnosticErrorTrap trap(preprocessor_.getDiagnostics());
    parser_.ConsumeAnyToken();
    const clang::ExprResult parsed = parser_.ParseConstantExpression();
    const bool isWhole = parser_.getCurToken().is(clang::tok::eof);
    while (parser_.getCurToken().isNot(clang::tok::eof) ||
           parser_.getCurToken().getEofData() != name)
      parser_.ConsumeAnyToken();
    return isWhole && parsed.isUsable() && !trap.hasErrorOccurred() ? parsed.get() : nullptr;
  }

private:
  /// Macros that build on each other can expand to any length. A change shows in the first of them.
  static constexpr size_t mostTokens = 1000;

  /// About how many tokens it expands to. That is too many if it has a statement or an open
  /// bracket, or a macro such as `__DATE__` whose value is no fact about the headers.
  size_t tokensOf(const clang::IdentifierInfo *name) {
    const clang::MacroInfo *macro = name ? preprocessor_.getMacroInfo(name) : nullptr;
    if (!macro || macro->isBuiltinMacro())
      return macro ? mostTokens + 1 : 1;
    if (const auto [known, isNew] = tokenCounts_.try_emplace(name, 1); !isNew)
      return known->second;
    using namespace clang::tok;
    size_t count = 0;
    int open = 0;
    for (const clang::Token &token : macro->tokens()) {
      open += token.isOneOf(l_paren, l_square) - token.isOneOf(r_paren, r_square);
      const bool isPlain =
          open >= 0 && !token.isOneOf(l_brace, r_brace, semi, kw___attribute, kw___declspec);
      count += isPlain ? tokensOf(token.getIdentifierInfo()) : mostTokens + 1;
    }
    return tokenCounts_[name] = open == 0 ? std::min(count, mostTokens + 1) : mostTokens + 1;
  }

  clang::Parser &parser_;
  clang::Preprocessor &preprocessor_;
  llvm::DenseMap<const clang::IdentifierInfo *, size_t> tokenCounts_;
};

std::string definitionOf(const clang::Preprocessor &preprocessor, const clang::MacroInfo &macro) {
  std::string text;
  for (const clang::Token &token : macro.tokens())
    appendToken(text, preprocessor.getSpelling(token));
  // JSON holds only UTF-8, and a baseline must compare as the headers do.
  if (!llvm::json::isUTF8(text))
    text = llvm::json::fixUTF8(text);
  if (!macro.isFunctionLike())
    return text;
  return "(" +
         llvm::join(llvm::map_range(macro.params(), std::mem_fn(&clang::IdentifierInfo::getName)),
                    ",") +
         ") " + text;
}

} // namespace

void describeMacros(Describer &describer, clang::Parser &parser, MacroChoice choice) {
  clang::Preprocessor &preprocessor = describer.sema.getPreprocessor();
  HeaderFiles &files = describer.files;
  const bool isSelected = choice == MacroChoice::Selected;
  const auto isChosen = [&](clang::SourceLocation place) {
    return files.isOwn(place) &&
           isSelected == (files.comesWithSelection(place) && files.isSelected(place));
  };
  std::vector<std::pair<const clang::IdentifierInfo *, const clang::MacroInfo *>> macros;
  for (const auto &[name, history] : preprocessor.macros())
    if (const clang::MacroInfo *macro = preprocessor.getMacroInfo(name);
        macro && !macro->tokens_empty() && isChosen(macro->getDefinitionLoc()))
      macros.emplace_back(name, macro);
  llvm::sort(macros, [](const auto &left, const auto &right) {
    return left.second->getDefinitionLoc() < right.second->getDefinitionLoc();
  });

  MacroEvaluator evaluator(parser);
  for (const auto &[name, macro] : macros) {
    described::Constant &made = describer.description.constants.emplace_back();
    made.name = name->getName();
    describer.locate(made, macro->getDefinitionLoc());
    made.isSelected = isSelected;
    made.isUsed = files.comesWithSelection(macro->getDefinitionLoc());
    made.isMacro = true;
    made.definition = definitionOf(preprocessor, *macro);
    if (const clang::Expr *expr = evaluator.parse(name, *macro))
      made.value = constantText(describer, expr);
  }
}

} // namespace tenon::lower
