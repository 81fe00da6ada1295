// The global allocation functions.
#pragma once

#include <corecrt.h>

// A program may make `new` a macro, to track its allocations.
#pragma push_macro("new")
#undef new

extern "C++" {

namespace std {

#if __cplusplus >= 201103L
enum class align_val_t : size_t {};
struct nothrow_t {
  explicit nothrow_t() = default;
};
#else
struct nothrow_t {};
#endif

extern const nothrow_t nothrow;

} // namespace std

void *__cdecl operator new(size_t);
void *__cdecl operator new[](size_t);
void *__cdecl operator new(size_t, const std::nothrow_t &) _CRT_NOEXCEPT;
void *__cdecl operator new[](size_t, const std::nothrow_t &) _CRT_NOEXCEPT;
void __cdecl operator delete(void *) _CRT_NOEXCEPT;
void __cdecl operator delete[](void *) _CRT_NOEXCEPT;
void __cdecl operator delete(void *, size_t) _CRT_NOEXCEPT;
void __cdecl operator delete[](void *, size_t) _CRT_NOEXCEPT;
void __cdecl operator delete(void *, const std::nothrow_t &) _CRT_NOEXCEPT;
void __cdecl operator delete[](void *, const std::nothrow_t &) _CRT_NOEXCEPT;

#if __cplusplus >= 201103L
void *__cdecl operator new(size_t, std::align_val_t);
void *__cdecl operator new[](size_t, std::align_val_t);
void *__cdecl operator new(size_t, std::align_val_t, const std::nothrow_t &) noexcept;
void *__cdecl operator new[](size_t, std::align_val_t, const std::nothrow_t &) noexcept;
void __cdecl operator delete(void *, std::align_val_t) noexcept;
void __cdecl operator delete[](void *, std::align_val_t) noexcept;
void __cdecl operator delete(void *, size_t, std::align_val_t) noexcept;
void __cdecl operator delete[](void *, size_t, std::align_val_t) noexcept;
void __cdecl operator delete(void *, std::align_val_t, const std::nothrow_t &) noexcept;
void __cdecl operator delete[](void *, std::align_val_t, const std::nothrow_t &) noexcept;
#endif

#ifndef __PLACEMENT_NEW_INLINE
#define __PLACEMENT_NEW_INLINE
inline void *__cdecl operator new(size_t, void *_Place) _CRT_NOEXCEPT {
  return _Place;
}
inline void __cdecl operator delete(void *, void *) _CRT_NOEXCEPT {}
#endif

#ifndef __PLACEMENT_VEC_NEW_INLINE
#define __PLACEMENT_VEC_NEW_INLINE
inline void *__cdecl operator new[](size_t, void *_Place) _CRT_NOEXCEPT {
  return _Place;
}
inline void __cdecl operator delete[](void *, void *) _CRT_NOEXCEPT {}
#endif
}

#pragma pop_macro("new")
