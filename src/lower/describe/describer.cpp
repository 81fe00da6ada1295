// A description that is being filled in: its lists, and what all declarations have.
#include "lower/describe/describer.h"

#include "lower/symbols/names.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/Sema.h"
#include "llvm/IR/Mangler.h"

namespace tenon::lower {

Describer::Describer(Unit &unit, clang::Sema &sema, HeaderFiles &files, MacroUses &macros)
    : unit(unit), sema(sema), files(files), macros(macros), knowledge(unit, sema),
      policy(unit.ast.getPrintingPolicy()) {
  policy.AnonymousTagLocations = false;
  llvm::Triple triple = unit.ast.getTargetInfo().getTriple();
  triple.setEnvironment(triple.getEnvironment()); // Drops the version of MSVC.
  description.target = triple.str();
  description.revision = files.selection.revision;
  description.isMicrosoft = unit.isMicrosoft();
  description.isCxx = unit.language.CPlusPlus;
  description.isObjectiveC = unit.language.ObjC;
}

template <typename List>
std::pair<described::Id, bool> Describer::intern(List &list, const void *key) {
  const auto [entry, isNew] = ids_.try_emplace(key, static_cast<described::Id>(list.size()));
  if (isNew)
    list.emplace_back();
  return {entry->second, isNew};
}

template <typename List>
described::Id Describer::internForLater(List &list, const clang::NamedDecl *decl) {
  const auto [id, isNew] = intern(list, decl->getCanonicalDecl());
  if (isNew)
    pending_.push_back({decl, id, isWithinUnasked_});
  return id;
}

described::Declaration *Describer::add(const clang::NamedDecl *decl) {
  if (decl->isTemplated()) {
    if (!isDescribableTemplate(decl))
      return nullptr;
    const auto [id, isNew] = intern(description.templates, decl->getCanonicalDecl());
    if (isNew)
      describeTemplate(*this, description.templates[id], decl);
    return &description.templates[id];
  }
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(decl)) {
    tag = tag->getDefinition();
    if (!tag || tag->getParentFunctionOrMethod() ||
        knowledge.isUnknown(unit.ast.getCanonicalTagType(tag)))
      return nullptr;
    if (const auto *enumeration = llvm::dyn_cast<clang::EnumDecl>(tag))
      return &description.enums[idOf(enumeration)];
    return &description.records[idOf(llvm::cast<clang::RecordDecl>(tag))];
  }
  // What a local class or a lambda does is part of the function around it.
  const auto *owner = llvm::dyn_cast<clang::CXXRecordDecl>(decl->getDeclContext());
  if (owner && (owner->isLambda() || owner->isLocalClass() ||
                knowledge.isUnknown(unit.ast.getCanonicalTagType(owner))))
    return nullptr;
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl)) {
    if (reach && function->isConsteval() && constants_.insert(function->getCanonicalDecl()).second)
      describeConstant(*this, function);
    return isDescribable(function) ? &description.functions[idOf(function)] : nullptr;
  }
  if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(decl))
    return addVariable(variable);
  if (const auto *alias = llvm::dyn_cast<clang::TypedefNameDecl>(decl)) {
    const auto [id, isNew] = intern(description.aliases, alias->getCanonicalDecl());
    if (isNew) {
      identify(description.aliases[id], alias);
      description.aliases[id].type = useOf(alias->getUnderlyingType());
      description.aliases[id].alignment = reach ? alias->getMaxAlignment() / 8 : 0;
    }
    return &description.aliases[id];
  }
  if (const auto *method = llvm::dyn_cast<clang::ObjCMethodDecl>(decl))
    return &description.functions[idOf(method)];
  const auto *interface = llvm::dyn_cast<clang::ObjCInterfaceDecl>(decl);
  const auto *protocol = llvm::dyn_cast<clang::ObjCProtocolDecl>(decl);
  if ((interface && interface->hasDefinition()) || (protocol && protocol->hasDefinition()))
    return &description.records[idOf(llvm::cast<clang::ObjCContainerDecl>(decl))];
  return nullptr;
}

described::Declaration *Describer::addVariable(const clang::VarDecl *variable) {
  if (variable->getType()->isUndeducedType())
    return nullptr;
  if (reach && constants_.insert(variable->getCanonicalDecl()).second)
    describeConstant(*this, variable);
  // An inline function's static variable is shared by the library and all programs.
  if (!variable->isExternallyVisible())
    return nullptr;
  const auto [id, isNew] = intern(description.variables, variable->getCanonicalDecl());
  if (isNew)
    describeVariable(*this, description.variables[id], variable);
  return &description.variables[id];
}

described::Id Describer::idOf(clang::QualType type) {
  type = type.getCanonicalType();
  const auto [id, isNew] = intern(description.types, type.getAsOpaquePtr());
  if (isNew)
    fillType(description.types[id], type);
  return id;
}

described::Id Describer::idOf(const clang::RecordDecl *record) {
  return internForLater(description.records, record->getDefinition());
}

described::Id Describer::idOf(const clang::ObjCContainerDecl *container) {
  return internForLater(description.records, container);
}

described::Id Describer::idOf(const clang::FunctionDecl *function) {
  return internForLater(description.functions, function->getCanonicalDecl());
}

described::Id Describer::idOf(const clang::ObjCMethodDecl *method) {
  return internForLater(description.functions, method);
}

described::Id Describer::idOf(const clang::EnumDecl *enumeration) {
  const auto [id, isNew] = intern(description.enums, enumeration->getCanonicalDecl());
  if (isNew)
    describeEnum(*this, description.enums[id], enumeration);
  return id;
}

described::TypeUse Describer::useOf(clang::QualType type) {
  const described::Id id = idOf(type);
  const auto [spelling, isNew] = spellings_.try_emplace(type.getAsOpaquePtr());
  if (isNew)
    spelling->second = type.getAsString(policy);
  return {id, spelling->second};
}

void Describer::finish() {
  for (; !pending_.empty(); pending_.pop_front()) {
    const auto [decl, id, isWithinUnasked] = pending_.front();
    isWithinUnasked_ = isWithinUnasked;
    if (const auto *record = llvm::dyn_cast<clang::RecordDecl>(decl))
      describeRecord(*this, description.records[id], record);
    else if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
      describeFunction(*this, description.functions[id], function);
    else if (const auto *method = llvm::dyn_cast<clang::ObjCMethodDecl>(decl))
      describeMessage(*this, description.functions[id], method);
    else
      describeContainer(*this, description.records[id], llvm::cast<clang::ObjCContainerDecl>(decl));
  }
  isWithinUnasked_ = false;
}

std::string Describer::nameOf(const clang::NamedDecl *decl) const {
  if (const auto *tag = llvm::dyn_cast<clang::TagDecl>(decl)) {
    clang::PrintingPolicy bare = policy;
    bare.SuppressTagKeyword = true;
    const auto *function =
        llvm::dyn_cast_if_present<clang::NamedDecl>(tag->getParentFunctionOrMethod());
    return (function && reach ? nameOf(function) + "()::" : "") +
           clang::QualType(unit.ast.getCanonicalTagType(tag)).getAsString(bare);
  }
  std::string name;
  llvm::raw_string_ostream out(name);
  decl->getNameForDiagnostic(out, policy, /*Qualified=*/true);
  return name;
}

std::string Describer::symbolOf(clang::GlobalDecl decl) {
  std::string symbol;
  llvm::raw_string_ostream out(symbol);
  llvm::Mangler::getNameWithPrefix(out, symbolName(unit, decl), unit.module.ir.getDataLayout());
  return symbol;
}

void Describer::identify(described::Declaration &declaration, const clang::NamedDecl *decl) {
  declaration.name = nameOf(decl);
  locate(declaration, decl->getLocation());
  declaration.isUsed = reach && reach->isUsed(decl);
  if (!llvm::isa<clang::FunctionDecl, clang::VarDecl, clang::CXXRecordDecl>(decl))
    return;
  declaration.isHidden = decl->getMostRecentDecl()->getVisibility() == clang::HiddenVisibility;
  declaration.isInDll = isInDll(decl);
  if (reach && files.isOwn(decl))
    findExportMarks(declaration, decl);
}

void Describer::findExportMarks(described::Declaration &declaration, const clang::NamedDecl *decl) {
  const auto exports = [&](llvm::StringRef macro) { return macros.isExportMacro(macro); };
  for (const clang::Decl *each : decl->redecls())
    for (std::string &mark : macros.marksOf(llvm::cast<clang::NamedDecl>(each)))
      if (!llvm::is_contained(declaration.marks, mark))
        declaration.marks.push_back(std::move(mark));
  const clang::LinkageInfo linkage = decl->getMostRecentDecl()->getLinkageAndVisibility();
  declaration.isMarkedForExport =
      declaration.isInDll || llvm::any_of(declaration.marks, exports) ||
      (linkage.isVisibilityExplicit() && linkage.getVisibility() != clang::HiddenVisibility);
  for (const clang::DeclContext *scope = decl->getDeclContext();
       scope->isRecord() && !declaration.isMarkedForExport; scope = scope->getParent())
    declaration.isMarkedForExport =
        llvm::any_of(macros.marksOf(llvm::cast<clang::RecordDecl>(scope)), exports);
}

void Describer::locate(described::Declaration &declaration, clang::SourceLocation location) const {
  const clang::PresumedLoc place = unit.ast.getSourceManager().getPresumedLoc(location);
  if (place.isValid()) {
    declaration.file = place.getFilename();
    declaration.line = place.getLine();
  }
}

unsigned Describer::lineOf(const clang::Decl *decl) const {
  return reach ? unit.ast.getSourceManager().getPresumedLineNumber(decl->getLocation()) : 0;
}

std::string accessName(clang::AccessSpecifier access) {
  return access == clang::AS_none ? "public" : clang::getAccessSpelling(access).str();
}

} // namespace tenon::lower
