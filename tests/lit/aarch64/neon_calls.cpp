// NEON's vectors and their tuples have the names and the registers that GCC and Clang give them.
// GCC 12 departs from AAPCS64 for a qualified vector, which it names as one of `vector_size`.
// Under strict aliasing it also misreads the tuples that its own code passes to `va_arg`.
// RUN: %mix-gcc-aarch64 -march=armv8.6-a+fp16 -fno-strict-aliasing %s -w '-DPOINTEE(T)=T'
// RUN: %mix-aarch64 -march=armv8.6-a+fp16 %s '-DPOINTEE(T)=const T'
#include "check.h"

#include <arm_neon.h>
#include <stdarg.h>
#include <string.h>
#include <typeinfo>

template <typename T> struct Holder {
  T value;
};

/// Nine of a type are more than the registers hold.
template <typename T> T last(char, T, T, T, T, T, T, float, T, T, T);
template <typename T> T variadic(const T *, Holder<T> *, ...);
template <typename T> const std::type_info &typeOf();

#define EACH_SHAPE(F, T) F(T##_t) F(T##x2_t) F(T##x3_t) F(T##x4_t)
// clang-format off
#define EACH_TYPE(F) \
  EACH_SHAPE(F, int8x8) EACH_SHAPE(F, uint16x8) EACH_SHAPE(F, int64x1) EACH_SHAPE(F, float32x4) \
  EACH_SHAPE(F, float64x1) EACH_SHAPE(F, float16x4) EACH_SHAPE(F, bfloat16x8) \
  F(int8x16_t) F(int16x4_t) F(int16x8_t) F(int32x2_t) F(int32x4_t) F(int64x2_t) \
  F(uint8x8_t) F(uint8x16_t) F(uint16x4_t) F(uint32x2_t) F(uint32x4_t) F(uint64x1_t) F(uint64x2_t) \
  F(poly8x8_t) F(poly8x16_t) F(poly16x4_t) F(poly16x8_t) F(poly64x1_t) F(poly64x2_t) F(poly8x16x2_t) \
  F(float16x8_t) F(float32x2_t) F(float64x2_t) F(bfloat16x4_t)
// clang-format on

#if HALF == 1
template <typename T> T last(char, T, T, T, T, T, T, float, T, T, T value) {
  return value;
}

template <typename T> T variadic(const T *, Holder<T> *holder, ...) {
  va_list list;
  va_start(list, holder);
  holder->value = va_arg(list, T);
  const T second = va_arg(list, T);
  va_end(list);
  return second;
}

template <typename T> const std::type_info &typeOf() {
  return typeid(T);
}

#define DEFINE(T)                                                                                  \
  template T last(char, T, T, T, T, T, T, float, T, T, T);                                         \
  template T variadic(const T *, Holder<T> *, ...);                                                \
  template const std::type_info &typeOf<T>();                                                      \
  T second(T, T value, POINTEE(T) *) {                                                             \
    return value;                                                                                  \
  }
EACH_TYPE(DEFINE)
#else
#define DECLARE(T) T second(T, T, POINTEE(T) *);
EACH_TYPE(DECLARE)

template <typename T> void test() {
  const T zero{};
  T value;
  for (unsigned index = 0; index < sizeof value; ++index)
    reinterpret_cast<char *>(&value)[index] = index + 1;
  const auto isValue = [&](const T &other) { return memcmp(&other, &value, sizeof value) == 0; };
  CHECK(isValue(second(zero, value, &value)));
  CHECK(isValue(last(0, zero, zero, zero, zero, zero, zero, 0, zero, zero, value)));
  Holder<T> holder{};
  CHECK(isValue(variadic(&zero, &holder, value, value)) && isValue(holder.value));
  CHECK(typeOf<T>() == typeid(T));
}

int main() {
#define TEST(T) test<T>();
  EACH_TYPE(TEST)
}
#endif
