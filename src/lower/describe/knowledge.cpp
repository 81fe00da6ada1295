// Which types have a layout that can be known.
#include "lower/describe/knowledge.h"

#include "lower/types/types.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

namespace tenon::lower {
namespace {

void addTypeArguments(llvm::ArrayRef<clang::TemplateArgument> arguments,
                      llvm::SmallVectorImpl<clang::QualType> &types,
                      llvm::function_ref<void(const clang::TemplateArgument &)> other) {
  for (const clang::TemplateArgument &argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Pack)
      addTypeArguments(argument.pack_elements(), types, other);
    else if (argument.getKind() == clang::TemplateArgument::Type)
      types.push_back(argument.getAsType());
    else if (other)
      other(argument);
  }
}

} // namespace

bool TypeKnowledge::complete(clang::QualType type) {
  const clang::SourceManager &sources = unit_.ast.getSourceManager();
  const clang::DiagnosticErrorTrap trap(sema_.getDiagnostics());
  const bool isComplete =
      sema_.isCompleteType(sources.getLocForEndOfFile(sources.getMainFileID()), type);
  if (clang::RecordDecl *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl();
      record && trap.hasErrorOccurred())
    record->setInvalidDecl();
  return !isUnknown(type) && isComplete;
}

bool TypeKnowledge::isUnknown(clang::QualType type) {
  const clang::Type *core = type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (const auto *atomic = llvm::dyn_cast<clang::AtomicType>(core))
    return isUnknown(atomic->getValueType());
  if (const clang::TagDecl *tag = core->getAsTagDecl())
    if (tag->isInvalidDecl() || !tag->isCompleteDefinition())
      return tag->isInvalidDecl();
  // A class may hold a pointer to one of its own members.
  if (const auto [known, isNew] = unknown_.try_emplace(core, false); !isNew)
    return known->second;
  const bool answer = findUnknown(core);
  unknown_[core] = answer;
  return answer;
}

bool TypeKnowledge::findUnknown(const clang::Type *type) {
  if (type->containsErrors() || type->isDependentType() || type->isUndeducedType())
    return true;
  if (clang::RecordDecl *record = type->getAsRecordDecl()) {
    // Importing leaves an invalid record incomplete.
    if (holdsUnknown(record))
      record->setInvalidDecl();
    return record->isInvalidDecl();
  }
  if (const auto *member = llvm::dyn_cast<clang::MemberPointerType>(type)) {
    // Microsoft's ABI will import the class, so that must be judged first.
    isUnknown(unit_.ast.getCanonicalTagType(member->getMostRecentCXXRecordDecl()));
    return false;
  }
  const clang::DiagnosticErrorTrap trap(sema_.getDiagnostics());
  importType(unit_, {type, 0});
  return trap.hasErrorOccurred();
}

bool TypeKnowledge::holdsUnknown(const clang::RecordDecl *record) {
  if (const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(record))
    for (const clang::CXXBaseSpecifier &base : cxx->bases())
      if (isUnknown(base.getType()))
        return true;
  return llvm::any_of(record->fields(), [&](const clang::FieldDecl *field) {
    return field->isInvalidDecl() || isUnknown(field->getType());
  });
}

llvm::SmallVector<clang::QualType>
typeArgumentsOf(const clang::TagDecl *tag,
                llvm::function_ref<void(const clang::TemplateArgument &)> other) {
  llvm::SmallVector<clang::QualType> types;
  for (const clang::DeclContext *scope = tag; scope; scope = scope->getParent())
    if (const auto *instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(scope))
      addTypeArguments(instance->getTemplateArgs().asArray(), types, other);
  return types;
}

} // namespace tenon::lower
