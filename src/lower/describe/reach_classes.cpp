// What a program can come to depend on: through the members of classes.
#include "lower/describe/providers.h"
#include "lower/describe/reach.h"

#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

namespace tenon::lower {
namespace {

using Step = described::Lifetime::Step;

/// The class or function that a friend declaration names, or null for a template's parameter.
const clang::NamedDecl *befriendedBy(const clang::FriendDecl *friendship) {
  const clang::NamedDecl *decl = friendship->getFriendDecl();
  if (const clang::TypeSourceInfo *written = friendship->getFriendType()) {
    decl = written->getType()->getAsTagDecl();
    if (const auto *instance = written->getType()->getAs<clang::TemplateSpecializationType>();
        instance && !decl)
      decl = instance->getTemplateName().getAsTemplateDecl();
  }
  if (const auto *instance =
          llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(decl);
      instance && !instance->isExplicitSpecialization())
    decl = instance->getSpecializedTemplate();
  if (const auto *function = llvm::dyn_cast_if_present<clang::FunctionDecl>(decl);
      function && function->getPrimaryTemplate())
    decl = function->getPrimaryTemplate();
  const auto *pattern = llvm::dyn_cast_if_present<clang::TemplateDecl>(decl);
  return pattern ? pattern->getTemplatedDecl() : decl;
}

/// Whether a member's type leads to `part` through pointers or template arguments.
bool hasMemberWith(const clang::CXXRecordDecl *record, const clang::TagDecl *part) {
  const auto mentions = [&](auto &self, clang::QualType type) -> bool {
    if (const clang::QualType pointee = type->getPointeeType(); !pointee.isNull())
      return self(self, pointee);
    if (const auto *function = type->getAs<clang::FunctionProtoType>())
      return self(self, function->getReturnType()) ||
             llvm::any_of(function->getParamTypes(), [&](auto each) { return self(self, each); });
    const clang::TagDecl *tag = type->getAsTagDecl();
    return tag && (clang::declaresSameEntity(tag, part) ||
                   llvm::any_of(typeArgumentsOf(tag), [&](auto each) { return self(self, each); }));
  };
  return llvm::any_of(record->decls(), [&](const clang::Decl *member) {
    const auto *value = llvm::dyn_cast<clang::ValueDecl>(member);
    return value && mentions(mentions, value->getType());
  });
}

/// Before C++11, a private member without a definition was the way to forbid a copy, or an operator
/// of a template.
bool onlyForbids(const clang::CXXMethodDecl *method) {
  const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method);
  return method->getAccess() == clang::AS_private && !definitionInHeaders(method) &&
         ((constructor && constructor->isCopyOrMoveConstructor()) ||
          method->isCopyAssignmentOperator() ||
          (method->isOverloadedOperator() && method->getParent()->isTemplated()));
}

std::optional<Step> stepOf(const clang::CXXMethodDecl *method) {
  if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method)) {
    if (!constructor->isCopyOrMoveConstructor())
      return Step::Construct;
    return constructor->isCopyConstructor() ? Step::Copy : Step::Move;
  }
  if (llvm::isa<clang::CXXDestructorDecl>(method))
    return Step::Destroy;
  if (method->isCopyAssignmentOperator())
    return Step::CopyAssign;
  return method->isMoveAssignmentOperator() ? std::optional(Step::MoveAssign) : std::nullopt;
}

const clang::CXXRecordDecl *classOfPart(clang::QualType type) {
  const clang::CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record && record->hasDefinition() && !record->isTemplated() ? record : nullptr;
}

} // namespace

described::RecordUses Reach::usesOf(const clang::RecordDecl *record) const {
  const auto found = states_.find(record->getCanonicalDecl());
  return found == states_.end() ? ClassState().uses : found->second.uses;
}

Reach::ClassState &Reach::stateOf(const clang::RecordDecl *record) {
  return states_[record->getCanonicalDecl()];
}

/// Whether a program can name it without the help of inline code, or of deriving a class.
bool Reach::isNameable(const clang::Decl *decl) {
  for (; decl->getDeclContext()->isRecord();
       decl = llvm::cast<clang::Decl>(decl->getDeclContext())) {
    const clang::Decl *member = decl->getDescribedTemplate() ? decl->getDescribedTemplate() : decl;
    const clang::AccessSpecifier access = member->getCanonicalDecl()->getAccess();
    if (access == clang::AS_private || access == clang::AS_protected)
      return false;
  }
  return true;
}

bool Reach::isAccessible(const clang::Decl *member) {
  const ClassState &state = stateOf(llvm::cast<clang::RecordDecl>(member->getDeclContext()));
  const clang::AccessSpecifier access = member->getAccess();
  return state.hasOutsideFriend ||
         (access == clang::AS_protected ? state.offersProtected : access != clang::AS_private);
}

/// A friend that the headers never define is the library's, if the class holds or passes one.
bool Reach::isOutsideFriend(const clang::FriendDecl *friendship) {
  const auto *owner = llvm::cast<clang::CXXRecordDecl>(friendship->getDeclContext());
  const clang::NamedDecl *befriended = befriendedBy(friendship);
  if (!befriended)
    return true;
  if (!files_.isOwn(befriended->getCanonicalDecl()))
    return true;
  const auto *tag = llvm::dyn_cast<clang::TagDecl>(befriended);
  if (!tag || tag->getDeclContext()->isRecord())
    return false;
  return tag->getDefinition() ? !files_.isOwn(tag->getDefinition()) : !hasMemberWith(owner, tag);
}

bool Reach::isDerivable(const clang::CXXRecordDecl *record) {
  const bool isOpen = stateOf(record).hasOutsideFriend;
  const clang::CXXDestructorDecl *destructor = record->getDestructor();
  if (record->isEffectivelyFinal() || record->isUnion() ||
      (destructor && destructor->getAccess() == clang::AS_private && !isOpen))
    return false;
  if (record->isTemplated() || record->hasInheritedConstructor())
    return true;
  return llvm::any_of(record->decls(), [&](const clang::Decl *member) {
    const auto *constructor =
        llvm::dyn_cast_if_present<clang::CXXConstructorDecl>(member->getAsFunction());
    return constructor && !constructor->isDeleted() &&
           (isOpen || member->getAccess() != clang::AS_private);
  });
}

void Reach::expandRecord(const clang::RecordDecl *record) {
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(record);
  if (cxx && files_.isOwn(cxx) && !cxx->isLambda())
    return expandClass(cxx);
  // The code of another library is not read, and may do anything.
  stateOf(record).uses = {};
  useAllFields(record);
}

/// Instantiating a class works out its typedefs and constants, whatever their access.
void Reach::readPattern(const clang::CXXRecordDecl *pattern) {
  for (const clang::Decl *member : pattern->decls())
    if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(member))
      use(alias->getUnderlyingType());
    else if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(member))
      readUses(*this, variable->getInit());
    else if (const auto *enumeration = llvm::dyn_cast<clang::EnumDecl>(member))
      for (const clang::EnumConstantDecl *each : enumeration->enumerators())
        readUses(*this, each->getInitExpr());
}

void Reach::expandClass(const clang::CXXRecordDecl *record) {
  if (!record->isTemplated())
    sema_.ForceDeclarationOfImplicitMembers(const_cast<clang::CXXRecordDecl *>(record));
  ClassState &state = stateOf(record);
  for (const clang::FriendDecl *friendship : record->friends()) {
    state.hasOutsideFriend |= isOutsideFriend(friendship);
    // Lookup by argument finds a friend, and its inline code may reach anything here.
    if (const clang::NamedDecl *befriended = befriendedBy(friendship);
        befriended && isNameable(befriended) &&
        (!record->getTemplateInstantiationPattern() || !befriended->getAsFunction()))
      use(befriended);
  }
  if (const clang::CXXRecordDecl *pattern = record->getTemplateInstantiationPattern()) {
    // Its code is read in the template, where the fields are other declarations.
    use(pattern);
    for (const clang::FieldDecl *field : record->fields())
      use(field);
  }
  if (const clang::ClassTemplateDecl *primary = record->getDescribedClassTemplate()) {
    llvm::SmallVector<clang::ClassTemplatePartialSpecializationDecl *> partial;
    primary->getPartialSpecializations(partial);
    for (const clang::CXXRecordDecl *each : partial)
      use(each);
  }
  if (record->isTemplated())
    readPattern(record);
  if (record->isAggregate() || record->isTemplated())
    useAllFields(record);
  if (isDerivable(record)) {
    state.uses.derivation = state.uses.size = true;
    useTables(record);
    offerProtectedMembers(record);
  }
  useAccessibleMembers(record);
}

void Reach::useAccessibleMembers(const clang::CXXRecordDecl *record) {
  const ClassState &state = stateOf(record);
  const bool isInstance = isImplicitInstance(record);
  for (const clang::CXXBaseSpecifier &base : record->bases())
    if (base.getAccessSpecifier() != clang::AS_private || base.isVirtual() ||
        state.hasOutsideFriend || record->getTemplateInstantiationPattern()) {
      use(base);
      use(base.getType());
    }
  // Using a member may declare more.
  for (const clang::Decl *member : llvm::to_vector(record->decls())) {
    const auto *named = llvm::dyn_cast<clang::NamedDecl>(member);
    const auto *tag = llvm::dyn_cast<clang::CXXRecordDecl>(member);
    if (!named || member->getDeclContext() != record || !isAccessible(member) ||
        (tag && tag->isInjectedClassName()))
      continue;
    // Following the types of an instantiation's inline members might instantiate without end.
    const auto *method = llvm::dyn_cast<clang::CXXMethodDecl>(member);
    const auto *variable = llvm::dyn_cast<clang::VarDecl>(member);
    if (isInstance &&
        !(method ? method->isVirtual() || stepOf(method) || !isCompiledByPrograms(method)
                 : variable && !isCompiledByPrograms(variable)))
      continue;
    use(named->getUnderlyingDecl());
    // An inherited constructor is written by the compiler, where it is first called.
    if (const auto *inherited = llvm::dyn_cast<clang::UsingDecl>(member);
        inherited &&
        inherited->getDeclName().getNameKind() == clang::DeclarationName::CXXConstructorName) {
      useAllFields(record);
      useTables(record);
    }
  }
}

void Reach::offerProtectedMembers(const clang::CXXRecordDecl *record) {
  if (std::exchange(stateOf(record).offersProtected, true) || !files_.isOwn(record))
    return;
  useAccessibleMembers(record);
  for (const clang::CXXBaseSpecifier &base : record->bases())
    if (const clang::CXXRecordDecl *part = classOfPart(base.getType());
        part && (base.getAccessSpecifier() != clang::AS_private || base.isVirtual()))
      offerProtectedMembers(part);
}

void Reach::useAllFields(const clang::RecordDecl *record) {
  described::RecordUses &uses = stateOf(record).uses;
  uses.allFields = uses.size = true;
  for (const clang::FieldDecl *field : record->fields()) {
    use(field);
    if (const clang::Expr *initializer = field->getInClassInitializer();
        initializer && files_.isOwn(field))
      readUses(*this, initializer);
  }
  if (const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(record))
    for (const clang::CXXBaseSpecifier &base : cxx->bases())
      if (const clang::CXXRecordDecl *part = classOfPart(base.getType());
          !part || !part->isEmpty()) {
        use(base);
        use(base.getType());
      }
}

void Reach::useTables(const clang::CXXRecordDecl *record) {
  if (std::exchange(stateOf(record).uses.tables, true))
    return;
  if (record->isTemplated()) {
    for (const clang::CXXMethodDecl *method : record->methods())
      if (method->isVirtual())
        use(method);
    return;
  }
  if (!record->isPolymorphic())
    return;
  clang::CXXFinalOverriderMap overriders;
  record->getFinalOverriders(overriders);
  for (const auto &[method, bySubobject] : overriders)
    for (const auto &[subobject, candidates] : bySubobject)
      for (const clang::UniqueVirtualMethod &overrider : candidates)
        use(overrider.Method);
  for (const clang::CXXBaseSpecifier &base : record->bases())
    if (base.getType()->getAsCXXRecordDecl()->isDynamicClass()) {
      use(base);
      use(base.getType());
    }
}

/// What the compiler writes for one step of a class is that step for each base and field.
void Reach::useStepOfParts(const clang::CXXRecordDecl *record, Step step) {
  const auto isNeeded = [&](clang::QualType type) {
    const clang::CXXRecordDecl *part = classOfPart(type);
    if (!part || (step == Step::Destroy && part->hasTrivialDestructor()))
      return false;
    const clang::CXXMethodDecl *member = specialMemberFor(sema_, part, step);
    if (!member || member->isTrivial())
      return false;
    use(member);
    use(type);
    return true;
  };
  for (const clang::CXXBaseSpecifier &base : record->bases())
    if (isNeeded(base.getType()))
      use(base);
  for (const clang::FieldDecl *field : record->fields())
    if (isNeeded(field->getType()))
      use(field);
}

void Reach::expandSpecialMember(const clang::CXXMethodDecl *method) {
  const clang::CXXRecordDecl *record = method->getParent();
  const clang::FunctionDecl *definition = definitionInHeaders(method);
  if (method->isDefaulted() && method->isOverloadedOperator() && !stepOf(method))
    return useAllFields(record);
  const std::optional<Step> step = stepOf(method);
  // A virtual destructor is called through the library's table, and frees the object itself.
  if (!step || (step == Step::Destroy && method->isVirtual() && !record->isEffectivelyFinal() &&
                !stateOf(record).uses.size))
    return;
  const bool assigns = step == Step::CopyAssign || step == Step::MoveAssign;
  const bool isInline = definition || method->isDefaulted();
  stateOf(record).uses.size |= !assigns || method->isTrivial();
  const auto *constructor = llvm::dyn_cast_if_present<clang::CXXConstructorDecl>(definition);
  if (!isInline || method->isTrivial() || (constructor && constructor->isDelegatingConstructor()))
    return;
  if (!assigns) {
    useTables(record);
    useStepOfParts(record, Step::Destroy);
  }
  if (step == Step::Destroy)
    return;
  useAllFields(record);
  // The initialisers of a template, unlike others, leave out the parts that get none.
  if (isMemberwise(method) || (definition && definition->isTemplated()))
    useStepOfParts(record, assigns || isMemberwise(method) ? *step : Step::Construct);
}

bool Reach::isOpenToTemplates(const clang::CXXRecordDecl *record) const {
  return genericScopes_.contains(record->getCanonicalDecl()) ||
         llvm::any_of(record->friends(), [&](const clang::FriendDecl *friendship) {
           const clang::NamedDecl *befriended = befriendedBy(friendship);
           return befriended && genericScopes_.contains(befriended->getCanonicalDecl());
         });
}

void Reach::useMembersThatTemplatesMay(const clang::CXXRecordDecl *record) {
  const bool isOpen = isOpenToTemplates(record);
  const bool isInstance = record->getTemplateInstantiationPattern();
  for (const clang::Decl *member : llvm::to_vector(record->decls())) {
    const auto *named = llvm::dyn_cast<clang::NamedDecl>(member);
    if (!named || member->isImplicit() || llvm::isa<clang::TypeDecl>(member))
      continue;
    const auto *method = llvm::dyn_cast_if_present<clang::CXXMethodDecl>(member->getAsFunction());
    if (method && onlyForbids(method))
      continue;
    const bool isMentioned = mentionedNames_.contains(named->getDeclName());
    // A template can call a constructor or an operator without naming it.
    const bool needsNoName = method && !method->getDeclName().isIdentifier();
    if (isInstance) {
      const clang::FunctionDecl *pattern =
          method ? method->getInstantiatedFromMemberFunction() : nullptr;
      if (pattern && isUsed(pattern) && (!isCompiledByPrograms(method) || stepOf(method)))
        use(method);
    } else if (isOpen ? isMentioned || needsNoName
                      // A template may derive from this class.
                      : isMentioned && member->getAccess() == clang::AS_protected) {
      use(named);
    }
  }
}

} // namespace tenon::lower
