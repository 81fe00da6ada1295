// Which types have a layout that can be known.
#pragma once

#include "lower/context/unit.h"

namespace tenon::lower {

/// A valid header may name `std::optional<Later>` and never need its layout. Asking for that then
/// fails, which leaves the class unknown. Diagnostics must be suppressed while this is in use.
class TypeKnowledge {
public:
  TypeKnowledge(Unit &unit, clang::Sema &sema) : unit_(unit), sema_(sema) {}

  /// Instantiates `type` if it must be, and says whether it then has a layout.
  bool complete(clang::QualType type);
  /// Whether it failed to instantiate, or holds a type that Tenon cannot lay out. A type that is
  /// merely incomplete is not unknown.
  bool isUnknown(clang::QualType type);

private:
  bool findUnknown(const clang::Type *type);
  bool holdsUnknown(const clang::RecordDecl *record);

  Unit &unit_;
  clang::Sema &sema_;
  llvm::DenseMap<const clang::Type *, bool> unknown_;
};

/// The arguments that are types, of a specialisation and of the classes around it. The others are
/// given to `other`.
llvm::SmallVector<clang::QualType>
typeArgumentsOf(const clang::TagDecl *tag,
                llvm::function_ref<void(const clang::TemplateArgument &)> other = {});

} // namespace tenon::lower
