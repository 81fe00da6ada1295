// The words for the parts of a description, which all the outputs share.
#pragma once

#include "base/check.h"
#include "compare/description.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace tenon::compare {

/// The words for all the enumerators of the argument's type, in their order.
using Words = llvm::ArrayRef<llvm::StringLiteral>;
Words wordsOf(described::Type::Kind);
Words wordsOf(described::Span::Kind);
Words wordsOf(described::Table::Kind);
Words wordsOf(described::TableEntry::Kind);
Words wordsOf(described::Function::Kind);
Words wordsOf(described::Argument::Role);
Words wordsOf(described::Argument::Passing);
Words wordsOf(described::Lifetime::Step);
Words wordsOf(described::Lifetime::Way);
Words wordsOf(abi::Convention);
Words wordsOf(abi::FloatFormat);
Words wordsOf(abi::Extension);
Words wordsOf(abi::Carrier::Kind);

template <typename Enum> llvm::StringRef wordFor(Enum value) {
  const Words words = wordsOf(value);
  check(static_cast<size_t>(value) < words.size(), "each enumerator has a word");
  return words[static_cast<size_t>(value)];
}

/// The name of the pointer to such a table.
llvm::StringRef pointerWordFor(described::Table::Kind kind);
/// Such as "xmm0, rdi" or "address in rcx".
std::string travelText(const described::Argument &argument);
/// Such as "12", or "12:3" for bit 3 of that byte.
std::string offsetText(uint64_t bits);
/// Whether the types of parameters keep their typedefs.
enum class TypeNames : uint8_t { AsWritten, Canonical };
/// Such as "ns::Sink::put(int) const".
std::string qualifiedText(const described::Function &function,
                          TypeNames names = TypeNames::AsWritten);
/// Such as "argument count", or "argument 2" for the second if it has no name.
std::string argumentText(const described::Argument &argument, size_t index);
/// Whether it names a template's instantiation, or a member of one.
inline bool hasTemplateArguments(llvm::StringRef name) {
  return name.contains('<');
}
/// "Box::put" for "Box<int>::put<char>".
std::string withoutTemplateArguments(llvm::StringRef name);
/// "put" for "ns::Box<a::b>::put".
llvm::StringRef lastPartOf(llvm::StringRef name);

} // namespace tenon::compare
