// An MSVC-built static library links, and an exception passes through its frames.
// REQUIRES: conda-forge
// RUN: %check-windows -isystem %msvc-built/include -L%msvc-built/lib -lzlibstatic %s
#include "check.h"

#include <string.h>
#include <zlib.h>

extern "C" int inflate_table(int, const short *lengths, unsigned count, void *, void *, void *);

// That function has a stack cookie, which is checked as the fault leaves it.
bool faults() {
  __try {
    inflate_table(0, nullptr, 1, nullptr, nullptr, nullptr);
  } __except (1) {
    return true;
  }
  return false;
}

int main() {
  const Bytef text[] = "again and again and again and again";
  Bytef packed[99], unpacked[99];
  uLongf packedSize = sizeof packed, unpackedSize = sizeof unpacked;
  CHECK(compress(packed, &packedSize, text, sizeof text) == Z_OK && packedSize < sizeof text);
  CHECK(uncompress(unpacked, &unpackedSize, packed, packedSize) == Z_OK);
  CHECK(unpackedSize == sizeof text && !memcmp(unpacked, text, sizeof text));

  z_stream stream = {};
  stream.zalloc = [](void *, uInt, uInt) -> void * { throw 7; };
  int caught = 0;
  try {
    // Through a pointer: a direct call to a C function may be taken not to throw.
    auto *volatile start = inflateInit_;
    start(&stream, ZLIB_VERSION, sizeof stream);
  } catch (int value) {
    caught = value;
  }
  CHECK(caught == 7 && faults());
}
