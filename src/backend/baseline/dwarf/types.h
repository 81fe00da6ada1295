// The entries of types, with their members and their templates' arguments.
#pragma once

#include "backend/baseline/dwarf/description.h"

namespace tenon::backend::baseline {

void describeType(Description &description, Entry entry, const llvm::DIType &type);

// Functions and variables have these parts too.

void addAccess(Attributes &attributes, llvm::DINode::DIFlags flags);
void addReferenceQualifier(Attributes &attributes, llvm::DINode::DIFlags flags);
/// What a function and its type share: the result and the convention.
void addSignature(Description &description, Attributes &attributes,
                  const llvm::DISubroutineType &type);
/// Whether the unit's language has functions without prototypes.
bool tellsPrototypes(const Description &description);
void describeParameterTypes(Description &description, Entry parent,
                            const llvm::DISubroutineType &type);
void describeTemplateArguments(Description &description, Entry parent,
                               const llvm::MDTuple *arguments);

} // namespace tenon::backend::baseline
