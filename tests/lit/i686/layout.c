// Members are aligned as GCC aligns them, which for some structs and vectors is less than alone.
// RUN: %mix-gcc-i686 %s -w
// RUN: %mix-gcc-i686 %s -w -msse2
// RUN: %mix-gcc-i686 %s -w -malign-double
#include "check.h"

#include <stddef.h>

typedef short Shorts __attribute__((vector_size(8)));
typedef float Floats __attribute__((vector_size(8)));
typedef struct {
  int words[4];
} Four;
#define HOLDING(T)                                                                                 \
  struct {                                                                                         \
    T only;                                                                                        \
  }
#define MICROSOFTS(T)                                                                              \
  struct __attribute__((ms_struct)) {                                                              \
    char first;                                                                                    \
    T second;                                                                                      \
  }
#define PLACE(T)                                                                                   \
  sizeof(T), offsetof(                                                                             \
                 struct {                                                                          \
                   char before;                                                                    \
                   T member;                                                                       \
                 },                                                                                \
                 member)
#define FACTS                                                                                      \
  {PLACE(double),                                                                                  \
   PLACE(long long),                                                                               \
   PLACE(long double),                                                                             \
   PLACE(__float128),                                                                              \
   PLACE(_Complex double),                                                                         \
   PLACE(Shorts),                                                                                  \
   PLACE(Floats),                                                                                  \
   PLACE(_Atomic long long),                                                                       \
   PLACE(_Atomic Four),                                                                            \
   PLACE(_Atomic _Complex double),                                                                 \
   PLACE(HOLDING(_Atomic long long)),                                                              \
   PLACE(HOLDING(_Atomic double)),                                                                 \
   PLACE(HOLDING(_Atomic _Complex double)),                                                        \
   PLACE(HOLDING(_Alignas(8) long long)),                                                          \
   PLACE(HOLDING(Shorts)),                                                                         \
   PLACE(MICROSOFTS(double)),                                                                      \
   PLACE(MICROSOFTS(long double)),                                                                 \
   PLACE(MICROSOFTS(_Complex double)),                                                             \
   PLACE(max_align_t),                                                                             \
   _Alignof(double),                                                                               \
   __alignof__(double),                                                                            \
   __alignof__(long long),                                                                         \
   __alignof__(long double),                                                                       \
   _Alignof(max_align_t)}

extern const size_t theirs[];
#if HALF == 1
const size_t theirs[] = FACTS;
#else
int main(void) {
  static const size_t ours[] = FACTS;
  for (size_t index = 0; index < sizeof ours / sizeof *ours; ++index)
    CHECK(ours[index] == theirs[index]);
}
#endif
