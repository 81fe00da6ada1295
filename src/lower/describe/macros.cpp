// Describing the library's macros, with their values where they are constant expressions.
#include "lower/describe/describer.h"
#include "lower/describe/source_text.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/Parser.h"

namespace tenon::lower {
namespace {

class MacroEvaluator {
public:
  explicit MacroEvaluator(clang::Parser &parser)
      : parser_(parser), preprocessor_(parser.getActions().getPreprocessor()) {}

  /// The macro is parsed as an expression that follows the headers. Null if it is none.
  const clang::Expr *parse(const clang::IdentifierInfo *name, const clang::MacroInfo &macro) {
    if (macro.isFunctionLike() || !mayBeExpression(name))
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
  /// It is not if it has a statement or an open bracket, or a macro such as `__DATE__` whose value
  /// is no fact about the headers.
  bool mayBeExpression(const clang::IdentifierInfo *name) {
    const clang::MacroInfo *macro = preprocessor_.getMacroInfo(name);
    if (!macro || macro->isBuiltinMacro())
      return !macro;
    if (const auto [known, isNew] = answers_.try_emplace(name, true); !isNew)
      return known->second;
    using namespace clang::tok;
    int open = 0;
    const bool isPlain = llvm::all_of(macro->tokens(), [&](const clang::Token &token) {
      open += token.isOneOf(l_paren, l_square) - token.isOneOf(r_paren, r_square);
      return open >= 0 && !token.isOneOf(l_brace, r_brace, semi, kw___attribute, kw___declspec) &&
             (!token.getIdentifierInfo() || mayBeExpression(token.getIdentifierInfo()));
    });
    return answers_[name] = isPlain && open == 0;
  }

  clang::Parser &parser_;
  clang::Preprocessor &preprocessor_;
  llvm::DenseMap<const clang::IdentifierInfo *, bool> answers_;
};

std::string definitionOf(const clang::Preprocessor &preprocessor, const clang::MacroInfo &macro) {
  std::string text;
  for (const clang::Token &token : macro.tokens())
    appendToken(text, preprocessor.getSpelling(token));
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
  const Selection &selection = describer.files.selection;
  const bool goesByName = !selection.classes.empty() || !selection.functions.empty();
  std::vector<std::pair<const clang::IdentifierInfo *, const clang::MacroInfo *>> macros;
  for (const auto &[name, history] : preprocessor.macros())
    if (const clang::MacroInfo *macro = preprocessor.getMacroInfo(name);
        macro && !macro->tokens_empty() && describer.files.isOwn(macro->getDefinitionLoc()))
      macros.emplace_back(name, macro);
  llvm::sort(macros, [](const auto &left, const auto &right) {
    return left.second->getDefinitionLoc() < right.second->getDefinitionLoc();
  });

  MacroEvaluator evaluator(parser);
  for (const auto &[name, macro] : macros) {
    const bool isSelected = !goesByName && describer.files.isSelected(macro->getDefinitionLoc());
    const bool isUsed = isSelected || (!goesByName && describer.macros.isUsed(name));
    if (isUsed != (choice == MacroChoice::Used))
      continue;
    described::Constant &made = describer.description.constants.emplace_back();
    made.name = name->getName();
    describer.locate(made, macro->getDefinitionLoc());
    made.isSelected = isSelected;
    made.isUsed = isUsed;
    made.isMacro = true;
    made.definition = definitionOf(preprocessor, *macro);
    if (const clang::Expr *expr = evaluator.parse(name, *macro))
      made.value = constantText(describer, expr);
  }
}

} // namespace tenon::lower
