// Instantiates templates along with the headers, and records what that relied on.
//
// A plain compile instantiates function bodies at the end of the file, where they see all its
// declarations. To do it ahead is right only if no later declaration would have been seen. One can
// be seen in two ways:
//
//  - A lookup finds it: an overload, a deduction guide, an `operator new`. So each name that is
//    looked up in a namespace is recorded.
//  - It says more about something that is declared already: it specialises a template, completes a
//    type, or gives a constant its value. So it is recorded which declarations were within reach.
//    What is made of system headers alone seldom leads out of them. So that is instantiated ahead
//    for a file which turns out to say more about the program's own headers.
//
// `later_declarations.h` holds the rest of the file against the record.
#pragma once

#include "tool/cache/cache_entry.h"
#include "tool/cache/prefix.h"

#include "llvm/ADT/DenseSet.h"

#include <memory>

namespace clang {
class ASTConsumer;
class IdentifierInfo;
} // namespace clang

namespace tenon::tool {

/// A declaration that means nothing, by which the consumer knows that the headers have ended.
constexpr llvm::StringRef endOfHeaders = "extern \"C++\" {}\n";

using IdentifierSet = llvm::DenseSet<const clang::IdentifierInfo *>;

struct InstantiationRecord {
  /// It stays false if the headers end in mid-declaration.
  bool hasSeenEnd = false;
  /// Something that involves the program's own headers is among what was instantiated.
  bool coversOwnTemplates = false;
  bool isFaithful = true;
  Reliance reliance;

  /// For when the instantiations turn out not to be faithful.
  Obstacle obstacle() const {
    return coversOwnTemplates ? Obstacle::OwnTemplates : Obstacle::AnyTemplates;
  }
};

/// The consumer must run ahead of the writer. `systemNames` will have been given the identifiers
/// that system headers spell.
std::unique_ptr<clang::ASTConsumer> createEarlyInstantiator(Instantiation when,
                                                            const IdentifierSet &systemNames,
                                                            InstantiationRecord &record);

} // namespace tenon::tool
