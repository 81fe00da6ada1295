// What a plugin and its host share.
#pragma once

struct Error {
  int code;
};
struct Plugin {
  virtual int run(int) = 0;
  virtual ~Plugin() {}
};
struct Extra {
  virtual int more() = 0;
};
struct Counts {
  int staticsDestroyed, localsDestroyed;
};
