// Source code as text that does not depend on spacing or comments.
#include "lower/describe/source_text.h"

#include "lower/describe/providers.h"

#include "clang/Lex/Lexer.h"
#include "llvm/Support/xxhash.h"

namespace tenon::lower {

void appendToken(std::string &text, llvm::StringRef token) {
  using described::isOfWord;
  if (!text.empty() && !token.empty() && isOfWord(text.back()) && isOfWord(token.front()))
    text += ' ';
  text += token;
}

std::string tokenText(const clang::ASTContext &ast, clang::SourceRange range) {
  const clang::SourceManager &sources = ast.getSourceManager();
  const clang::CharSourceRange written = sources.getExpansionRange(range);
  if (written.isInvalid())
    return {};
  const auto [file, start] = sources.getDecomposedLoc(written.getBegin());
  const auto [lastFile, last] = sources.getDecomposedLoc(written.getEnd());
  const llvm::StringRef buffer = sources.getBufferData(file);
  clang::Lexer lexer(sources.getLocForStartOfFile(file), ast.getLangOpts(), buffer.begin(),
                     buffer.begin() + start, buffer.end());
  std::string text;
  for (clang::Token token; file == lastFile;) {
    lexer.LexFromRawLexer(token);
    if (token.is(clang::tok::eof) || sources.getFileOffset(token.getLocation()) > last)
      break;
    appendToken(text, clang::Lexer::getSpelling(token, sources, ast.getLangOpts()));
  }
  return text;
}

std::string digestOfDefinition(const clang::FunctionDecl *function) {
  const clang::FunctionDecl *definition = definitionInHeaders(function);
  if (!definition || definition->isDefaulted() || !definition->getBody())
    return {};
  const clang::ASTContext &ast = function->getASTContext();
  std::string text;
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(definition))
    for (const clang::CXXCtorInitializer *initializer : constructor->inits())
      if (initializer->isWritten())
        text += tokenText(ast, initializer->getSourceRange());
  text += tokenText(ast, definition->getBody()->getSourceRange());
  return llvm::utohexstr(llvm::xxh3_64bits(text), /*LowerCase=*/true, /*Width=*/16);
}

} // namespace tenon::lower
