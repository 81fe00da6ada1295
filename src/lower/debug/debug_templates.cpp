// Describes the arguments of templates.
#include "lower/debug/entities.h"

#include "clang/AST/DeclTemplate.h"

namespace tenon::lower {

static llvm::Metadata *describeTemplateArgument(DebugUnit &debug, llvm::StringRef name,
                                                const clang::TemplateArgument &argument) {
  llvm::DIBuilder &builder = debug.builder;
  const bool isDefault = argument.getIsDefaulted();
  if (argument.getKind() == clang::TemplateArgument::Type)
    return builder.createTemplateTypeParameter(nullptr, name,
                                               debugType(debug, argument.getAsType()), isDefault);
  if (argument.getKind() == clang::TemplateArgument::Pack) {
    llvm::SmallVector<llvm::Metadata *, 4> elements;
    for (const clang::TemplateArgument &element : argument.pack_elements())
      elements.push_back(describeTemplateArgument(debug, "", element));
    return builder.createTemplateParameterPack(nullptr, name, nullptr,
                                               builder.getOrCreateArray(elements));
  }
  if (argument.getKind() == clang::TemplateArgument::Template) {
    std::string spelling;
    llvm::raw_string_ostream stream(spelling);
    argument.getAsTemplate().print(stream, debug.policy);
    return builder.createTemplateTemplateParameter(nullptr, name, nullptr, spelling, isDefault);
  }
  // An address is left out: naming it would make the unit define what it points to.
  llvm::Constant *value = nullptr;
  if (argument.getKind() == clang::TemplateArgument::Integral)
    value = llvm::ConstantInt::get(debug.unit.module.context, argument.getAsIntegral());
  return builder.createTemplateValueParameter(
      nullptr, name, debugType(debug, argument.getNonTypeTemplateArgumentType()), isDefault, value);
}

static llvm::MDTuple *describeTemplateArguments(DebugUnit &debug,
                                                const clang::TemplateDecl *generic,
                                                const clang::TemplateArgumentList &arguments) {
  llvm::SmallVector<llvm::Metadata *, 4> described;
  for (auto [parameter, argument] :
       llvm::zip(*generic->getTemplateParameters(), arguments.asArray()))
    described.push_back(describeTemplateArgument(debug, parameter->getName(), argument));
  return debug.builder.getOrCreateArray(described).get();
}

llvm::MDTuple *debugTemplateArguments(DebugUnit &debug, const clang::Decl *decl) {
  if (const auto *record = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(decl))
    return describeTemplateArguments(debug, record->getSpecializedTemplate(),
                                     record->getTemplateArgs());
  if (const auto *variable = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(decl))
    return describeTemplateArguments(debug, variable->getSpecializedTemplate(),
                                     variable->getTemplateArgs());
  const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
  if (!function || !function->getPrimaryTemplate())
    return nullptr;
  return describeTemplateArguments(debug, function->getPrimaryTemplate(),
                                   *function->getTemplateSpecializationArgs());
}

} // namespace tenon::lower
