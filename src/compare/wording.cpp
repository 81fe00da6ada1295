// The words for the parts of a description, which all the outputs share.
#include "compare/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace tenon::compare {

Words wordsOf(described::Type::Kind) {
  static constexpr llvm::StringLiteral words[] = {
      "void",          "bool",   "integer", "float",  "enum",   "pointer",  "reference",
      "array",         "vector", "complex", "atomic", "record", "function", "data member pointer",
      "method pointer"};
  return words;
}

Words wordsOf(described::Span::Kind) {
  static constexpr llvm::StringLiteral words[] = {"field", "table pointer", "vtordisp", "padding"};
  return words;
}

Words wordsOf(described::Table::Kind) {
  static constexpr llvm::StringLiteral words[] = {"vtable", "vftable", "vbtable"};
  return words;
}

Words wordsOf(described::TableEntry::Kind) {
  static constexpr llvm::StringLiteral words[] = {
      "method",    "complete destructor", "deleting destructor", "unused",
      "type info", "offset to top",       "vcall offset",        "vbase offset"};
  return words;
}

Words wordsOf(described::Function::Kind) {
  static constexpr llvm::StringLiteral words[] = {"function",    "method",     "static method",
                                                  "constructor", "destructor", "message"};
  return words;
}

Words wordsOf(described::Argument::Role) {
  static constexpr llvm::StringLiteral words[] = {"declared", "this", "hidden", "result"};
  return words;
}

Words wordsOf(described::Argument::Passing) {
  static constexpr llvm::StringLiteral words[] = {"ignored", "value", "stack copy", "address"};
  return words;
}

Words wordsOf(described::Lifetime::Step) {
  static constexpr llvm::StringLiteral words[] = {"construct",  "copy",       "move",
                                                  "copyAssign", "moveAssign", "destroy"};
  return words;
}

Words wordsOf(described::Lifetime::Way) {
  static constexpr llvm::StringLiteral words[] = {"unavailable", "trivial", "memberwise", "inline",
                                                  "library"};
  return words;
}

Words wordsOf(abi::Convention) {
  static constexpr llvm::StringLiteral words[] = {
      "default",       "sysv",           "win64",    "vectorcall",
      "preserve_most", "preserve_all",   "aapcs64",  "aarch64_vector_pcs",
      "cdecl",         "stdcall",        "fastcall", "thiscall",
      "preserve_none", "intel_ocl_bicc", "regcall",  "swiftcall",
      "swiftasynccall"};
  return words;
}

Words wordsOf(abi::FloatFormat) {
  static constexpr llvm::StringLiteral words[] = {"half",   "bfloat", "single",
                                                  "double", "x87",    "quad"};
  return words;
}

Words wordsOf(abi::Extension) {
  static constexpr llvm::StringLiteral words[] = {"none", "sign", "zero"};
  return words;
}

Words wordsOf(abi::Carrier::Kind) {
  static constexpr llvm::StringLiteral words[] = {"integer", "pointer", "half", "bfloat",
                                                  "single",  "double",  "x87",  "quad"};
  return words;
}

llvm::StringRef pointerWordFor(described::Table::Kind kind) {
  static constexpr llvm::StringLiteral words[] = {"vptr", "vfptr", "vbptr"};
  return words[static_cast<size_t>(kind)];
}

std::string travelText(const described::Argument &argument) {
  if (argument.pieces.empty())
    return "nothing";
  std::string text;
  llvm::ListSeparator comma;
  for (const described::Piece &piece : argument.pieces) {
    text += comma;
    if (argument.passing == described::Argument::Passing::Address)
      text += "address in ";
    text += piece.location;
    if (!piece.copy.empty())
      text += " and " + piece.copy;
  }
  return text;
}

std::string offsetText(uint64_t bits) {
  return std::to_string(bits / 8) + (bits % 8 ? ":" + std::to_string(bits % 8) : "");
}

std::string qualifiedText(const described::Function &function, TypeNames names) {
  return function.scope + (names == TypeNames::Canonical ? function.signature.canonical
                                                         : function.signature.written);
}

std::string argumentText(const described::Argument &argument, size_t index) {
  if (argument.role == described::Argument::Role::Result)
    return "the result";
  return "argument " + (argument.name.empty() ? std::to_string(index + 1) : argument.name);
}

std::string withoutTemplateArguments(llvm::StringRef name) {
  std::string bare;
  unsigned depth = 0;
  for (const char letter : name) {
    const llvm::StringRef before = bare;
    const bool spellsOperator =
        depth == 0 && (before.ends_with("operator") || before.ends_with("operator<"));
    if (letter == '<' && !spellsOperator)
      ++depth;
    else if (depth == 0)
      bare += letter;
    else if (letter == '>')
      --depth;
  }
  return bare;
}

llvm::StringRef lastPartOf(llvm::StringRef name) {
  const size_t colons = name.rfind("::");
  return colons == llvm::StringRef::npos ? name : name.drop_front(colons + 2);
}

} // namespace tenon::compare
