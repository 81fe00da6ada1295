// Describing variables, constants, enumerations and typedefs.
#include "lower/describe/describer.h"
#include "lower/describe/source_text.h"

#include "clang/AST/Expr.h"

namespace tenon::lower {
namespace {

/// Numbers are written alike whatever their type, so that a macro may become a constant.
std::string valueText(const Describer &describer, const clang::APValue &value,
                      clang::QualType type) {
  if (value.isInt())
    return llvm::toString(value.getInt(), 10);
  std::string text;
  llvm::raw_string_ostream out(text);
  if (value.isFloat()) {
    llvm::SmallString<32> digits;
    value.getFloat().toString(digits);
    return digits.str().str();
  }
  if (value.isLValue()) {
    if (!value.getLValueBase())
      return std::to_string(value.getLValueOffset().getQuantity());
    // The address of a variable or a function is settled when the program is loaded.
    const auto *literal = llvm::dyn_cast_if_present<clang::StringLiteral>(
        value.getLValueBase().dyn_cast<const clang::Expr *>());
    if (literal)
      literal->outputString(out);
    return text;
  }
  clang::PrintingPolicy whole = describer.policy;
  whole.EntireContentsOfLargeArray = true;
  value.printPretty(out, whole, type, &describer.unit.ast);
  return text;
}

} // namespace

std::string constantText(const Describer &describer, const clang::Expr *expr) {
  if (expr->isValueDependent() || expr->containsErrors() || expr->getType()->isPlaceholderType() ||
      expr->getType()->isFunctionType() || expr->getType()->isVoidType())
    return {};
  std::string text;
  llvm::raw_string_ostream out(text);
  clang::Expr::EvalResult result;
  if (const auto *literal = llvm::dyn_cast<clang::StringLiteral>(expr->IgnoreParenImpCasts()))
    literal->outputString(out);
  else if (expr->EvaluateAsRValue(result, describer.unit.ast, /*InConstantContext=*/true) &&
           !result.HasSideEffects)
    text = valueText(describer, result.Val, expr->getType());
  return text;
}

void describeConstant(Describer &describer, const clang::VarDecl *decl) {
  const clang::Expr *initializer = decl->getAnyInitializer();
  const clang::QualType type = decl->getType();
  if (!initializer || decl->isLocalVarDecl() ||
      !describer.unit.ast.getBaseElementType(type).isConstQualified())
    return;
  described::Constant &made = describer.description.constants.emplace_back();
  describer.identify(made, decl);
  made.isSelected = describer.files.isSelected(decl->getLocation()) && made.isUsed;
  made.definition = tokenText(describer.unit.ast, initializer->getSourceRange());
  // A table is each program's own, and a place or a time is no fact about the interface.
  const bool isTable =
      type->isArrayType() && !llvm::isa<clang::StringLiteral>(initializer->IgnoreParenImpCasts());
  if (isTable || llvm::any_of(std::array{"__LINE__", "__builtin_LINE", "__DATE__", "__TIME"},
                              [&](const char *word) {
                                return llvm::StringRef(made.definition).contains(word);
                              }))
    return;
  if (std::string value = constantText(describer, initializer);
      !value.empty() && !llvm::StringRef(value).contains(made.file)) {
    made.value = std::move(value);
    made.definition.clear();
  }
}

void describeConstant(Describer &describer, const clang::FunctionDecl *decl) {
  described::Constant &made = describer.description.constants.emplace_back();
  describer.identify(made, decl);
  made.name += " " + decl->getType().getAsString(describer.policy);
  made.definition = digestOfDefinition(decl);
}

void describeVariable(Describer &describer, described::Variable &variable,
                      const clang::VarDecl *decl) {
  decl = decl->getMostRecentDecl();
  describer.knowledge.complete(decl->getType());
  describer.identify(variable, decl);
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl->getDeclContext());
      function && decl->isStaticLocal())
    variable.name = describer.nameOf(function) + "()::" + decl->getNameAsString();
  variable.type = describer.useOf(decl->getType());
  variable.symbol = describer.symbolOf(decl);
  variable.isInline = isCompiledByPrograms(decl);
  variable.isThreadLocal = decl->getTLSKind() != clang::VarDecl::TLS_None;
  if (!describer.reach)
    return;
  variable.alignment = decl->getMaxAlignment() / 8;
  variable.isConstinit = variable.isThreadLocal && decl->hasAttr<clang::ConstInitAttr>();
  variable.isImplicitInstance =
      decl->getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation;
}

void describeEnum(Describer &describer, described::Enum &enumeration, const clang::EnumDecl *decl) {
  describer.identify(enumeration, decl);
  enumeration.type = describer.idOf(decl->getIntegerType());
  for (const clang::EnumConstantDecl *each : decl->enumerators())
    enumeration.enumerators.push_back(
        {each->getNameAsString(), llvm::toString(each->getInitVal(), 10), describer.lineOf(each)});
}

} // namespace tenon::lower
