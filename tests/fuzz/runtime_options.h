// The sanitizer's options.c, with the rest of the runtime and the file system stood in for.
#pragma once

#include "property.h"
#include "state.h"

#include <setjmp.h>
#include <string.h>

static State state;
static jmp_buf refusal;
static const char *fileText;
static size_t fileSize;
static FILE *openFile;
static const char *environmentValue;

/// The runtime keeps its memory until the process ends. Here it lasts for one reading.
static void *blocks[1 << 16];
static size_t blockCount;

static void *resizeBlock(void *old, size_t size) {
  size_t index = 0;
  while (index < blockCount && blocks[index] != old)
    ++index;
  blockCount += index == blockCount;
  return blocks[index] = realloc(old, size);
}

static void endReading(void) {
  while (blockCount > 0)
    free(blocks[--blockCount]);
  if (openFile)
    fclose(openFile);
  openFile = NULL;
}

static FILE *openText(void) {
  return openFile = fmemopen((void *)fileText, fileSize, "r");
}

static int closeText(FILE *file) {
  openFile = NULL;
  return fclose(file);
}

void *allocate(size_t size) {
  return memset(resizeBlock(NULL, size + 1), 0, size + 1);
}

void fatal(const char *, ...) {
  longjmp(refusal, 1);
}

#undef STATE
#define STATE (&state)
#define fopen(path, mode) openText()
#define getenv(name) environmentValue
#define fclose closeText
#define realloc resizeBlock
#include <options.c>

/// Reads `setting`, with `text` as the content of any file. False if that is refused.
static bool tryOptions(const char *setting, const char *text, size_t size) {
  endReading();
  fileText = text;
  fileSize = size;
  environmentValue = setting;
  if (setjmp(refusal))
    return false;
  state.options = readOptions();
  return true;
}
