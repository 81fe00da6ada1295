// What a program can come to depend on: through types, functions and variables.
#include "lower/describe/reach.h"

#include "lower/describe/providers.h"

#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"

namespace tenon::lower {
namespace {

/// The library's template is part of its interface even where the headers only point to an
/// instantiation. That may point to another without end, so the chain is cut after this many.
constexpr uint8_t mostUnaskedInstantiations = 3;

/// One declaration stands for all those of an entity, and a template's pattern for the template.
const clang::NamedDecl *representativeOf(const clang::NamedDecl *decl) {
  if (const auto *pattern = llvm::dyn_cast<clang::RedeclarableTemplateDecl>(decl)) {
    while (pattern->getInstantiatedFromMemberTemplate() && !pattern->isMemberSpecialization())
      pattern = pattern->getInstantiatedFromMemberTemplate();
    decl = pattern->getTemplatedDecl();
  }
  return llvm::cast<clang::NamedDecl>(decl->getCanonicalDecl());
}

} // namespace

void Reach::spreadFrom(llvm::ArrayRef<const clang::NamedDecl *> selected) {
  depth_ = 0;
  for (const clang::NamedDecl *decl : selected) {
    // Each program runs the initialiser of an inline variable, whatever its access.
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
    const bool runsAtStart = variable && variable->isInline() && variable->hasInit() &&
                             !variable->isTemplated() && !variable->hasConstantInitialization();
    // The methods of an instantiation are chosen with it.
    const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(decl);
    const bool comesWithClass = method && method->getInstantiatedFromMemberFunction();
    if (runsAtStart || isNameable(decl))
      use(comesWithClass ? method->getParent() : decl);
  }
  while (expanded_ < reached_.size()) {
    for (; expanded_ < reached_.size(); ++expanded_) {
      depth_ = depths_[expanded_];
      expand(reached_[expanded_]);
    }
    for (size_t index = 0; index < expanded_; ++index)
      if (const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(reached_[index]);
          record && record->hasDefinition() && files_.isOwn(record->getDefinition())) {
        depth_ = depths_[index];
        useMembersThatTemplatesMay(record->getDefinition());
      }
  }
}

bool Reach::isUsed(const clang::NamedDecl *decl) const {
  if (const auto *field = llvm::dyn_cast<clang::FieldDecl>(decl))
    return usedFields_.contains(field);
  return reached_.contains(representativeOf(decl));
}

bool Reach::isUsed(const clang::CXXBaseSpecifier &base) const {
  return usedBases_.contains(&base);
}

bool Reach::isOnlyProbed(const clang::NamedDecl *decl) const {
  const auto found = isEvaluated_.find(decl->getDeclName());
  return found != isEvaluated_.end() && !found->second;
}

bool Reach::hasUnseenInstances(const clang::CXXRecordDecl *pattern) const {
  return unseenInstances_.contains(pattern->getCanonicalDecl());
}

void Reach::use(const clang::NamedDecl *decl) {
  if (const auto *indirect = llvm::dyn_cast<clang::IndirectFieldDecl>(decl))
    return use(indirect->getAnonField());
  if (const auto *enumerator = llvm::dyn_cast<clang::EnumConstantDecl>(decl))
    return use(llvm::cast<clang::EnumDecl>(enumerator->getDeclContext()));
  if (const auto *field = llvm::dyn_cast<clang::FieldDecl>(decl)) {
    if (usedFields_.insert(field).second)
      use(field->getType());
    return;
  }
  const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl);
  if ((variable && variable->hasLocalStorage()) || decl->isTemplateParameter() ||
      decl->isInvalidDecl())
    return;
  // The system's functions and variables are not the library's to keep. Its types are followed,
  // since the library passes them.
  if (!files_.isOwn(decl) && !files_.isOwn(decl->getMostRecentDecl()) &&
      (!llvm::isa<clang::TagDecl, clang::ObjCInterfaceDecl>(decl) || decl->isTemplated()))
    return;
  if (reached_.insert(representativeOf(decl)))
    depths_.push_back(depth_);
}

void Reach::use(clang::QualType type) {
  const clang::Type *core =
      type->isDependentType() ? type.getTypePtr() : type.getCanonicalType().getTypePtr();
  if (!usedTypes_.insert(core).second)
    return;
  if (core->isDependentType()) {
    readUses(*this, type);
  } else if (const clang::TagDecl *tag = core->getAsTagDecl()) {
    use(tag);
    const auto useOther = [&](const clang::TemplateArgument &argument) {
      if (argument.getKind() == clang::TemplateArgument::Declaration)
        use(argument.getAsDecl());
      else if (argument.getKind() == clang::TemplateArgument::Integral)
        use(argument.getIntegralType());
      else if (argument.getKind() == clang::TemplateArgument::Template)
        if (const clang::TemplateDecl *pattern = argument.getAsTemplate().getAsTemplateDecl())
          use(pattern);
    };
    for (const clang::QualType argument : typeArgumentsOf(tag, useOther))
      use(argument);
  } else if (const auto *function = llvm::dyn_cast<clang::FunctionType>(core)) {
    const auto *prototype = llvm::dyn_cast<clang::FunctionProtoType>(function);
    llvm::SmallVector<clang::QualType> passed{function->getReturnType()};
    if (prototype)
      llvm::append_range(passed, prototype->getParamTypes());
    for (const clang::QualType each : passed) {
      knowledge_.complete(each);
      use(each);
      useSizeOf(each);
    }
  } else if (const auto *array = llvm::dyn_cast<clang::ArrayType>(core)) {
    use(array->getElementType());
    useSizeOf(array->getElementType());
  } else if (const auto *atomic = llvm::dyn_cast<clang::AtomicType>(core)) {
    use(atomic->getValueType());
  } else if (const auto *object = llvm::dyn_cast<clang::ObjCObjectType>(core)) {
    if (const clang::ObjCInterfaceDecl *interface = object->getInterface())
      use(interface);
    for (const clang::ObjCProtocolDecl *protocol : object->quals())
      use(protocol);
  } else if (const clang::QualType pointee = core->getPointeeType(); !pointee.isNull()) {
    use(pointee);
    if (const auto *member = llvm::dyn_cast<clang::MemberPointerType>(core))
      use(member->getMostRecentCXXRecordDecl());
  }
}

void Reach::useSizeOf(clang::QualType type) {
  if (const clang::RecordDecl *record = type->getBaseElementTypeUnsafe()->getAsRecordDecl())
    stateOf(record).uses.size = true;
}

void Reach::useObject(clang::QualType type) {
  useSizeOf(type);
  const clang::CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record && record->hasDefinition())
    if (const clang::CXXDestructorDecl *destructor = record->getDestructor())
      use(destructor);
}

void Reach::expand(const clang::NamedDecl *decl) {
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(decl))
    expandTag(tag);
  else if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
    expandFunction(function);
  else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl))
    expandVariable(variable);
  else if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(decl))
    use(alias->getUnderlyingType());
  else
    expandObjectiveC(decl);
}

void Reach::expandTag(const clang::TagDecl *tag) {
  const auto *record = llvm::dyn_cast<clang::RecordDecl>(tag);
  if (!record)
    return;
  if (const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(record); cxx && !cxx->isTemplated()) {
    const auto *instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(cxx);
    const clang::CXXRecordDecl *pattern =
        instance ? instance->getSpecializedTemplate()->getTemplatedDecl()
                 : cxx->getInstantiatedFromMemberClass();
    if (pattern && !cxx->hasDefinition() && files_.isOwn(pattern)) {
      if (++depth_ > mostUnaskedInstantiations ||
          !knowledge_.complete(cxx->getASTContext().getCanonicalTagType(cxx))) {
        unseenInstances_.insert(pattern->getCanonicalDecl());
        return use(pattern);
      }
    }
  }
  record = record->getDefinition();
  if (record && (record->isTemplated() ||
                 !knowledge_.isUnknown(record->getASTContext().getCanonicalTagType(record))))
    expandRecord(record);
}

void Reach::expandFunction(const clang::FunctionDecl *function) {
  const clang::FunctionDecl *latest = function->getMostRecentDecl();
  if (latest->isDeleted())
    return;
  use(latest->getType());
  const clang::FunctionDecl *pattern = latest->getTemplateInstantiationPattern();
  if (pattern)
    use(pattern);
  for (const clang::ParmVarDecl *parameter : latest->parameters())
    if (parameter->hasDefaultArg() && !parameter->hasUnparsedDefaultArg() &&
        !parameter->hasUninstantiatedDefaultArg())
      readUses(*this, parameter->getDefaultArg());
  const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(latest);
  if (method)
    use(method->getParent());
  if (method && !method->getParent()->isTemplated())
    expandSpecialMember(method);

  // A defaulted comparison reads every field.
  if (latest->isDefaulted() && !method && !latest->param_empty())
    if (const auto *compared =
            latest->getParamDecl(0)->getType().getNonReferenceType()->getAsRecordDecl())
      useAllFields(compared);

  const clang::FunctionDecl *definition = nullptr;
  if (!latest->hasBody(definition))
    return;
  readUses(*this, definition->getBody());
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(definition))
    for (const clang::CXXCtorInitializer *initializer : constructor->inits())
      readUses(*this, initializer);
  if (definition->isTemplated())
    for (const clang::DeclContext *scope = definition; !scope->isFileContext();
         scope = scope->getLexicalParent())
      genericScopes_.insert(llvm::cast<clang::Decl>(scope)->getCanonicalDecl());
  if (definition->isTemplated() && method)
    for (const clang::DeclContext *scope = method->getParent(); scope->isRecord();
         scope = scope->getParent())
      genericScopes_.insert(llvm::cast<clang::Decl>(scope)->getCanonicalDecl());
}

void Reach::expandVariable(const clang::VarDecl *variable) {
  const clang::QualType type = variable->getMostRecentDecl()->getType();
  if (!type->isDependentType() && !type->isUndeducedType())
    knowledge_.complete(type);
  use(type);
  // A program that is not position-independent gets a copy of the variable, of the size it knew.
  useSizeOf(type);
  if (const clang::VarDecl *pattern = variable->getTemplateInstantiationPattern())
    use(pattern);
  if (const clang::Expr *initializer = variable->getAnyInitializer()) {
    readUses(*this, initializer);
    useObject(type);
  }
}

void Reach::expandObjectiveC(const clang::NamedDecl *decl) {
  if (const auto *method = llvm::dyn_cast<clang::ObjCMethodDecl>(decl)) {
    use(method->getReturnType());
    for (const clang::ParmVarDecl *parameter : method->parameters())
      use(parameter->getType());
    return;
  }
  const auto *container = llvm::dyn_cast<clang::ObjCContainerDecl>(decl);
  if (const auto *protocol = llvm::dyn_cast<clang::ObjCProtocolDecl>(decl))
    container = protocol->getDefinition();
  if (const auto *interface = llvm::dyn_cast<clang::ObjCInterfaceDecl>(decl)) {
    container = interface = interface->getDefinition();
    if (interface && interface->getSuperClass())
      use(interface->getSuperClass());
    if (interface)
      for (const clang::ObjCCategoryDecl *category : interface->visible_categories())
        use(category);
  }
  if (!container || !files_.isOwn(container))
    return;
  llvm::SmallPtrSet<clang::ObjCProtocolDecl *, 8> conformed;
  container->getASTContext().CollectInheritedProtocols(container, conformed);
  auto protocols = llvm::to_vector(conformed);
  llvm::sort(protocols, [](const auto *left, const auto *right) {
    return left->getName() < right->getName();
  });
  for (const clang::ObjCProtocolDecl *protocol : protocols)
    use(protocol);
  for (const clang::Decl *member : container->decls())
    if (const auto *ivar = llvm::dyn_cast<clang::ObjCIvarDecl>(member);
        ivar ? ivar->getAccessControl() != clang::ObjCIvarDecl::Private
             : llvm::isa<clang::ObjCMethodDecl>(member))
      use(llvm::cast<clang::NamedDecl>(member));
}

} // namespace tenon::lower
