// What is recorded about a program, as plain data.
#include "xref/store/records.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

namespace tenon::xref {

std::string Symbol::qualifiedName() const {
  if (isObjCMethod())
    return signature;
  return scope.empty() ? name : scope + "::" + name;
}

std::string Symbol::label() const {
  return isObjCMethod() ? signature : qualifiedName() + "()";
}

std::vector<llvm::StringRef> splitLines(llvm::StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  std::vector<llvm::StringRef> lines;
  size_t feed = text.find('\n');
  size_t carriageReturn = text.find('\r');
  for (size_t start = 0; start < text.size();) {
    if (feed < start)
      feed = text.find('\n', start);
    if (carriageReturn < start)
      carriageReturn = text.find('\r', start);
    const size_t end = std::min({feed, carriageReturn, text.size()});
    lines.push_back(text.slice(start, end));
    start = end + (end == carriageReturn && feed == end + 1 ? 2 : 1);
  }
  return lines;
}

void mergeOccurrences(std::vector<Occurrence> &occurrences) {
  const auto key = [](const Occurrence &each) {
    return std::tuple(each.position.line, each.position.column, each.symbol, each.context);
  };
  std::ranges::sort(occurrences, {}, key);
  size_t kept = 0;
  for (const Occurrence &each : occurrences) {
    if (kept == 0 || key(occurrences[kept - 1]) != key(each))
      occurrences[kept++] = each;
    Occurrence &merged = occurrences[kept - 1];
    merged.roles |= each.roles;
    merged.length = std::max(merged.length, each.length);
  }
  occurrences.resize(kept);
}

void findEnclosingFunctions(llvm::MutableArrayRef<Occurrence> occurrences,
                            std::vector<Body> bodies) {
  std::ranges::sort(bodies, {},
                    [](const Body &each) { return std::tie(each.begin, each.function); });
  llvm::ArrayRef<Body> ahead = bodies;
  std::vector<Body> open;
  for (Occurrence &each : occurrences) {
    while (!ahead.empty() && ahead.front().begin <= each.position)
      open.push_back(ahead.consume_front());
    while (!open.empty() && open.back().end < each.position)
      open.pop_back();
    if (open.empty() || each.context != 0)
      continue;
    if (each.symbol != open.back().function || !(each.roles & Definition))
      each.context = open.back().function;
  }
}

/// Each is four numbers in LEB128: the lines since the last, the column, the length, and the roles
/// above a bit that says whether a new context follows.
std::string packOccurrences(llvm::ArrayRef<Occurrence> occurrences) {
  std::string packed;
  const auto put = [&](uint64_t number) {
    std::array<uint8_t, 10> bytes;
    packed.append(bytes.begin(), bytes.begin() + llvm::encodeULEB128(number, bytes.data()));
  };
  Occurrence last;
  for (const Occurrence &each : occurrences) {
    put(each.position.line - last.position.line);
    put(each.position.column);
    put(each.length);
    put(each.roles << 1 | unsigned(each.context != last.context));
    if (each.context != last.context)
      put(each.context);
    last = each;
  }
  return packed;
}

void unpackOccurrences(llvm::StringRef packed, SymbolId symbol, unsigned roles,
                       std::vector<Occurrence> &occurrences) {
  const uint8_t *next = packed.bytes_begin();
  const char *error = nullptr;
  const auto get = [&] { return llvm::decodeULEB128AndInc(next, packed.bytes_end(), &error); };
  Occurrence each{.position = {}, .symbol = symbol};
  while (next < packed.bytes_end() && !error) {
    each.position.line += get();
    each.position.column = get();
    each.length = get();
    const uint64_t flags = get();
    each.roles = flags >> 1;
    if (flags & 1)
      each.context = get();
    if (each.roles & roles)
      occurrences.push_back(each);
  }
}

int64_t digestOf(llvm::StringRef bytes) {
  // Two bits fewer keep it clear of zero, and of the keys that DenseMap reserves.
  return int64_t(llvm::xxh3_64bits(bytes) >> 2) + 1;
}

} // namespace tenon::xref
