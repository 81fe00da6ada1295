// One entry of the header cache, and its form as a file.
//
// The file is the precompiled header, then records, then a trailer. A record is a letter for its
// kind and two strings, each of which ends in a null character.
#include "tool/cache/cache_entry.h"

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
  Lookup = 'l'
};

struct EntryTrailer {
  uint64_t precompiledSize;
  uint64_t precompiledHash;
  uint64_t recordsHash;
};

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
  for (const std::string &name : entry.spellings)
    add(Spelling, name);
  add(Reached, std::string(1, char(entry.reliance.reach)));
  for (const llvm::StringRef key : entry.reliance.lookups.keys())
    add(Lookup, key);
  const EntryTrailer trailer{entry.precompiled.size(), llvm::xxh3_64bits(entry.precompiled),
                             llvm::xxh3_64bits(records)};
  stream << entry.precompiled << records;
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
  llvm::StringRef records = bytes.drop_front(entry.precompiled.size());
  if (llvm::xxh3_64bits(records) != trailer.recordsHash ||
      llvm::xxh3_64bits(entry.precompiled) != trailer.precompiledHash)
    return std::nullopt;
  while (!records.empty()) {
    const char kind = records.front();
    const auto [first, afterFirst] = records.drop_front().split('\0');
    const auto [second, rest] = afterFirst.split('\0');
    records = rest;
    if (kind == Asked || kind == Read)
      entry.facts.push_back({first.str(), second.str(), kind == Read});
    else if (kind == Spelling)
      entry.spellings.push_back(first.str());
    else if (kind == Reached)
      entry.reliance.reach = Reach(first.front());
    else if (kind == Lookup)
      entry.reliance.lookups.insert(first);
    else
      entry.dependencies.push_back({first.str(), kind == System});
  }
  return entry;
}

} // namespace tenon::tool
