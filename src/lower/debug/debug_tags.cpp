// Describes records and enumerations, and decides which unit is to define a class.
#include "lower/debug/btf_tags.h"
#include "lower/debug/debug_unit.h"
#include "lower/debug/entities.h"
#include "lower/symbols/names.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"

namespace tenon::lower {
namespace {

/// CodeView refers to types by name, so it needs one for a type that has none of its own.
std::string debugTagName(DebugUnit &debug, const clang::TagDecl *tag) {
  if (tag->getIdentifier() || !debug.isCodeView())
    return debug.nameOf(tag);
  if (const clang::TypedefNameDecl *alias = tag->getTypedefNameForAnonDecl())
    return alias->getName().str();
  const auto *record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
  if (record && record->isLambda())
    return manglerOf(debug.unit).getLambdaString(record);
  // Clang keeps the declarators in its C++ ABI object, which C lacks.
  if (!debug.unit.language.CPlusPlus)
    return "";
  const clang::NamedDecl *user = debug.unit.ast.getDeclaratorForUnnamedTagDecl(tag);
  return user ? "<unnamed-type-" + user->getNameAsString() + ">" : "";
}

/// What tells linkers and debuggers that types of different units are the same.
std::string uniqueTagIdentifier(DebugUnit &debug, const clang::TagDecl *tag) {
  std::string identifier;
  if (!debug.unit.language.CPlusPlus || (!tag->isExternallyVisible() && !debug.isCodeView()))
    return identifier;
  llvm::raw_string_ostream stream(identifier);
  manglerOf(debug.unit).mangleCXXRTTIName(debug.unit.ast.getCanonicalTagType(tag), stream);
  return identifier;
}

bool isEmittedHere(const clang::CXXMethodDecl *method) {
  const clang::FunctionDecl *definition = nullptr;
  if (!method->isDefined(definition) || definition->isDeleted())
    return false;
  const clang::TemplateSpecializationKind kind = definition->getTemplateSpecializationKind();
  return kind != clang::TSK_ExplicitInstantiationDeclaration &&
         (definition->isUsed() || !definition->isInlined() ||
          kind == clang::TSK_ExplicitInstantiationDefinition);
}

/// Whether every object of the class is made by a constructor, none of which this unit has.
bool isConstructedElsewhere(const clang::CXXRecordDecl *record) {
  if (record->isLambda() || record->isAggregate() || record->hasTrivialDefaultConstructor() ||
      record->hasConstexprNonCopyMoveConstructor())
    return false;
  bool hasConstructor = false;
  for (const clang::Decl *member : record->decls()) {
    // A class whose constants are used may have no objects at all.
    if (const auto *constant = llvm::dyn_cast<clang::VarDecl>(member);
        constant && constant->isReferenced() && constant->hasInit())
      return false;
    const auto *constructor =
        llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(member->getAsFunction());
    if (!constructor || constructor->isDeleted())
      continue;
    const auto *generic = llvm::dyn_cast<clang::FunctionTemplateDecl>(member);
    if (generic ? !generic->specializations().empty() : isEmittedHere(constructor))
      return false;
    hasConstructor |= !constructor->isCopyOrMoveConstructor();
  }
  return hasConstructor;
}

/// The unit that would define such a class, as `std::string` is, has no debug information.
bool isBuiltIntoLibrary(DebugUnit &debug, const clang::CXXRecordDecl *record) {
  if (record->getTemplateSpecializationKind() != clang::TSK_ImplicitInstantiation)
    return debug.unit.ast.getSourceManager().isInSystemHeader(record->getLocation());
  const auto *outer = llvm::dyn_cast<clang::CXXRecordDecl>(record->getDeclContext());
  return outer && isBuiltIntoLibrary(debug, outer);
}

/// Unless `-fstandalone-debug` is given, a class is only declared where another unit is sure to
/// define it: the one with its key function, its explicit instantiation or its constructors.
bool isDefinedByAnotherUnit(DebugUnit &debug, const clang::CXXRecordDecl *record) {
  const auto level = debug.unit.options.getDebugInfo();
  if (level > llvm::codegenoptions::LimitedDebugInfo ||
      record->hasAttr<clang::StandaloneDebugAttr>() || record->hasAttr<clang::DLLImportAttr>())
    return false;
  // A precompiled header does not keep whether the compiler's own, as behind va_list, were needed.
  if (record->isImplicit() && !record->isLambda())
    return false;
  const bool isLibrarys = isBuiltIntoLibrary(debug, record);
  if (!isLibrarys && !record->isCompleteDefinitionRequired())
    return true;
  // An ABI without key functions names none.
  if (record->isDynamicClass())
    if (const clang::CXXMethodDecl *key = debug.unit.ast.getCurrentKeyFunction(record))
      return !key->isDefined();
  if (isLibrarys)
    return record->isDynamicClass() &&
           record->getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration;
  if (record->getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration &&
      llvm::any_of(record->methods(), [](const auto *method) { return method->isUserProvided(); }))
    return true;
  return level == llvm::codegenoptions::DebugInfoConstructor && isConstructedElsewhere(record) &&
         !(record->isDynamicClass() && llvm::any_of(record->methods(), isEmittedHere));
}

llvm::dwarf::Tag dwarfTagOf(const clang::RecordDecl *record) {
  if (record->isUnion())
    return llvm::dwarf::DW_TAG_union_type;
  return record->isClass() ? llvm::dwarf::DW_TAG_class_type : llvm::dwarf::DW_TAG_structure_type;
}

llvm::DINode::DIFlags debugRecordFlags(const clang::RecordDecl *record) {
  llvm::DINode::DIFlags flags = llvm::DINode::FlagZero;
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(record);
  if (!cxx)
    return flags;
  flags |= record->canPassInRegisters() ? llvm::DINode::FlagTypePassByValue
                                        : llvm::DINode::FlagTypePassByReference;
  if (!cxx->isTrivial())
    flags |= llvm::DINode::FlagNonTrivial;
  if (record->isAnonymousStructOrUnion())
    flags |= llvm::DINode::FlagExportSymbols;
  return flags;
}

llvm::DICompositeType *describeRecordHead(DebugUnit &debug, const clang::RecordDecl *record) {
  const SourcePosition position = debug.positionOf(record->getLocation());
  const std::string name = debugTagName(debug, record);
  const std::string identifier = uniqueTagIdentifier(debug, record);
  llvm::DIScope *scope = debugScopeOf(debug, record);
  const auto *cxx = llvm::dyn_cast<clang::CXXRecordDecl>(record);
  if (!record->isCompleteDefinition() || (cxx && isDefinedByAnotherUnit(debug, cxx)))
    return debug.builder.createForwardDecl(dwarfTagOf(record), name, scope, position.file,
                                           position.line, 0, 0, 0, identifier);
  // A distinct node may be filled in later, and breaks every cycle that passes through it.
  auto *node = llvm::DICompositeType::getDistinct(
      debug.unit.module.context, dwarfTagOf(record), name, position.file, position.line, scope,
      nullptr, debug.unit.ast.getTypeSize(debug.unit.ast.getCanonicalTagType(record)),
      explicitAlignmentOf(record), 0, debugRecordFlags(record), nullptr, 0, std::nullopt, nullptr,
      nullptr, identifier, nullptr, nullptr, nullptr, nullptr, nullptr, btfTagsOf(debug, record));
  debug.recordsToFill.emplace_back(record, node);
  return node;
}

llvm::DICompositeType *describeEnumeration(DebugUnit &debug, const clang::EnumDecl *enumeration) {
  const SourcePosition position = debug.positionOf(enumeration->getLocation());
  const std::string name = debugTagName(debug, enumeration);
  const std::string identifier = uniqueTagIdentifier(debug, enumeration);
  llvm::DIScope *scope = debugScopeOf(debug, enumeration);
  const clang::QualType underlying = enumeration->getIntegerType();
  const uint64_t size = underlying.isNull() ? 0 : debug.unit.ast.getTypeSize(underlying);
  if (!enumeration->isCompleteDefinition())
    return debug.builder.createForwardDecl(llvm::dwarf::DW_TAG_enumeration_type, name, scope,
                                           position.file, position.line, 0, size, 0, identifier);
  llvm::SmallVector<llvm::Metadata *, 16> enumerators;
  for (const clang::EnumConstantDecl *constant : enumeration->enumerators())
    enumerators.push_back(
        debug.builder.createEnumerator(constant->getName(), constant->getInitVal()));
  return debug.builder.createEnumerationType(
      scope, name, position.file, position.line, size, explicitAlignmentOf(enumeration),
      debug.builder.getOrCreateArray(enumerators), debugType(debug, underlying), 0, identifier,
      enumeration->isScoped());
}

} // namespace

llvm::DIType *debugRecord(DebugUnit &debug, const clang::RecordDecl *record) {
  const clang::Decl *key = record->getCanonicalDecl();
  if (llvm::DINode *known = debug.declarations.lookup(key))
    return llvm::cast<llvm::DIType>(known);
  llvm::DIType *node = describeRecordHead(debug, record->getDefinitionOrSelf());
  debug.declarations[key] = node;
  return node;
}

llvm::DIType *debugEnum(DebugUnit &debug, const clang::EnumDecl *enumeration) {
  const clang::Decl *key = enumeration->getCanonicalDecl();
  if (llvm::DINode *known = debug.declarations.lookup(key))
    return llvm::cast<llvm::DIType>(known);
  llvm::DIType *node = describeEnumeration(debug, enumeration->getDefinitionOrSelf());
  debug.declarations[key] = node;
  return node;
}

} // namespace tenon::lower
