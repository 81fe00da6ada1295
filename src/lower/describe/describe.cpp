// Parsing a translation unit in order to describe its binary interface.
#include "lower/describe/describe.h"

#include "abi/model/model.h"
#include "lower/describe/describer.h"
#include "lower/describe/selector.h"
#include "lower/types/types.h"
#include "lower/unit/emitters.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Sema.h"

namespace tenon::lower {
namespace {

/// The parser itself keeps the bodies that types and constants need.
class BodyChooser final : public clang::ASTConsumer {
public:
  BodyChooser(HeaderFiles &files, described::Revision revision)
      : files_(files), revision_(revision) {}

  bool shouldSkipFunctionBody(clang::Decl *function) override {
    return revision_ == described::Revision::Layouts || !files_.isOwn(function);
  }

private:
  HeaderFiles &files_;
  described::Revision revision_;
};

void parseAll(clang::Parser &parser) {
  clang::Sema &sema = parser.getActions();
  sema.getPreprocessor().EnterMainSourceFile();
  if (clang::ExternalASTSource *precompiled = sema.getASTContext().getExternalSource())
    precompiled->StartTranslationUnit(&sema.getASTConsumer());
  parser.Initialize();
  clang::Scope *outermost = parser.getCurScope();
  clang::Parser::DeclGroupPtrTy group;
  auto imports = clang::Sema::ModuleImportState::FirstDecl;
  // A template's body is read as it is written, so none need be instantiated.
  while (!parser.ParseTopLevelDecl(group, imports) &&
         !sema.getDiagnostics().hasFatalErrorOccurred()) {
    sema.PendingInstantiations.clear();
    sema.UndefinedButUsed.clear();
  }
  // Sema lets go of the scope at the end of the file, but describing goes on asking it.
  sema.TUScope = outermost;
}

/// For Microsoft's targets the parser puts off a template's body until it is instantiated. The body
/// may then be invalid, in which case it is taken to use every name that it has.
void parseDelayedTemplates(clang::Sema &sema, HeaderFiles &files, Reach &reach) {
  for (size_t index = 0; index < sema.LateParsedTemplateMap.size(); ++index) {
    const auto &[function, delayed] = *(sema.LateParsedTemplateMap.begin() + index);
    if (!function->isLateTemplateParsed() || !files.isOwn(function))
      continue;
    const clang::CachedTokens tokens = delayed->Toks;
    const clang::DiagnosticErrorTrap trap(sema.getDiagnostics());
    sema.LateTemplateParser(sema.OpaqueParser, *delayed);
    for (const clang::Token &token : tokens)
      if (trap.hasErrorOccurred() && token.is(clang::tok::identifier))
        reach.useByName(token.getIdentifierInfo());
  }
}

/// Returns how many of the declarations that are reached the selection itself leads to.
size_t findUses(Describer &describer, llvm::ArrayRef<const clang::NamedDecl *> selected,
                llvm::ArrayRef<const clang::NamedDecl *> own) {
  Reach &reach = describer.reach.emplace(describer.sema, describer.files, describer.knowledge);
  parseDelayedTemplates(describer.sema, describer.files, reach);
  reach.spreadFrom(selected);
  const size_t count = reach.declarations().size();
  std::vector<const clang::NamedDecl *> included;
  llvm::copy_if(own, std::back_inserter(included), [&](const clang::NamedDecl *decl) {
    const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(decl->getDeclContext());
    return describer.files.comesWithSelection(decl->getLocation()) && !isImplicitInstance(record) &&
           !isImplicitInstance(llvm::dyn_cast<clang::CXXRecordDecl>(decl));
  });
  reach.spreadFrom(included);
  return count;
}

void addAllButInlineCode(Describer &describer, llvm::ArrayRef<const clang::NamedDecl *> decls) {
  for (const clang::NamedDecl *decl : decls)
    if (!isInlineCode(decl))
      describer.add(decl);
  describer.finish();
}

described::Description describeParsed(clang::Parser &parser, const clang::CodeGenOptions &options,
                                      HeaderFiles &files, MacroUses &macros) {
  // Prototypes hold LLVM types, so they need a module, though nothing is put in it.
  clang::Sema &sema = parser.getActions();
  clang::ASTContext &ast = sema.getASTContext();
  llvm::LLVMContext context;
  llvm::Module module("description", context);
  module.setTargetTriple(ast.getTargetInfo().getTriple());
  module.setDataLayout(ast.getTargetInfo().getDataLayoutString());
  const std::shared_ptr<abi::Model> model = createModel(ast, abi::Dialect::Platform, &options);
  emit::ModuleBuilder builder(module, *model);
  Unit unit(ast, options, builder);
  installCxxAbi(unit);

  Describer describer(unit, sema, files, macros);
  described::Description &description = describer.description;
  const std::vector<const clang::NamedDecl *> selected = selectDeclarations(describer);
  const bool describesUses = description.revision == described::Revision::Uses;
  std::vector<const clang::NamedDecl *> own;
  size_t reachedBySelection = 0;
  if (describesUses) {
    own = ownDeclarations(describer);
    reachedBySelection = findUses(describer, selected, own);
  }
  for (const clang::NamedDecl *decl : selected)
    if (described::Declaration *made = describer.add(decl))
      made->isSelected = true;
  describer.finish();
  if (!describesUses) {
    description.selectedPart = description.lengths();
    return std::move(description);
  }
  addAllButInlineCode(describer, describer.reach->declarations().take_front(reachedBySelection));
  describeMacros(describer, parser, MacroChoice::Selected);
  description.selectedPart = description.lengths();
  addAllButInlineCode(describer, describer.reach->declarations().drop_front(reachedBySelection));
  addAllButInlineCode(describer, own);
  describeMacros(describer, parser, MacroChoice::Others);
  description.headers = macros.namesOfOwnFiles();
  return std::move(description);
}

} // namespace

DescribeAction::DescribeAction(const Selection &selection) : selection_(selection) {}
DescribeAction::~DescribeAction() = default;

std::unique_ptr<clang::ASTConsumer>
DescribeAction::CreateASTConsumer(clang::CompilerInstance &compiler, llvm::StringRef) {
  files_ = std::make_unique<HeaderFiles>(compiler.getPreprocessor(), selection_);
  return std::make_unique<BodyChooser>(*files_, selection_.revision);
}

void DescribeAction::ExecuteAction() {
  clang::CompilerInstance &compiler = getCompilerInstance();
  compiler.createSema(clang::TU_Complete, /*CompletionConsumer=*/nullptr);
  MacroUses macros(compiler.getPreprocessor(), *files_);
  clang::Parser parser(compiler.getPreprocessor(), compiler.getSema(), /*SkipFunctionBodies=*/true);
  parseAll(parser);
  clang::DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
  if (diagnostics.hasErrorOccurred())
    return;
  // The source is valid. What goes wrong from here on is something that it never asked for.
  diagnostics.setSuppressAllDiagnostics(true);
  compiler.getLangOpts().SpellChecking = false;
  description = describeParsed(parser, compiler.getCodeGenOpts(), *files_, macros);
}

} // namespace tenon::lower
