// One entry of the header cache, and its form as a file.
//
// The file is the precompiled header, the table of names, records, and a trailer. A record is a
// letter for its kind and two strings, each of which ends in a null character.
#include "tool/cache/cache_entry.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <cstring>

namespace tenon::tool {
namespace {

enum RecordKind : char {
  Asked = 'a',
  Read = 'r',
  User = 'u',
  System = 's',
  Spelling = 'n',
  Reached = 'e',
  Lookup = 'l',
  Obstructed = 'o',
  UnusedField = 'f',
  Include = 'i',
  /// Follows an `Include`.
  CountsBefore = 'b'
};

struct EntryTrailer {
  uint64_t precompiledSize;
  uint64_t precompiledHash;
  uint64_t namesSize;
  uint64_t namesHash;
  uint64_t recordsHash;
};

uint64_t numberIn(llvm::StringRef text) {
  uint64_t number = 0;
  llvm::to_integer(text, number, 10);
  return number;
}

void takeRecord(CacheEntry &entry, RecordKind kind, llvm::StringRef first, llvm::StringRef second) {
  switch (kind) {
  case Asked:
  case Read:
    return entry.facts.push_back({first.str(), second.str(), kind == Read});
  case User:
  case System:
    return entry.dependencies.push_back({first.str(), kind == System});
  case Spelling:
    entry.nestings.push_back({uint32_t(numberIn(second.drop_front())), second.front() == System});
    return entry.spellings.push_back(first.str());
  case Reached:
    entry.reliance.reach = Reach(first.front());
    return;
  case Lookup:
    entry.reliance.lookups.insert(first);
    return;
  case Obstructed:
    entry.obstacle = Obstacle(first.front());
    return;
  case UnusedField:
    return entry.unusedFields.push_back(numberIn(first));
  case Include:
    return entry.includes.push_back({first.str(), second.str()});
  case CountsBefore:
    entry.includes.back().dependenciesBefore = numberIn(first);
    entry.includes.back().spellingsBefore = numberIn(second);
  }
}

} // namespace

void writeCacheEntry(const CacheEntry &entry, llvm::raw_ostream &stream) {
  std::string records;
  const auto add = [&](RecordKind kind, llvm::StringRef first, llvm::StringRef second = {}) {
    llvm::raw_string_ostream(records) << char(kind) << first << '\0' << second << '\0';
  };
  for (const FileFact &fact : entry.facts)
    add(fact.wasRead ? Read : Asked, fact.path, fact.answer);
  for (const HeaderDependency &dependency : entry.dependencies)
    add(dependency.isSystem ? System : User, dependency.name);
  for (const auto &[name, nesting] : llvm::zip_equal(entry.spellings, entry.nestings))
    add(Spelling, name, char(nesting.isSystem ? System : User) + llvm::utostr(nesting.depth));
  add(Reached, std::string(1, char(entry.reliance.reach)));
  for (const llvm::StringRef key : entry.reliance.lookups.keys())
    add(Lookup, key);
  add(Obstructed, std::string(1, char(entry.obstacle)));
  for (const uint64_t field : entry.unusedFields)
    add(UnusedField, llvm::utostr(field));
  for (const CachedInclude &include : entry.includes) {
    add(Include, include.file, include.manner);
    add(CountsBefore, llvm::utostr(include.dependenciesBefore),
        llvm::utostr(include.spellingsBefore));
  }
  const llvm::StringRef names = entry.names.bytes;
  const EntryTrailer trailer{entry.precompiled.size(), llvm::xxh3_64bits(entry.precompiled),
                             names.size(), llvm::xxh3_64bits(names), llvm::xxh3_64bits(records)};
  stream << entry.precompiled << names << records;
  stream.write(reinterpret_cast<const char *>(&trailer), sizeof trailer);
}

std::optional<CacheEntry> readCacheEntry(llvm::StringRef bytes) {
  EntryTrailer trailer{};
  if (bytes.size() < sizeof trailer)
    return std::nullopt;
  std::memcpy(&trailer, bytes.end() - sizeof trailer, sizeof trailer);
  bytes = bytes.drop_back(sizeof trailer);
  CacheEntry entry;
  entry.precompiled = bytes.take_front(trailer.precompiledSize);
  entry.names.bytes = bytes.substr(entry.precompiled.size(), trailer.namesSize);
  llvm::StringRef records = bytes.drop_front(entry.precompiled.size() + entry.names.bytes.size());
  if (llvm::xxh3_64bits(records) != trailer.recordsHash ||
      llvm::xxh3_64bits(entry.names.bytes) != trailer.namesHash ||
      llvm::xxh3_64bits(entry.precompiled) != trailer.precompiledHash)
    return std::nullopt;
  while (!records.empty()) {
    const auto [first, afterFirst] = records.drop_front().split('\0');
    const auto [second, rest] = afterFirst.split('\0');
    takeRecord(entry, RecordKind(records.front()), first, second);
    records = rest;
  }
  return entry;
}

} // namespace tenon::tool
