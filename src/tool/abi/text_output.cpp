// Descriptions as text.
#include "tool/abi/text_output.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

namespace tenon::tool {
namespace {

std::string signedText(int64_t value) {
  return (value < 0 ? "" : "+") + std::to_string(value);
}

/// The steps that a thunk takes, in order, or nothing.
std::string thunkText(const described::TableEntry &entry) {
  const abi::ThisAdjustment &self = entry.thisAdjustment;
  const abi::ReturnAdjustment &result = entry.returnAdjustment;
  std::string text;
  const auto step = [&](int64_t amount, llvm::StringRef words) {
    if (amount != 0)
      text += (text.empty() ? "" : ", ") + words.str() + " " + signedText(amount);
  };
  const bool addsFixedFirst = self.vcallOffsetOffset != 0;
  step(addsFixedFirst ? self.fixed : 0, "this");
  step(self.vcallOffsetOffset, "this by the vcall offset at");
  step(self.vtordispOffset, "this by the vtordisp at");
  step(-self.vbptrOffset, "to the vbptr at");
  step(self.vbtableOffset, "by its entry at");
  step(addsFixedFirst ? 0 : self.fixed, "this");
  step(result.vbaseOffsetOffset, "result by the vbase offset at");
  step(int64_t{4} * result.vbtableIndex, "result by the vbtable entry at");
  step(result.fixed, "result");
  return text;
}

class DescriptionPrinter {
public:
  DescriptionPrinter(llvm::raw_ostream &out, const described::Description &description)
      : out_(out), all_(description) {}

  void print() {
    out_ << all_.target << ": " << (all_.isObjectiveC ? "Objective-" : "")
         << (all_.isCxx ? "C++, " : "C, ")
         << (all_.isMicrosoft ? "Microsoft"
             : all_.isCxx     ? "Itanium"
                              : "GNU")
         << " ABI"
         << (all_.hasStandInLibrary && all_.isCxx ? ", with libc++ in place of MinGW's library\n"
                                                  : "\n");
    for (const described::Record &record : all_.records)
      if (record.isSelected)
        printRecord(record);
    for (described::Id id = 0; id < all_.functions.size(); ++id)
      if (all_.functions[id].isSelected && !isPrintedWithRecord(id))
        printFunction(all_.functions[id], 0);
    for (const described::Variable &variable : all_.variables)
      if (variable.isSelected)
        out_ << '\n'
             << (variable.isThreadLocal ? "thread-local " : "") << "variable " << variable.name
             << ": " << variable.type.spelling << "\n  symbol " << variable.symbol << '\n';
    for (const described::Enum &each : all_.enums)
      if (each.isSelected)
        out_ << "\nenum " << each.name << ": " << all_.types[each.type].name << ", size "
             << all_.types[each.type].size << '\n';
  }

private:
  /// A record's methods leave out the specialisations of its member templates.
  bool isPrintedWithRecord(described::Id function) const {
    const std::optional<described::Id> owner = all_.functions[function].record;
    return owner && all_.records[*owner].isSelected &&
           llvm::is_contained(all_.records[*owner].methods, function);
  }

  void printRecord(const described::Record &record) {
    out_ << '\n'
         << record.keyword << ' ' << record.name << ": size " << record.size << ", alignment "
         << record.alignment << '\n';
    for (const described::Base &base : record.bases)
      if (!base.isVirtual)
        out_ << "  base " << nameOf(base.record) << " at " << base.offset << '\n';
    for (const described::VirtualBase &base : record.virtualBases)
      out_ << "  virtual base " << nameOf(base.record) << " at " << base.offset << '\n';
    printColumns("offset", "size");
    out_ << '\n';
    for (const described::Span &span : record.spans)
      printSpan(record, span);
    for (const described::Table &table : record.tables)
      printTable(table);
    for (const described::Id method : record.methods)
      printFunction(all_.functions[method], 2);
  }

  void printColumns(llvm::StringRef first, llvm::StringRef second) {
    out_ << llvm::right_justify(first, 8) << ' ' << llvm::right_justify(second, 5);
  }

  void printSpan(const described::Record &record, const described::Span &span) {
    printColumns(compare::offsetText(span.bitOffset), compare::offsetText(span.bitSize));
    out_ << "  ";
    switch (span.kind) {
    case described::Span::Kind::Field: {
      const described::Record &owner = all_.records[span.record];
      const described::Field &field = owner.fields[span.index];
      out_ << (&owner == &record ? "" : owner.name + "::") << field.name << ": "
           << field.type.spelling;
      break;
    }
    case described::Span::Kind::TablePointer:
      out_ << compare::pointerWordFor(record.tables[span.index].kind) << " of "
           << nameOf(span.record);
      break;
    case described::Span::Kind::Vtordisp:
      out_ << "vtordisp of " << nameOf(span.record);
      break;
    case described::Span::Kind::Padding:
      out_ << "(padding)";
    }
    out_ << '\n';
  }

  void printTable(const described::Table &table) {
    out_ << "\n  " << compare::wordFor(table.kind) << " for " << nameOf(table.record) << " at "
         << table.pointerOffset << "  " << table.symbol << '\n';
    int64_t slot = -int64_t{table.addressPoint};
    for (const described::TableEntry &entry : table.entries) {
      out_ << llvm::right_justify(std::to_string(slot++), 8) << "  ";
      if (entry.function) {
        out_ << compare::qualifiedText(all_.functions[*entry.function]);
        if (entry.kind != described::TableEntry::Kind::Method)
          out_ << " (" << compare::wordFor(entry.kind).split(' ').first << ')';
      } else {
        out_ << compare::wordFor(entry.kind);
        if (entry.kind >= described::TableEntry::Kind::OffsetToTop)
          out_ << ' ' << entry.offset;
      }
      if (const std::string thunk = thunkText(entry); !thunk.empty())
        out_ << " [thunk: " << thunk << ']';
      out_ << (entry.symbol.empty() ? "" : "  ") << entry.symbol << '\n';
    }
  }

  void printFunction(const described::Function &function, unsigned indent) {
    out_ << '\n';
    out_.indent(indent) << compare::wordFor(function.kind) << ' '
                        << compare::qualifiedText(function);
    if (function.slot)
      out_ << ", " << (function.isPure ? "pure " : "") << "virtual in slot "
           << function.slot->index;
    out_ << (function.isInline ? ", inline\n" : "\n");
    for (const described::EntryPoint &entry : function.entryPoints) {
      out_.indent(indent + 2) << entry.variant << (entry.variant.empty() ? "" : " ")
                              << (entry.symbol.empty() ? "no symbol" : "symbol ") << entry.symbol;
      if (entry.call)
        printCall(*entry.call, entry.thisOffset, indent + 4);
      else
        out_ << ", with no plan: a type is incomplete or unknown, the convention is unknown, or a "
                "vector is spread over registers\n";
    }
  }

  void printCall(const described::Call &call, uint64_t thisOffset, unsigned indent) {
    out_ << ", " << compare::wordFor(call.convention) << (call.isVariadic ? ", variadic" : "");
    if (call.calleePopsResultAddress)
      out_ << ", callee pops the result's address";
    if (call.calleePops && call.stackSize != 0)
      out_ << ", pops " << call.stackSize << " bytes";
    out_ << (call.buildsInPlace ? ", arguments built in place\n" : "\n");
    for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
      out_.indent(indent) << (argument.name.empty() ? "#" + std::to_string(index + 1)
                                                    : argument.name)
                          << ": " << argument.type.spelling << " -> "
                          << compare::travelText(argument);
      if (argument.role == described::Argument::Role::This && thisOffset != 0)
        out_ << " (the object's address + " << thisOffset << ')';
      out_ << '\n';
    }
    if (all_.types[call.result.type.id].kind != described::Type::Kind::Void)
      out_.indent(indent) << "result: " << call.result.type.spelling << " <- "
                          << compare::travelText(call.result) << '\n';
  }

  const std::string &nameOf(described::Id record) const { return all_.records[record].name; }

  llvm::raw_ostream &out_;
  const described::Description &all_;
};

} // namespace

void printDescription(llvm::raw_ostream &out, const described::Description &description) {
  DescriptionPrinter(out, description).print();
}

} // namespace tenon::tool
