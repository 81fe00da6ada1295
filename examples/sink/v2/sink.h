// The same interface with one more overload. MSVC groups overloads, so their slots move.
#pragma once

struct Sink {
  virtual void put(int value);
  virtual void stop();
  virtual void put(double value);
};
