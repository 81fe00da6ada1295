// An array that one compiler allocates can be deleted by the other.
// RUN: %mix %s -std=c++20
#include "check.h"

inline size_t allocated, freed;
inline int destroyed;
inline void *block;

struct Allocates {
  static void *operator new[](size_t size) { return block = malloc(allocated = size); }
  static void operator delete[](void *start, size_t size) {
    CHECK(start == block);
    freed = size;
    free(start);
  }
};
struct Trivial : Allocates {
  int data;
};
template <int Alignment> struct alignas(Alignment) Destructible : Allocates {
  ~Destructible() { ++destroyed; }
};
struct Polymorphic : Allocates {
  virtual ~Polymorphic() { ++destroyed; }
};

template <typename T> T *make(int count);

#if HALF == 1
template <typename T> T *make(int count) {
  return new T[count];
}
template Trivial *make(int);
template Destructible<1> *make(int);
template Destructible<16> *make(int);
template Destructible<4> (*make<Destructible<4>[3]>(int))[3];
template Polymorphic *make(int);
#else
template <typename T> void roundTrip(int count, int destructions, size_t cookie) {
  destroyed = 0;
  T *array = make<T>(count);
  CHECK(reinterpret_cast<char *>(array) == static_cast<char *>(block) + cookie);
  CHECK(allocated == cookie + count * sizeof(T));
  delete[] array;
  CHECK(destroyed == destructions && (cookie == 0 || freed == allocated));
}

int main() {
#ifdef _WIN32
  roundTrip<Trivial>(5, 0, 0);
#else
  roundTrip<Trivial>(5, 0, sizeof(size_t));
#endif
  roundTrip<Destructible<1>>(5, 5, sizeof(size_t));
  roundTrip<Destructible<16>>(3, 3, 16);
  roundTrip<Destructible<4>[3]>(2, 6, sizeof(size_t));
  roundTrip<Polymorphic>(4, 4, sizeof(size_t));
  roundTrip<Polymorphic>(0, 0, sizeof(size_t));
}
#endif
