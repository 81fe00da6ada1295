// Virtual bases, a cross cast and an exception. The sizes and names show which C++ ABI is in use.
#include <stdio.h>
#include <typeinfo>

struct Stream {
  virtual ~Stream() { puts("  the stream is closed once"); }
  int position = 0;
};

struct Reader : virtual Stream {
  virtual int read() = 0;
};

struct Writer : virtual Stream {
  virtual void write(int value) = 0;
};

struct Full {
  int rejected;
};

class Slot final : public Reader, public Writer {
public:
  int read() override { return value_; }
  void write(int value) override {
    if (position++ > 0)
      throw Full{value};
    value_ = value;
  }

private:
  int value_ = 0;
};

int main() {
  printf("'%s' takes %zu bytes\n", typeid(Slot).name(), sizeof(Slot));
  try {
    Slot slot;
    Writer &writer = slot;
    writer.write(42);
    printf("  a cross cast reads %d\n", dynamic_cast<Reader &>(writer).read());
    writer.write(43);
  } catch (const Full &full) {
    printf("  caught: no room for %d\n", full.rejected);
  }
}
