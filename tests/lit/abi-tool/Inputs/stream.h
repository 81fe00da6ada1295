// A diamond of streams.
#pragma once

struct Position {
  double seconds;
  long long bytes;
};

struct Device {
  virtual ~Device();
  virtual void close() = 0;
  int handle;
};

struct Reader : virtual Device {
  virtual int read(char *to, int size);
  bool atEnd;
};

struct Writer : virtual Device {
  virtual void write(const char *text);
  short column;
};

struct Stream : Reader, Writer {
  Stream(const char *path);
  void write(const char *text) override;
  void close() override;
  Position seek(Position to, float rate);
  unsigned mode : 12;
  unsigned locks : 20;
};

extern "C" Stream *open_stream(const char *path, ...);
