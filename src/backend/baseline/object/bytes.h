// A growing run of bytes, with the encodings that ELF and DWARF use.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

namespace tenon::backend::baseline {

class Bytes {
public:
  size_t size() const { return data_.size(); }
  llvm::StringRef contents() const { return {data_.data(), data_.size()}; }
  char *at(size_t position) { return data_.data() + position; }
  void clear() { data_.clear(); }
  void truncate(size_t size) { data_.truncate(size); }

  void add8(uint8_t value) { data_.push_back(static_cast<char>(value)); }
  void add16(uint16_t value) { llvm::support::endian::write16le(extend(2), value); }
  void add32(uint32_t value) { llvm::support::endian::write32le(extend(4), value); }
  void add64(uint64_t value) { llvm::support::endian::write64le(extend(8), value); }
  void add(std::initializer_list<uint8_t> bytes) { data_.append(bytes.begin(), bytes.end()); }
  void add(llvm::StringRef bytes) { data_.append(bytes.begin(), bytes.end()); }

  void addUleb(uint64_t value) {
    uint8_t *room = reinterpret_cast<uint8_t *>(extend(longestLeb));
    data_.pop_back_n(longestLeb - llvm::encodeULEB128(value, room));
  }
  void addSleb(int64_t value) {
    uint8_t *room = reinterpret_cast<uint8_t *>(extend(longestLeb));
    data_.pop_back_n(longestLeb - llvm::encodeSLEB128(value, room));
  }

  /// With a null character after it.
  void addString(llvm::StringRef text) {
    add(text);
    add8(0);
  }
  template <typename Record> void addRecord(const Record &record) {
    add(llvm::StringRef(reinterpret_cast<const char *>(&record), sizeof record));
  }

  void addZeros(size_t count) { data_.append(count, 0); }
  void padTo(llvm::Align alignment, uint8_t filler = 0) {
    data_.append(llvm::offsetToAlignment(size(), alignment), static_cast<char>(filler));
  }

  void patch32(size_t position, uint32_t value) {
    llvm::support::endian::write32le(at(position), value);
  }

  /// Leaves room for the 32-bit length of what follows, which `endLength` fills in.
  size_t beginLength() {
    add32(0);
    return size();
  }
  void endLength(size_t start) { patch32(start - 4, size() - start); }

private:
  static constexpr size_t longestLeb = 10;

  char *extend(size_t count) {
    data_.resize_for_overwrite(size() + count);
    return data_.end() - count;
  }

  llvm::SmallVector<char, 0> data_;
};

} // namespace tenon::backend::baseline
