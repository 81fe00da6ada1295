// Reads the database, as it was at one moment.
#pragma once

#include "xref/store/records.h"
#include "xref/store/sql.h"

#include "llvm/ADT/DenseSet.h"

#include <map>
#include <unordered_map>

namespace tenon::xref {

struct RecordedFile {
  /// How the file on disk compares with the text that was recorded.
  enum class State : uint8_t { Current, Changed, Deleted };

  int64_t id = 0;
  std::string path;
  State state = State::Current;
};

/// Sorted and merged within each file.
using OccurrencesByFile = std::map<const RecordedFile *, std::vector<Occurrence>>;

struct RecordedUnit {
  std::string source;
  std::string directory;
  std::vector<std::string> command;
  std::vector<int64_t> files;
};

/// It leaves out the files that have been deleted, and holds up writers while it lives. After a
/// failure its answers are empty, and `error` says why.
class Reader {
public:
  explicit Reader(llvm::StringRef database);
  llvm::Error error() const { return sql_.error(); }

  /// Sorted by path.
  std::vector<const RecordedFile *> files();
  /// The file at this absolute path, or else those whose paths end with this relative one.
  std::vector<const RecordedFile *> filesNamed(llvm::StringRef path);
  /// Those that were met and left out.
  std::vector<std::string> deletedPaths() const;
  std::vector<RecordedUnit> units();

  const Symbol &symbol(SymbolId id);
  std::vector<SymbolId> symbolsNamed(llvm::StringRef name);
  /// Those that are declared in a recorded file, and that nothing uses.
  llvm::DenseSet<SymbolId> unreferencedSymbols();

  /// The occurrences that have any of `roles`.
  OccurrencesByFile occurrencesOf(llvm::ArrayRef<SymbolId> symbols, unsigned roles);
  std::vector<Occurrence> occurrencesIn(const RecordedFile &file, unsigned roles,
                                        std::optional<unsigned> onlyLine = {});
  /// Where `word` stands with no letter or digit to extend it. The occurrences have no symbol.
  OccurrencesByFile occurrencesOfText(llvm::StringRef word);

  /// Valid until the next call.
  llvm::StringRef line(const RecordedFile &file, unsigned number);
  /// With LF between the lines.
  std::string text(const RecordedFile &file);

private:
  /// Null if it has been deleted.
  const RecordedFile *file(int64_t id);
  std::vector<const RecordedFile *> filesOf(llvm::ArrayRef<int64_t> ids);
  std::vector<Body> bodiesIn(const RecordedFile &file);

  Connection sql_;
  std::unordered_map<int64_t, RecordedFile> files_;
  std::unordered_map<SymbolId, Symbol> symbols_;
  int64_t passageId_ = 0;
  std::string passage_;
  llvm::SmallVector<llvm::StringRef, 0> passageLines_;
};

} // namespace tenon::xref
