// The run-time descriptions of types that are thrown and caught.
#pragma once

#include "emit/core/exceptions.h"
#include "lower/unit.h"

namespace tenon::lower {

/// `type` is that of the exception object.
emit::Thrown describeThrown(Unit &unit, clang::QualType type);
/// A clause that catches `type`, as yet without a parameter.
emit::CatchClause describeCaught(Unit &unit, clang::QualType type);

} // namespace tenon::lower
