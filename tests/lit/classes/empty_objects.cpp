// An object of an empty class may share its address with other data, so nothing that makes or
// copies one may write its byte. LLVM's DenseSet relies on this.
// RUN: %check %s -std=c++20
#include "check.h"

#include <new>

struct Empty {};
struct Defaulted {
  Defaulted() = default;
};
struct Derived : Empty {};

template <class Tag> struct Bucket : Tag {
  int key = -1;
};

template <class Tag> [[gnu::noinline]] Tag make() {
  return Tag();
}

template <class Tag> void checkEachWay() {
  Bucket<Tag> bucket;
  Tag &tag = bucket;
  alignas(Tag) char zero[sizeof(Tag)] = {};
  Tag &other = *new (zero) Tag;
  CHECK(static_cast<void *>(&tag) == &bucket.key);

  CHECK(new (&tag) Tag() && bucket.key == -1);
  CHECK(new (&tag) Tag{} && bucket.key == -1);
  CHECK(new (&tag) Tag(other) && bucket.key == -1);
  CHECK(new (&tag) Tag(make<Tag>()) && bucket.key == -1);
  CHECK((tag = other, bucket.key == -1));
  CHECK((tag = Tag(), bucket.key == -1));
  CHECK((tag = {}, bucket.key == -1));
}

int main() {
  checkEachWay<Empty>();
  checkEachWay<Defaulted>();
  checkEachWay<Derived>();
}
