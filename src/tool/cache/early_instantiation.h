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
//    Only what is made of system headers is instantiated ahead, and that seldom leads out of them.
//
// `later_declarations.h` holds the rest of the file against the record.
#pragma once

#include "tool/cache/cache_entry.h"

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

/// The consumer must run ahead of the writer. It fills `record` in C++, unless the headers end in
/// mid-declaration or cannot be instantiated ahead faithfully. `systemNames` will have been given
/// the identifiers that system headers spell.
std::unique_ptr<clang::ASTConsumer> createEarlyInstantiator(const IdentifierSet &systemNames,
                                                            std::optional<Reliance> &record);

} // namespace tenon::tool
