// The library behind stream.h.
#include "stream.h"

Device::~Device() = default;

int Reader::read(char *, int) {
  return 0;
}

void Writer::write(const char *) {}

Stream::Stream(const char *) : mode(1), locks(77) {
  handle = 3;
  column = 0;
}

void Stream::write(const char *text) {
  while (*text++)
    ++column;
}

void Stream::close() {
  handle = -1;
}

Position Stream::seek(Position to, float) {
  return to;
}

Stream *open_stream(const char *path, ...) {
  return new Stream(path);
}
