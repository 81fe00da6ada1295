// The database: where it lies, its schema, and how it is opened.
#pragma once

#include "xref/store/sql.h"

namespace tenon::xref {

/// A file's text is kept in passages of so many lines, so that a query reads little of a big file.
constexpr unsigned linesInPassage = 32;

inline int64_t passageOf(int64_t file, unsigned line) {
  return file << 32 | (line - 1) / linesInPassage;
}
inline int64_t fileOfPassage(int64_t passage) {
  return passage >> 32;
}
inline unsigned firstLineOfPassage(int64_t passage) {
  return unsigned(passage) * linesInPassage + 1;
}

/// The same for every working directory of a project or build, whether it exists yet or not.
std::string defaultDatabasePath();

/// Each begins a transaction, and makes the connection fail if the file is not ours or has another
/// version. The second waits for other writers, and gives an empty file the schema.
void beginReading(Connection &connection);
void beginWriting(Connection &connection);

} // namespace tenon::xref
