// The default allocation functions. Each is weak, so that a program can replace any of them, and
// each calls the one that the standard says it does, so that a replacement is seen by the rest.
#include <malloc.h>
#include <new.h>
#include <stdint.h>
#include <vcruntime_exception.h>

using std::align_val_t;
using std::nothrow_t;

namespace {

/// True if another attempt is worth making. The UCRT knows of other modules' handlers; this
/// module's is called directly, because Wine's UCRT forgets what it is given.
bool runNewHandler(size_t size) {
  std::new_handler handler = std::get_new_handler();
  if (!handler)
    return _callnewh(size) != 0;
  handler();
  return true;
}

template <class Allocate> void *allocateOrThrow(size_t size, Allocate allocate) {
  do {
    if (void *memory = allocate(size ? size : 1))
      return memory;
  } while (runNewHandler(size));
  // Other compilers ask for SIZE_MAX when the size of an array overflows.
  if (size == SIZE_MAX)
    throw std::bad_array_new_length();
  throw std::bad_alloc();
}

template <class Allocate> void *allocateOrNull(Allocate allocate) noexcept {
  try {
    return allocate();
  } catch (...) {
    return nullptr;
  }
}

} // namespace

[[gnu::weak]] void *operator new(size_t size) {
  return allocateOrThrow(size, malloc);
}

[[gnu::weak]] void *operator new(size_t size, align_val_t alignment) {
  return allocateOrThrow(size,
                         [=](size_t bytes) { return _aligned_malloc(bytes, size_t(alignment)); });
}

[[gnu::weak]] void *operator new[](size_t size) {
  return operator new(size);
}

[[gnu::weak]] void *operator new(size_t size, const nothrow_t &) noexcept {
  return allocateOrNull([=] { return operator new(size); });
}

[[gnu::weak]] void *operator new[](size_t size, const nothrow_t &) noexcept {
  return allocateOrNull([=] { return operator new[](size); });
}

[[gnu::weak]] void *operator new[](size_t size, align_val_t alignment) {
  return operator new(size, alignment);
}

[[gnu::weak]] void *operator new(size_t size, align_val_t alignment, const nothrow_t &) noexcept {
  return allocateOrNull([=] { return operator new(size, alignment); });
}

[[gnu::weak]] void *operator new[](size_t size, align_val_t alignment, const nothrow_t &) noexcept {
  return allocateOrNull([=] { return operator new[](size, alignment); });
}

[[gnu::weak]] void operator delete(void *memory) noexcept {
  free(memory);
}

[[gnu::weak]] void operator delete(void *memory, align_val_t) noexcept {
  _aligned_free(memory);
}

[[gnu::weak]] void operator delete[](void *memory) noexcept {
  operator delete(memory);
}

[[gnu::weak]] void operator delete(void *memory, size_t) noexcept {
  operator delete(memory);
}

[[gnu::weak]] void operator delete(void *memory, const nothrow_t &) noexcept {
  operator delete(memory);
}

[[gnu::weak]] void operator delete[](void *memory, size_t) noexcept {
  operator delete[](memory);
}

[[gnu::weak]] void operator delete[](void *memory, const nothrow_t &) noexcept {
  operator delete[](memory);
}

[[gnu::weak]] void operator delete[](void *memory, align_val_t alignment) noexcept {
  operator delete(memory, alignment);
}

[[gnu::weak]] void operator delete(void *memory, size_t, align_val_t alignment) noexcept {
  operator delete(memory, alignment);
}

[[gnu::weak]] void operator delete(void *memory, align_val_t alignment,
                                   const nothrow_t &) noexcept {
  operator delete(memory, alignment);
}

[[gnu::weak]] void operator delete[](void *memory, size_t, align_val_t alignment) noexcept {
  operator delete[](memory, alignment);
}

[[gnu::weak]] void operator delete[](void *memory, align_val_t alignment,
                                     const nothrow_t &) noexcept {
  operator delete[](memory, alignment);
}
