// ProcessPrng, from which Rust's standard library takes its random bytes.

// RtlGenRandom, under the name that advapi32.dll exports and its import library decorates.
#ifdef _M_IX86
#define SYMBOL "_SystemFunction036"
#else
#define SYMBOL "SystemFunction036"
#endif
unsigned char __stdcall generateRandom(void *bytes, unsigned long size) __asm__(SYMBOL);

int __stdcall ProcessPrng(unsigned char *bytes, __SIZE_TYPE__ size) {
  enum { mostAtOnce = 1 << 30 };
  while (size != 0) {
    const unsigned long part = size < mostAtOnce ? size : mostAtOnce;
    if (!generateRandom(bytes, part))
      return 0;
    bytes += part;
    size -= part;
  }
  return 1;
}
