// __builtin_dynamic_object_size reads the counter of a flexible array or a pointer.
// RUN: %check %s
#include "check.h"

#define ROOM(pointer) __builtin_dynamic_object_size(pointer, 1)

struct Packet {
  int count;
  unsigned char bytes;
  short *words __attribute__((counted_by(count)));
  void *raw __attribute__((sized_by(bytes)));
  int items[] __attribute__((counted_by(count)));
};

struct List {
  int count;
  short items[] __attribute__((counted_by(count)));
} list = {4, {1, 2, 3, 4}};

int main(void) {
  list.count = 2;
  CHECK(ROOM(list.items) == 4 && ROOM(&list.items[1]) == 2);

  struct Packet *volatile made = calloc(1, sizeof *made + 100);
  struct Packet *packet = made;
  packet->count = 5;
  packet->bytes = 200;
  CHECK(ROOM(packet->items) == 20 && ROOM(packet->words) == 10 && ROOM(packet->raw) == 200);
  for (int index = -1; index < 8; ++index) {
    const size_t left = index < 0 || index > 5 ? 0 : 5 - index;
    CHECK(ROOM(&packet->items[index]) == 4 * left && ROOM(&packet->words[index]) == 2 * left);
  }
  packet->count = -1;
  CHECK(ROOM(packet->items) == 0);
}
