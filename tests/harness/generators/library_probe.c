#include "library_probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { arenaSize = 1 << 22, maxBlocks = 1 << 14, keyCount = 1 << 13, guardSize = 64, dirt = 0xCD };

static _Alignas(guardSize) unsigned char arena[arenaSize];
static ProbeSize used;
static struct {
  unsigned char *start;
  ProbeSize size;
} blocks[maxBlocks];
static int blockCount;
static int counters[keyCount];

void probe_check(bool holds, const char *file, int line) {
  if (holds)
    return;
  printf("%s:%d: a check failed\n", file, line);
  fflush(stdout);
  _Exit(1);
}

void *probe_allocate(ProbeSize size, ProbeSize alignment) {
  unsigned char *start = arena + used + alignment;
  used += (alignment + size + 2 * guardSize) / guardSize * guardSize;
  CHECK(used <= arenaSize && blockCount < maxBlocks);
  blocks[blockCount].start = start;
  blocks[blockCount++].size = size;
  return memset(start, dirt, size + guardSize);
}

bool probe_has_allocated(const void *block, ProbeSize size) {
  for (int i = 0; i < blockCount; ++i)
    if (blocks[i].start == block)
      return blocks[i].size == size;
  return false;
}

bool probe_is_aligned(const void *address, ProbeSize alignment) {
  return (ProbeSize)address % alignment == 0;
}

void probe_wipe(void *address, ProbeSize size) {
  memset(address, 0, size);
}

int probe_count(int key, int amount) {
  CHECK(key >= 0 && key < keyCount);
  return counters[key] += amount;
}

void probe_finish(void) {
  for (int i = 0; i < blockCount; ++i)
    for (int offset = 0; offset < guardSize; ++offset)
      CHECK(blocks[i].start[blocks[i].size + offset] == dirt);
  puts("passed");
  fflush(stdout);
  _Exit(0);
}
