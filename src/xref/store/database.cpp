// The database: where it lies, its schema, and how it is opened.
#include "xref/store/database.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace tenon::xref {
namespace {

constexpr llvm::StringLiteral defaultName = ".tenon-xref.db";
constexpr int64_t applicationId = 0x546e5872; // "TnXr"
/// It also covers the packing of occurrences, the bits of roles, and how symbols get their ids.
constexpr int64_t schemaVersion = 1;

constexpr const char *schema = R"(
CREATE TABLE files(id INTEGER PRIMARY KEY, path TEXT UNIQUE, digest INT, modified INT);
CREATE TABLE passages(id INTEGER PRIMARY KEY, text TEXT);
CREATE VIRTUAL TABLE words USING fts5(text, content=passages, content_rowid=id, detail=none,
  columnsize=0, tokenize="ascii tokenchars '_'");
CREATE TABLE units(file INTEGER PRIMARY KEY, directory TEXT, command BLOB);
CREATE TABLE views(id INTEGER PRIMARY KEY, file INT, digest INT, UNIQUE(file, digest));
CREATE TABLE unit_views(unit INT, view INT, PRIMARY KEY(unit, view)) WITHOUT ROWID;
CREATE INDEX units_by_view ON unit_views(view);
CREATE TABLE symbols(id INTEGER PRIMARY KEY, name TEXT, scope TEXT, kind TEXT, signature TEXT,
  is_local INT, origin_path TEXT, origin_line INT, origin_column INT, origin_text TEXT,
  origin_defines INT);
CREATE INDEX symbols_by_name ON symbols(name);
CREATE TABLE occurrences(view INT, symbol INT, roles INT, packed BLOB, PRIMARY KEY(view, symbol))
  WITHOUT ROWID;
CREATE INDEX occurrences_by_symbol ON occurrences(symbol, roles);
CREATE TABLE bodies(view INT, line INT, column INT, last_line INT, last_column INT, function INT,
  PRIMARY KEY(view, line, column, function)) WITHOUT ROWID;
)";

bool holdsAny(llvm::StringRef directory, llvm::ArrayRef<llvm::StringRef> names) {
  return llvm::any_of(
      names, [&](llvm::StringRef name) { return llvm::sys::fs::exists(directory + "/" + name); });
}

/// Returns false for a file with nothing in it.
bool checkSchema(Connection &connection) {
  const int64_t application = connection.integer("PRAGMA application_id").value_or(0);
  const int64_t version = connection.integer("PRAGMA user_version").value_or(0);
  if (application == 0 && !connection.integer("SELECT 1 FROM sqlite_schema"))
    return false;
  if (application != applicationId)
    connection.fail("it is some other program's database");
  else if (version != schemaVersion)
    connection.fail(llvm::formatv("its schema has version {0}, and this Tenon's has version {1}; "
                                  "delete it and record again",
                                  version, schemaVersion));
  return true;
}

} // namespace

std::string defaultDatabasePath() {
  llvm::SmallString<256> start;
  (void)llvm::sys::fs::real_path(".", start);
  llvm::StringRef chosen = start;
  for (llvm::StringRef each = start; !each.empty(); each = llvm::sys::path::parent_path(each)) {
    const bool isRoot = holdsAny(each, {defaultName, ".git", ".hg"});
    if (isRoot || holdsAny(each, {"Makefile", "makefile", "GNUmakefile", "build.ninja"}))
      chosen = each;
    if (isRoot)
      break;
  }
  llvm::SmallString<256> path = chosen;
  llvm::sys::path::append(path, defaultName);
  return path.str().str();
}

void beginReading(Connection &connection) {
  connection.runScript("PRAGMA mmap_size = 2000000000; BEGIN");
  if (!checkSchema(connection))
    connection.fail("nothing has been recorded in it");
}

void beginWriting(Connection &connection) {
  // The rollback journal, unlike the write-ahead log, lets a read-only copy be queried.
  connection.runScript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF;"
                       "PRAGMA cache_size = -131072; BEGIN IMMEDIATE");
  if (!checkSchema(connection))
    connection.runScript(llvm::formatv("PRAGMA application_id = {0}; PRAGMA user_version = {1};{2}",
                                       applicationId, schemaVersion, schema));
}

} // namespace tenon::xref
