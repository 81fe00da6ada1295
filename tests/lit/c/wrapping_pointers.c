// Under these flags an address may wrap round to null, as at the end of an intrusive list.
// RUN: %check %s -O2 -fno-strict-overflow
// RUN: %check -x c++ %s -O2 -fwrapv-pointer
#include "check.h"

#include <stddef.h>
#include <stdint.h>

#define OPAQUE __attribute__((noinline))

struct Item {
  long value;
  void *link;
  int array[2];
  _Complex float number;
};

OPAQUE static int hasLink(struct Item *item) {
  return &item->link != NULL;
}
OPAQUE static int hasElement(struct Item *item) {
  return &item->array[1] != NULL;
}
OPAQUE static int hasPart(struct Item *item) {
  return &__imag__ item->number != NULL;
}
OPAQUE static int follows(struct Item *item) {
  return (char *)&item->link > (char *)item;
}

static struct Item *before(size_t offset) {
  volatile uintptr_t null = 0;
  return (struct Item *)(null - offset);
}

#ifdef __cplusplus
struct First {
  long first;
};
struct Derived : First, Item {};
OPAQUE static int hasBase(Derived *derived) {
  return static_cast<Item *>(derived) != nullptr;
}
OPAQUE static int hasMember(Item *item, void *Item::*member) {
  return &(item->* member) != nullptr;
}
#endif

int main(void) {
  CHECK(!hasLink(before(offsetof(struct Item, link))));
  CHECK(!hasElement(before(offsetof(struct Item, array[1]))));
  CHECK(!hasPart(before(offsetof(struct Item, number) + sizeof(float))));
  CHECK(!follows(before(1)));
  CHECK(!hasLink((struct Item *)-offsetof(struct Item, link)));
#ifdef __cplusplus
  CHECK(!hasBase((Derived *)(void *)before(sizeof(Derived) - sizeof(Item))));
  CHECK(!hasMember(before(offsetof(Item, link)), &Item::link));
#endif
}
