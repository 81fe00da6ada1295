// The JSON of a description, as docs/abi-json.md gives it. Writing and reading both follow it.
//
// An `Io` is at one object. Each of its calls names a member and the variable that holds it:
//
//   always(key, value)          a member that is always there
//   unless(key, value, usual)   one that is left out where it has the usual value
//   index(key, value, list)     an index into a list of the description, or null, or several
//   has(key, isWritten)         whether an optional member is there
#pragma once

#include "compare/wording.h"

namespace tenon::tool {

/// It rises when a member is removed or changes its meaning, and not when one is added.
constexpr int abiJsonVersion = 1;

using ListOfDescription = size_t described::Lengths::*;

namespace schema {

using described::Lengths;

void members(auto &io, described::TypeUse &use) {
  io.index("type", use.id, &Lengths::types);
  io.always("spelling", use.spelling);
}

void members(auto &io, described::Piece &piece) {
  io.always("location", piece.location);
  io.always("offset", piece.offset);
  io.always("size", piece.size);
  io.always("carrier", piece.carrier);
  io.unless("lanes", piece.lanes);
  io.unless("copy", piece.copy);
}

void members(auto &io, described::Argument &argument) {
  io.always("role", argument.role);
  io.always("name", argument.name);
  members(io, argument.type);
  io.always("passing", argument.passing);
  io.unless("extension", argument.extension);
  io.always("pieces", argument.pieces);
  io.unless("default", argument.defaultValue);
  io.unless("arrayLength", argument.arrayLength);
}

void members(auto &io, described::Call &call) {
  io.always("convention", call.convention);
  io.always("variadic", call.isVariadic);
  io.always("stackSize", call.stackSize);
  io.unless("calleePops", call.calleePops);
  io.unless("calleePopsResultAddress", call.calleePopsResultAddress);
  io.unless("buildsInPlace", call.buildsInPlace);
  io.always("arguments", call.arguments);
  io.always("result", call.result);
}

void members(auto &io, described::Type &type) {
  using Kind = described::Type::Kind;
  io.always("kind", type.kind);
  io.always("name", type.name);
  io.always("size", type.size);
  io.always("alignment", type.alignment);
  io.always("const", type.isConst);
  if (type.kind == Kind::Integer || type.kind == Kind::Enum) {
    io.always("signed", type.isSigned);
    io.always("bits", type.bits);
  }
  if (type.kind == Kind::Float)
    io.always("format", type.format);
  if (io.has("element", type.element.has_value()))
    io.index("element", type.element, &Lengths::types);
  if (type.kind == Kind::Array || type.kind == Kind::Vector)
    io.always("count", type.count);
  if (type.kind == Kind::Record || type.kind == Kind::Enum)
    io.index("definition", type.definition,
             type.kind == Kind::Enum ? &Lengths::enums : &Lengths::records);
  if (type.kind == Kind::Function)
    io.always("call", type.call);
  io.unless("promises", type.promises);
  if (io.has("template", !type.templateName.empty())) {
    io.always("template", type.templateName);
    io.index("templateArguments", type.templateArguments, &Lengths::types);
  }
  io.unless("unknown", type.isUnknown);
}

void identity(auto &io, described::Declaration &declaration) {
  io.always("name", declaration.name);
  io.always("file", declaration.file);
  io.always("line", declaration.line);
  io.always("selected", declaration.isSelected);
  io.unless("hidden", declaration.isHidden);
  io.unless("used", declaration.isUsed);
  io.unless("inDll", declaration.isInDll);
  io.unless("markedForExport", declaration.isMarkedForExport);
  io.unless("marks", declaration.marks);
}

void members(auto &io, described::Base &base) {
  io.index("record", base.record, &Lengths::records);
  io.always("offset", base.offset);
  io.always("virtual", base.isVirtual);
  io.always("access", base.access);
  io.unless("used", base.isUsed, true);
}

void members(auto &io, described::VirtualBase &base) {
  io.index("record", base.record, &Lengths::records);
  io.always("offset", base.offset);
  io.always("tableOffset", base.tableOffset);
}

void members(auto &io, described::Field &field) {
  io.always("name", field.name);
  members(io, field.type);
  io.always("access", field.access);
  uint64_t offset = field.bitOffset / 8;
  io.always("offset", offset);
  if (io.has("bitWidth", field.bitWidth.has_value())) {
    io.always("bitOffset", field.bitOffset);
    io.always("bitWidth", field.bitWidth);
  } else if (io.isReading) {
    field.bitOffset = offset * 8;
  }
  io.unless("line", field.line);
  io.unless("used", field.isUsed, true);
  io.unless("initializer", field.initializer);
  io.unless("leftUnset", field.isLeftUnset);
  io.unless("mutable", field.isMutable);
}

void members(auto &io, described::Span &span) {
  using Kind = described::Span::Kind;
  io.always("kind", span.kind);
  io.always("bitOffset", span.bitOffset);
  io.always("bitSize", span.bitSize);
  if (span.kind != Kind::Padding)
    io.index("record", span.record, &Lengths::records);
  if (span.kind == Kind::Field || span.kind == Kind::TablePointer)
    io.always(span.kind == Kind::Field ? "field" : "table", span.index);
}

void members(auto &io, abi::ThisAdjustment &step) {
  io.always("fixed", step.fixed);
  io.always("vbptrOffset", step.vbptrOffset);
  io.always("vbtableOffset", step.vbtableOffset);
  io.always("vcallOffsetOffset", step.vcallOffsetOffset);
  io.always("vtordispOffset", step.vtordispOffset);
}

void members(auto &io, abi::ReturnAdjustment &step) {
  io.always("fixed", step.fixed);
  io.always("vbaseOffsetOffset", step.vbaseOffsetOffset);
  io.always("vbptrOffset", step.vbptrOffset);
  io.always("vbtableIndex", step.vbtableIndex);
}

void members(auto &io, described::TableEntry &entry) {
  io.always("kind", entry.kind);
  if (entry.kind >= described::TableEntry::Kind::OffsetToTop)
    io.always("value", entry.offset);
  if (io.has("function", entry.function.has_value()))
    io.index("function", entry.function, &Lengths::functions);
  io.unless("symbol", entry.symbol);
  if (io.has("thisAdjustment", !entry.thisAdjustment.isEmpty()))
    io.always("thisAdjustment", entry.thisAdjustment);
  if (io.has("returnAdjustment", !entry.returnAdjustment.isEmpty()))
    io.always("returnAdjustment", entry.returnAdjustment);
}

void members(auto &io, described::Table &table) {
  io.always("kind", table.kind);
  io.always("symbol", table.symbol);
  io.always("pointerOffset", table.pointerOffset);
  io.index("record", table.record, &Lengths::records);
  io.always("addressPoint", table.addressPoint);
  io.always("entries", table.entries);
}

void members(auto &io, described::RecordUses &uses) {
  io.always("size", uses.size);
  io.always("allFields", uses.allFields);
  io.always("tables", uses.tables);
  io.always("derivation", uses.derivation);
}

void members(auto &io, described::Lifetime &lifetime) {
  for (uint8_t step = 0; step < described::Lifetime::StepCount; ++step)
    io.always(compare::wordFor(described::Lifetime::Step(step)), lifetime.ways[step]);
  io.unless("allocators", lifetime.allocators);
}

void members(auto &io, described::Record &record) {
  identity(io, record);
  io.always("keyword", record.keyword);
  io.always("size", record.size);
  io.always("alignment", record.alignment);
  io.always("sizeAsBase", record.sizeAsBase);
  io.always("triviallyCopyable", record.isTriviallyCopyable);
  io.always("trivialDestructor", record.hasTrivialDestructor);
  io.always("abstract", record.isAbstract);
  io.always("final", record.isFinal);
  io.always("bases", record.bases);
  io.always("virtualBases", record.virtualBases);
  io.always("fields", record.fields);
  io.always("layout", record.spans);
  io.always("tables", record.tables);
  io.index("methods", record.methods, &Lengths::functions);
  io.unless("foreign", record.isForeign);
  if (io.has("uses", record.uses != described::RecordUses()))
    io.always("uses", record.uses);
  if (io.has("lifetime", record.lifetime.has_value()))
    io.always("lifetime", record.lifetime);
  io.unless("typeInfo", record.typeInfo);
  io.unless("symbols", record.symbols);
  io.unless("protocols", record.protocols);
}

void members(auto &io, described::Slot &slot) {
  io.always("index", slot.index);
  io.index("virtualBase", slot.virtualBase, &Lengths::records);
  io.always("pointerOffset", slot.pointerOffset);
}

void members(auto &io, described::EntryPoint &entry) {
  io.unless("variant", entry.variant);
  io.always("symbol", entry.symbol);
  io.always("thisOffset", entry.thisOffset);
  io.always("call", entry.call);
}

/// The name, less the part with which the signature begins.
inline std::string scopeOf(const described::Function &function) {
  const llvm::StringRef name = function.name;
  for (size_t start = 0; start < name.size(); ++start)
    if ((start == 0 || name.take_front(start).ends_with("::")) &&
        llvm::StringRef(function.signature.written).starts_with(name.drop_front(start)))
      return name.take_front(start).str();
  return {};
}

void members(auto &io, described::Function &function) {
  identity(io, function);
  io.always("kind", function.kind);
  io.always("signature", function.signature.written);
  io.index("record", function.record, &Lengths::records);
  io.always("access", function.access);
  io.always("inline", function.isInline);
  io.always("pure", function.isPure);
  io.always("noexcept", function.isNoexcept);
  io.always("slot", function.slot);
  io.index("overrides", function.overrides, &Lengths::functions);
  io.always("entryPoints", function.entryPoints);
  io.unless("scope", function.scope, scopeOf(function));
  io.unless("canonicalSignature", function.signature.canonical, function.signature.written);
  io.unless("final", function.isFinal);
  io.unless("implicitInstance", function.isImplicitInstance);
  io.unless("promises", function.promises);
  io.unless("demands", function.demands);
  io.unless("body", function.body);
}

void members(auto &io, described::Variable &variable) {
  identity(io, variable);
  members(io, variable.type);
  io.always("symbol", variable.symbol);
  io.always("inline", variable.isInline);
  io.always("threadLocal", variable.isThreadLocal);
  io.unless("implicitInstance", variable.isImplicitInstance);
  io.unless("alignment", variable.alignment);
  io.unless("constinit", variable.isConstinit);
}

void members(auto &io, described::Enumerator &enumerator) {
  io.always("name", enumerator.name);
  io.number("value", enumerator.value);
  // Readers of JSON round a number that needs more than 64 bits.
  constexpr size_t safeDigits = 18;
  if (io.has("digits", enumerator.value.size() > safeDigits))
    io.always("digits", enumerator.value);
  io.unless("line", enumerator.line);
}

void members(auto &io, described::Enum &enumeration) {
  identity(io, enumeration);
  io.index("type", enumeration.type, &Lengths::types);
  io.always("enumerators", enumeration.enumerators);
}

void members(auto &io, described::Alias &alias) {
  identity(io, alias);
  members(io, alias.type);
  io.unless("alignment", alias.alignment);
}

void members(auto &io, described::Constant &constant) {
  identity(io, constant);
  io.always("macro", constant.isMacro);
  io.unless("definition", constant.definition);
  io.unless("value", constant.value);
}

void members(auto &io, described::Template &pattern) {
  identity(io, pattern);
  io.always("class", pattern.isClass);
  io.always("spelling", pattern.spelling);
  io.always("signature", pattern.signature);
  io.unless("contents", pattern.contents);
  io.always("inLibrary", pattern.isInLibrary);
}

/// The items of each list from one length up to another. Reading appends to the lists.
struct Lists {
  described::Description &all;
  Lengths from;
  Lengths to;
};

void members(auto &io, Lists &lists) {
  described::Description &all = lists.all;
  const auto part = [&](llvm::StringRef key, auto &list, ListOfDescription length) {
    io.part(key, list, lists.from.*length, lists.to.*length);
  };
  part("types", all.types, &Lengths::types);
  part("records", all.records, &Lengths::records);
  part("functions", all.functions, &Lengths::functions);
  part("variables", all.variables, &Lengths::variables);
  part("enums", all.enums, &Lengths::enums);
  part("aliases", all.aliases, &Lengths::aliases);
  if (all.revision < described::Revision::Uses)
    return;
  part("constants", all.constants, &Lengths::constants);
  part("templates", all.templates, &Lengths::templates);
}

void members(auto &io, described::Description &all) {
  io.always("target", all.target);
  io.choice("cxxAbi", all.isMicrosoft, "itanium", "microsoft");
  io.choice("language", all.isCxx, "c", "c++");
  auto revision = static_cast<uint8_t>(all.revision);
  io.unless("revision", revision, uint8_t{1});
  if (io.isReading)
    all.revision = static_cast<described::Revision>(revision);
  io.unless("objectiveC", all.isObjectiveC);
  io.unless("standInLibrary", all.hasStandInLibrary);
  Lists selected{all, {}, all.selectedPart};
  members(io, selected);
  if (io.isReading)
    all.selectedPart = all.lengths();
  if (all.revision < described::Revision::Uses)
    return;
  Lists included{all, all.selectedPart, all.lengths()};
  io.always("included", included);
  io.always("headers", all.headers);
  if (io.has("exports", all.exports.has_value()))
    io.always("exports", all.exports);
  io.unless("unreadHeaders", all.unreadHeaders);
  if (io.has("alternatives", !all.alternatives.empty()))
    io.always("alternatives", all.alternatives);
}

} // namespace schema
} // namespace tenon::tool
