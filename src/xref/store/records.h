// What is recorded about a program, as plain data.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

#include <array>
#include <compare>
#include <string>
#include <vector>

namespace tenon::xref {

/// A positive hash of what tells a symbol from all others, so that compiles agree on it without
/// asking the database. Zero stands for no symbol.
using SymbolId = int64_t;

/// Bits, which the database stores.
enum Role : unsigned {
  Definition = 1U << 0,
  Declaration = 1U << 1,
  Reference = 1U << 2,
  Read = 1U << 3,
  Write = 1U << 4,
  Call = 1U << 5,
  Address = 1U << 6,
  /// The class that is defined here derives from the symbol.
  Base = 1U << 7,
  /// The method that is declared here overrides the symbol.
  Overridden = 1U << 8,
  /// Something that has no place in a recorded file uses the symbol: a system header's template, a
  /// call that the language implies, or the start-up code.
  UnseenUse = 1U << 9,
};
constexpr unsigned nameRoles = Definition | Declaration | Reference;

struct RoleName {
  Role role;
  llvm::StringLiteral name;
};
constexpr std::array<RoleName, 7> roleNames{{{Definition, "definition"},
                                             {Declaration, "declaration"},
                                             {Reference, "reference"},
                                             {Read, "read"},
                                             {Write, "write"},
                                             {Call, "call"},
                                             {Address, "address"}}};

/// Both count from 1. Columns count bytes, from after any byte order mark.
struct Position {
  unsigned line = 0;
  unsigned column = 0;
  auto operator<=>(const Position &) const = default;
};

struct Occurrence {
  Position position;
  SymbolId symbol = 0;
  /// The enclosing function. In a relation it is the derived class or the overrider.
  SymbolId context = 0;
  unsigned roles = 0;
  /// Zero if the name is not spelled here, as when a macro's body holds it.
  unsigned length = 0;
};

/// The extent of a function's definition.
struct Body {
  Position begin;
  Position end;
  SymbolId function = 0;
};

/// A declaration in a file that is not recorded, such as a system header.
struct Origin {
  std::string path;
  Position position;
  std::string text;
  bool isDefinition = false;
};

struct Symbol {
  std::string name;
  /// Such as "ns::Class", without template arguments and unnamed or inline namespaces.
  std::string scope;
  /// One of the words of Clang's index library, such as "instance-method".
  std::string kind;
  /// What follows a function's name, or how Objective-C writes a method.
  std::string signature;
  bool isLocal = false;
  Origin origin;

  std::string qualifiedName() const;
  /// As a function is named in "in weight()".
  std::string label() const;
  bool isConstructor() const { return kind == "constructor"; }
  bool isObjCMethod() const { return signature.ends_with(']'); }
};

/// What one compile saw in one file. Compiles that saw the same share one copy.
struct View {
  std::vector<Occurrence> occurrences;
  std::vector<Body> bodies;
};

struct FileRecords {
  /// Absolute, with symbolic links resolved.
  std::string path;
  llvm::StringRef text;
  /// In nanoseconds.
  int64_t modified = 0;
  /// What follows from the file's text and the macros in force.
  View written;
  /// What follows from the rest of the unit: the templates and macros that it puts to use. Kept
  /// apart, it does not stop units from sharing the rest.
  View derived;
};

struct UnitRecords {
  /// The source file comes first.
  std::vector<FileRecords> files;
  llvm::DenseMap<SymbolId, Symbol> symbols;
  /// How to parse the unit again: where, and the words after -cc1.
  std::string directory;
  std::vector<std::string> command;
};

/// The longest source text that is kept or shown for one result.
constexpr size_t longestShownLine = 1000;

inline bool isWordCharacter(char character) {
  return llvm::isAlnum(character) || character == '_' || !llvm::isASCII(character);
}

/// Without a byte order mark and the endings, which are LF, CRLF or CR.
std::vector<llvm::StringRef> splitLines(llvm::StringRef text);

/// Sorts by position, and makes one of those that differ only in roles or length.
void mergeOccurrences(std::vector<Occurrence> &occurrences);

/// Gives the occurrences that have no context the innermost body around them. They must be sorted.
void findEnclosingFunctions(llvm::MutableArrayRef<Occurrence> occurrences,
                            std::vector<Body> bodies);

/// The compact form of one symbol's occurrences in one view, which must be sorted by position.
std::string packOccurrences(llvm::ArrayRef<Occurrence> occurrences);
/// Appends those that have any of `roles`.
void unpackOccurrences(llvm::StringRef packed, SymbolId symbol, unsigned roles,
                       std::vector<Occurrence> &occurrences);

int64_t digestOf(llvm::StringRef bytes);

} // namespace tenon::xref
