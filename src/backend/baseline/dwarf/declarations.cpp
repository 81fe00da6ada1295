// The entries of functions, global variables, namespaces and imports.
#include "backend/baseline/dwarf/declarations.h"

#include "backend/baseline/dwarf/locations.h"
#include "backend/baseline/dwarf/types.h"

namespace tenon::backend::baseline {
namespace {

using Subprogram = llvm::DISubprogram;

constexpr Subprogram::DIFlags knownFunctionFlags =
    Subprogram::FlagAccessibility | Subprogram::FlagArtificial | Subprogram::FlagExplicit |
    Subprogram::FlagPrototyped | Subprogram::FlagStaticMember | Subprogram::FlagLValueReference |
    Subprogram::FlagRValueReference | Subprogram::FlagNoReturn | Subprogram::FlagThunk;
constexpr Subprogram::DISPFlags knownSubprogramFlags =
    Subprogram::SPFlagVirtuality | Subprogram::SPFlagLocalToUnit | Subprogram::SPFlagDefinition |
    Subprogram::SPFlagOptimized | Subprogram::SPFlagDeleted;

const llvm::DIType *resultTypeOf(const Subprogram &function) {
  const llvm::DISubroutineType *type = function.getType();
  return type && type->getTypeArray().size() != 0 ? type->getTypeArray()[0] : nullptr;
}

void addDifferences(Description &description, Attributes &attributes, const Subprogram &definition,
                    const Subprogram &declaration) {
  attributes.reference(dwarf::DW_AT_specification, description.entryOf(declaration));
  if (resultTypeOf(definition) != resultTypeOf(declaration))
    description.addType(attributes, resultTypeOf(definition));
  if (definition.getFile() != declaration.getFile() ||
      definition.getLine() != declaration.getLine())
    description.addSourceLine(attributes, definition.getFile(), definition.getLine());
  if (definition.getRawLinkageName() != declaration.getRawLinkageName())
    attributes.string(dwarf::DW_AT_linkage_name, definition.getLinkageName());
}

void addVirtuality(Description &description, Attributes &attributes, const Subprogram &method) {
  attributes.number(dwarf::DW_AT_virtuality, method.getVirtuality());
  if (method.getVirtualIndex() != UINT_MAX) {
    Expression slot;
    slot.bytes.add8(dwarf::DW_OP_constu);
    slot.bytes.addUleb(method.getVirtualIndex());
    attributes.expression(dwarf::DW_AT_vtable_elem_location, slot);
  }
  description.addType(attributes, method.getContainingType(), dwarf::DW_AT_containing_type);
}

/// A declaration, or what the inlined copies of a definition share.
void describeFunction(Description &description, Entry entry, const Subprogram &function) {
  description.tree.adopt(parentOfFunction(description, function), entry);
  describeTemplateArguments(description, entry,
                            llvm::cast_or_null<llvm::MDTuple>(function.getRawTemplateParams()));
  if (!function.isDefinition() && function.getType())
    describeParameterTypes(description, entry, *function.getType());
  Attributes attributes(description.tree, entry, dwarf::DW_TAG_subprogram);
  addFunctionProperties(description, attributes, function);
  if (function.isDefinition())
    attributes.number(dwarf::DW_AT_inline, dwarf::DW_INL_inlined);
}

/// Where the unit says a variable is: in a global, or nowhere if the path gives its value.
struct GlobalPlace {
  const llvm::GlobalVariable *storage;
  const llvm::DIExpression *path;
};

void addGlobalPlace(Description &description, Attributes &attributes, const GlobalPlace &place) {
  if (place.path->isConstant()) {
    const uint64_t value = place.path->getElement(1);
    if (place.path->getElement(0) == dwarf::DW_OP_constu)
      attributes.number(dwarf::DW_AT_const_value, value);
    else
      attributes.signedNumber(dwarf::DW_AT_const_value, static_cast<int64_t>(value));
  } else if (place.storage && !place.storage->isDeclarationForLinker()) {
    attributes.expression(dwarf::DW_AT_location,
                          locationOfGlobal(description.unit, *place.storage, *place.path));
  }
}

void describeGlobal(Description &description, Entry entry, const llvm::DIGlobalVariable &variable,
                    const GlobalPlace &place) {
  description.require(!variable.getRawAnnotations(), variable);
  description.tree.adopt(description.entryOfScope(variable.getScope()), entry);
  describeTemplateArguments(description, entry, variable.getTemplateParams());
  Attributes attributes(description.tree, entry, dwarf::DW_TAG_variable);
  const llvm::DIDerivedType *member = variable.getStaticDataMemberDeclaration();
  if (member) {
    attributes.reference(dwarf::DW_AT_specification, description.entryOf(*member));
  } else {
    attributes.string(dwarf::DW_AT_name, variable.getName());
    attributes.flag(dwarf::DW_AT_external, !variable.isLocalToUnit());
    description.addSourceLine(attributes, variable.getFile(), variable.getLine());
  }
  if (!member || member->getBaseType() != variable.getType())
    description.addType(attributes, variable.getType());
  attributes.flag(dwarf::DW_AT_declaration, !variable.isDefinition());
  description.addAlignment(attributes, variable.getAlignInBits());
  attributes.string(dwarf::DW_AT_linkage_name, variable.getLinkageName());
  if (place.path)
    addGlobalPlace(description, attributes, place);
}

void describeNamespace(Description &description, Entry entry, const llvm::DINamespace &space) {
  description.tree.adopt(description.entryOfScope(space.getScope()), entry);
  Attributes attributes(description.tree, entry, dwarf::DW_TAG_namespace);
  attributes.string(dwarf::DW_AT_name, space.getName());
  attributes.flag(dwarf::DW_AT_export_symbols, space.getExportSymbols());
}

void describeImport(Description &description, Entry entry, const llvm::DIImportedEntity &import) {
  description.require(import.getEntity() && import.getElements().empty(), import);
  description.tree.adopt(description.entryOfScope(import.getScope()), entry);
  Attributes attributes(description.tree, entry, import.getTag());
  description.addSourceLine(attributes, import.getFile(), import.getLine());
  if (import.getEntity())
    attributes.reference(dwarf::DW_AT_import, description.entryOf(*import.getEntity()));
  attributes.string(dwarf::DW_AT_name, import.getName());
}

using GlobalPlaces = llvm::DenseMap<const llvm::DIGlobalVariable *, GlobalPlace>;

GlobalPlaces queueGlobals(Description &description) {
  GlobalPlaces places;
  llvm::SmallVector<llvm::DIGlobalVariableExpression *, 1> attached;
  for (const llvm::GlobalVariable &global : description.unit.module.globals()) {
    attached.clear();
    global.getDebugInfo(attached);
    for (const llvm::DIGlobalVariableExpression *each : attached)
      description.require(
          places.try_emplace(each->getVariable(), &global, each->getExpression()).second,
          *each->getVariable());
  }
  for (const llvm::DIGlobalVariableExpression *each : description.source.getGlobalVariables()) {
    places.try_emplace(each->getVariable(), nullptr, each->getExpression());
    description.entryOf(*each->getVariable());
  }
  return places;
}

void describeQueued(Description &description, Entry entry, const llvm::DINode &node,
                    const GlobalPlaces &places) {
  if (const auto *type = llvm::dyn_cast<llvm::DIType>(&node)) {
    description.tree.adopt(description.entryOfScope(type->getScope()), entry);
    describeType(description, entry, *type);
  } else if (const auto *function = llvm::dyn_cast<Subprogram>(&node)) {
    describeFunction(description, entry, *function);
  } else if (const auto *variable = llvm::dyn_cast<llvm::DIGlobalVariable>(&node)) {
    describeGlobal(description, entry, *variable, places.lookup(variable));
  } else if (const auto *space = llvm::dyn_cast<llvm::DINamespace>(&node)) {
    describeNamespace(description, entry, *space);
  } else if (const auto *import = llvm::dyn_cast<llvm::DIImportedEntity>(&node)) {
    describeImport(description, entry, *import);
  } else {
    description.require(false, node);
  }
}

} // namespace

void addFunctionProperties(Description &description, Attributes &attributes,
                           const llvm::DISubprogram &function) {
  description.require(!(function.getFlags() & ~knownFunctionFlags) &&
                          !(function.getSPFlags() & ~knownSubprogramFlags) &&
                          !function.getRawAnnotations() && !function.getRawThrownTypes() &&
                          !function.getRawTargetFuncName() && !function.getKeyInstructionsEnabled(),
                      function);
  if (const Subprogram *declaration = function.getDeclaration())
    return addDifferences(description, attributes, function, *declaration);
  attributes.string(dwarf::DW_AT_name, function.getName());
  attributes.string(dwarf::DW_AT_linkage_name, function.getLinkageName());
  description.addSourceLine(attributes, function.getFile(), function.getLine());
  attributes.flag(dwarf::DW_AT_prototyped, function.isPrototyped() && tellsPrototypes(description));
  if (function.getType())
    addSignature(description, attributes, *function.getType());
  if (function.getVirtuality() != dwarf::DW_VIRTUALITY_none)
    addVirtuality(description, attributes, function);
  attributes.flag(dwarf::DW_AT_declaration, !function.isDefinition());
  attributes.flag(dwarf::DW_AT_artificial, function.isArtificial());
  attributes.flag(dwarf::DW_AT_external, !function.isLocalToUnit());
  attributes.flag(dwarf::DW_AT_noreturn, function.isNoReturn());
  attributes.flag(dwarf::DW_AT_explicit, function.isExplicit());
  attributes.flag(dwarf::DW_AT_deleted, function.isDeleted() && description.version >= 5);
  addReferenceQualifier(attributes, function.getFlags());
  addAccess(attributes, function.getFlags());
}

Entry parentOfFunction(Description &description, const llvm::DISubprogram &function) {
  return function.getDeclaration() ? Entry::Root : description.entryOfScope(function.getScope());
}

void describeDeclarations(Description &description) {
  const llvm::DICompileUnit &source = description.source;
  const GlobalPlaces places = queueGlobals(description);
  for (const llvm::DINode *enumeration : source.getEnumTypes())
    description.entryOf(*enumeration);
  for (const llvm::DINode *retained : source.getRetainedTypes())
    description.entryOf(*retained);
  for (const llvm::DINode *import : source.getImportedEntities())
    description.entryOf(*import);
  for (; !description.queue.empty() && !description.unit.refusal; description.queue.pop_front()) {
    const auto [entry, node] = description.queue.front();
    describeQueued(description, entry, *node, places);
  }
}

} // namespace tenon::backend::baseline
