// Writes a module's debug information as DWARF 4 or 5.
#include "backend/baseline/dwarf/debug_info.h"

#include "backend/baseline/dwarf/declarations.h"
#include "backend/baseline/dwarf/macros.h"
#include "backend/baseline/dwarf/scopes.h"
#include "backend/baseline/dwarf/types.h"

namespace tenon::backend::baseline {
namespace {

/// Null if all that the unit asks for is written here.
const char *unknownPartOf(const llvm::DICompileUnit &source) {
  using Source = llvm::DICompileUnit;
  if (!source.getSplitDebugFilename().empty() || source.getDWOId() != 0)
    return "a split unit";
  if (source.getNameTableKind() != Source::DebugNameTableKind::None)
    return "a table of names";
  if (source.getEmissionKind() == Source::DebugDirectivesOnly)
    return "only directives";
  if (source.getDebugInfoForProfiling() || source.isOptimized())
    return "details for optimised code";
  return source.getSourceLanguage().hasVersionedName() ? "a language's version" : nullptr;
}

} // namespace

std::unique_ptr<DebugInfo> DebugInfo::create(Unit &unit) {
  const auto sources = unit.module.debug_compile_units();
  if (sources.empty())
    return nullptr;
  const unsigned version = unit.module.getDwarfVersion();
  if (!llvm::hasSingleElement(sources))
    unit.refuse("debug information for several units");
  else if (version != 4 && version != 5)
    unit.refuse("DWARF " + llvm::Twine(version));
  else if (const char *part = unknownPartOf(**sources.begin()))
    unit.refuse(llvm::Twine("debug information with ") + part);
  return unit.refusal ? nullptr : std::make_unique<DebugInfo>(unit, **sources.begin(), version);
}

void DebugInfo::describe(const CompiledFunction &function) {
  const llvm::DISubprogram *subprogram = function.ir.getSubprogram();
  const bool isDescribed = subprogram && subprogram->getUnit() == &description_.source;
  const bool followsDescribed = std::exchange(continuesRange_, isDescribed);
  if (!isDescribed)
    return;
  const CodeRange range{&function.section, function.begin, function.end};
  if (followsDescribed && ranges_.back().section == range.section)
    ranges_.back().end = range.end;
  else
    ranges_.push_back(range);
  description_.lines.addFunction(function);
  const Entry entry = description_.tree.add();
  description_.functions[subprogram].concrete = entry;
  definitions_.push_back({entry, subprogram, range, describeScopes(description_, entry, function)});
}

/// Only at the end is it known whether the function has been inlined somewhere too.
void DebugInfo::describeDefinition(const Definition &definition) {
  const llvm::DISubprogram &function = *definition.subprogram;
  const std::optional<Entry> abstract = description_.functions.lookup(&function).abstract;
  description_.tree.adopt(abstract ? Entry::Root : parentOfFunction(description_, function),
                          definition.entry);
  if (!abstract)
    describeTemplateArguments(description_, definition.entry,
                              llvm::cast_or_null<llvm::MDTuple>(function.getRawTemplateParams()));
  Attributes attributes(description_.tree, definition.entry, dwarf::DW_TAG_subprogram);
  description_.addRanges(attributes, definition.range);
  Expression frameBase;
  frameBase.bytes.add8(dwarf::DW_OP_reg6);
  attributes.expression(dwarf::DW_AT_frame_base, frameBase);
  if (definition.objectPointer)
    attributes.reference(dwarf::DW_AT_object_pointer, *definition.objectPointer);
  if (abstract)
    attributes.reference(dwarf::DW_AT_abstract_origin, *abstract);
  else
    addFunctionProperties(description_, attributes, function);
}

void DebugInfo::describeUnit() {
  const llvm::DICompileUnit &source = description_.source;
  Attributes attributes(description_.tree, Entry::Root, dwarf::DW_TAG_compile_unit);
  const std::string producer =
      (source.getProducer() + (source.getFlags().empty() ? "" : " ") + source.getFlags()).str();
  attributes.string(dwarf::DW_AT_producer, producer);
  attributes.number(dwarf::DW_AT_language, source.getSourceLanguage().getName());
  attributes.string(dwarf::DW_AT_name, source.getFilename());
  attributes.string(dwarf::DW_AT_comp_dir, source.getDirectory());
  describeMacros(description_, attributes);
  attributes.sectionOffset(dwarf::DW_AT_stmt_list, description_.lines.write(), 0);
  // The lists of DWARF 4 count from the unit's first address.
  if (ranges_.size() > 1 || (description_.version < 5 && !ranges_.empty())) {
    attributes.nullAddress(dwarf::DW_AT_low_pc);
    description_.addRangeList(attributes, ranges_);
  } else if (!ranges_.empty()) {
    description_.addRanges(attributes, ranges_);
  }
}

void DebugInfo::finish() {
  for (const Definition &definition : definitions_)
    describeDefinition(definition);
  describeDeclarations(description_);
  if (description_.unit.refusal)
    return;
  describeUnit();
  description_.finishRanges();
  description_.tree.write(description_.version);
}

} // namespace tenon::backend::baseline
