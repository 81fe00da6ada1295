// Finds what the headers leave behind and a precompiled header would not keep.
#include "tool/cache/unsaved_state.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace tenon::tool {
namespace {

template <typename Value> bool isInForce(const clang::Sema::PragmaStack<Value> &pragma) {
  return pragma.hasValue() || !pragma.Stack.empty();
}

bool preprocessorHasUnsavedState(const clang::Preprocessor &preprocessor) {
  return preprocessor.getHeaderSearchInfo().HasIncludeAliasMap() ||
         preprocessor.getLastFPEvalPragmaLocation().isValid() || preprocessor.getMaxTokens() != 0 ||
         llvm::any_of(preprocessor.getIdentifierTable(), [](const auto &entry) {
           const clang::IdentifierInfo *name = entry.second;
           return name->isDeprecatedMacro() || name->isRestrictExpansion() || name->isFinal();
         });
}

/// Having no body, such a definition is not passed on by the reader of a precompiled header.
bool definesAlias(const clang::Decl *decl) {
  if (llvm::isa<clang::TranslationUnitDecl, clang::NamespaceDecl, clang::LinkageSpecDecl>(decl))
    return llvm::any_of(llvm::cast<clang::DeclContext>(decl)->decls(), definesAlias);
  return (decl->hasAttr<clang::AliasAttr>() && !decl->hasAttr<clang::WeakRefAttr>()) ||
         decl->hasAttr<clang::IFuncAttr>();
}

bool semaHasUnsavedState(const clang::Sema &sema) {
  const auto sections = {&sema.PragmaClangBSSSection, &sema.PragmaClangDataSection,
                         &sema.PragmaClangRodataSection, &sema.PragmaClangRelroSection,
                         &sema.PragmaClangTextSection};
  return !sema.WeakTopLevelDecl.empty() ||
         definesAlias(sema.getASTContext().getTranslationUnitDecl()) ||
         llvm::any_of(sections, [](const auto *section) { return section->Valid; }) ||
         isInForce(sema.VtorDispStack) || isInForce(sema.DataSegStack) ||
         isInForce(sema.BSSSegStack) || isInForce(sema.ConstSegStack) ||
         isInForce(sema.CodeSegStack) || isInForce(sema.StrictGuardStackCheckStack) ||
         sema.CurInitSeg || sema.VisContext || !sema.PragmaAttributeStack.empty() ||
         !sema.MSPragmaOptimizeIsOn || !sema.MSFunctionNoBuiltins.empty() ||
         !sema.FunctionToSectionMap.empty() || !sema.ExtnameUndeclaredIdentifiers.empty() ||
         !sema.getASTContext().SectionInfos.empty();
}

} // namespace

void PragmaWatch::see(const clang::Token &token) {
  if (step_ == Step::Outside)
    return;
  if (step_ == Step::Name) {
    seeName(token.is(clang::tok::identifier) ? token.getIdentifierInfo()->getName() : "");
  } else if (token.is(clang::tok::eod)) {
    finishMacroPragma();
  } else if (token.is(clang::tok::string_literal)) {
    // Of several strings, as in a macro's arguments, it is not known which one counts.
    const std::string name(token.getLiteralData(), token.getLength());
    isLost_ |= macro_.value_or(name) != name || token.needsCleaning();
    macro_ = name;
  }
}

void PragmaWatch::seeName(llvm::StringRef name) {
  // `dependency` compares the times of files, which an entry does not record.
  isLost_ |= name == "dependency";
  if (name == "push_macro" || name == "pop_macro")
    step_ = name == "push_macro" ? Step::PushedMacro : Step::PoppedMacro;
  else if (name != "GCC" && name != "clang")
    step_ = Step::Outside;
}

void PragmaWatch::finishMacroPragma() {
  isLost_ |= !macro_;
  unsigned &depth = depths_[std::exchange(macro_, {}).value_or("")];
  if (std::exchange(step_, Step::Outside) == Step::PushedMacro)
    ++depth;
  else if (depth > 0)
    --depth;
}

bool PragmaWatch::hasUnsavedState() const {
  return isLost_ || pushedDiagnostics_ != 0 ||
         llvm::any_of(depths_, [](const auto &macro) { return macro.second != 0; });
}

bool hasUnsavedState(const clang::Sema &sema) {
  return preprocessorHasUnsavedState(sema.getPreprocessor()) || semaHasUnsavedState(sema);
}

} // namespace tenon::tool
