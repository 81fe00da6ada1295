// Proves that a compile which starts from a shared prefix is the plain compile.
//
// The prefix's headers have been loaded already, and the preprocessor now reads the source file
// from its first line. It enters the headers on the way as usual, and is made to skip each include
// of the prefix as it meets it. When it has met the last one, it has caught up.
//
// So only the directives on the way have changed places with cached headers. That makes no
// difference if:
//
//  - the includes are met in their order, find their files in the same way, and no code comes
//  first;
//  - a directive on the way tests no macro that a header yet to be met changes, and defines none
//    that any cached header mentions;
//  - it includes no file that such a header enters, and it is no pragma with wider effect.
#pragma once

#include "tool/cache/cache_entry.h"

#include "clang/Basic/SourceManager.h"

namespace clang {
class Preprocessor;
}

namespace tenon::tool {

/// Whether a pragma's effect ends with its own file. The words begin after the `#`.
bool isHarmlessPragma(llvm::ArrayRef<llvm::StringRef> words);

/// What an include's file may learn about how it was reached: whether it counts as a system header,
/// and where its `#include_next` goes on. The arguments are those of Clang's callback.
std::string mannerOfInclude(const clang::Preprocessor &preprocessor, clang::SourceLocation hash,
                            llvm::StringRef searchPath, clang::CharSourceRange name,
                            clang::SrcMgr::CharacteristicKind kind);

struct CatchUp {
  /// How many includes of the prefix have been met.
  size_t met = 0;
  bool hasStrayed = false;
};

/// Must come before the first token is read. `onMeeting` follows each step of `progress.met`.
void followCatchUp(clang::Preprocessor &preprocessor, const CacheEntry &entry, CatchUp &progress,
                   std::function<void()> onMeeting);

} // namespace tenon::tool
