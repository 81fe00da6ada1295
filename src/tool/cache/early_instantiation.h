// Which templates may be instantiated along with the headers, ahead of the rest of the file.
#pragma once

namespace clang {
class Decl;
}

namespace tenon::tool {

/// Whether a specialisation comes from system headers in every part: its template, its arguments
/// and the classes around it. What a program declares later then has no say in its meaning.
bool isMadeOfSystemHeaders(const clang::Decl *specialization);

} // namespace tenon::tool
