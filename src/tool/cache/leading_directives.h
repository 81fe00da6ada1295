// Finds the run of preprocessor directives with which a source file begins.
#pragma once

#include "tool/cache/prefix.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace tenon::tool {

/// Whether each directive must stay on its line, as it must where macros are described.
enum class Lines : uint8_t { Closed, Kept };

/// The includes, definitions and whole conditionals up to the last include before any code. Blank
/// lines and comments are left out, so that files which begin alike give the same text.
/// Nothing if there is no such include. `source` must be followed by a null character.
std::optional<Prefix> findLeadingDirectives(llvm::StringRef source,
                                            const clang::LangOptions &language,
                                            Lines lines = Lines::Closed);

} // namespace tenon::tool
