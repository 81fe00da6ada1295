// An interface, as first released.
#pragma once

struct Sink {
  virtual void put(int value);
  virtual void stop();
};
