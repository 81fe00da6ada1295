// The identifiers that the headers of a shared prefix mention, and when each last changed as a
// macro.
//
// The table is sorted words. Each has a name's hash in its upper bits, and the count in the rest.
#include "tool/cache/name_table.h"

#include "clang/Basic/IdentifierTable.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

namespace tenon::tool {
namespace {

using NameWord = llvm::support::ulittle64_t;
constexpr uint64_t countMask = UINT16_MAX;

uint64_t wordFor(llvm::StringRef name, uint16_t count) {
  return (llvm::xxh3_64bits(name) & ~countMask) | count;
}

bool hasCountOfAtLeast(const NameTable &table, llvm::StringRef name, uint16_t count) {
  const llvm::ArrayRef words(reinterpret_cast<const NameWord *>(table.bytes.data()),
                             table.bytes.size() / sizeof(NameWord));
  const uint64_t least = wordFor(name, count);
  const NameWord *found = llvm::lower_bound(words, least);
  return found != words.end() && *found <= (least | countMask);
}

} // namespace

std::string NameTable::encode(const clang::IdentifierTable &names, const MacroChanges &changes) {
  std::vector<NameWord> words;
  for (const auto &name : names)
    words.emplace_back(wordFor(name.getKey(), changes.lookup(name.getValue())));
  llvm::sort(words, std::less<uint64_t>());
  return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(NameWord)};
}

bool NameTable::mentions(llvm::StringRef name) const {
  return hasCountOfAtLeast(*this, name, 0);
}

bool NameTable::changesAfter(llvm::StringRef name, size_t count) const {
  return hasCountOfAtLeast(*this, name, count + 1);
}

} // namespace tenon::tool
