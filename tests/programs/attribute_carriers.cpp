// One of each kind of definition, declaration and call, whose attributes flag_attributes.py
// compares.
using Size = decltype(sizeof 0);

extern "C" {
void *malloc(Size);
void free(void *);
Size strlen(const char *);
double sin(double);
int plain(int *, double);
__attribute__((const)) int constant(int);
__attribute__((nonnull, returns_nonnull)) int *promising(int *);
[[noreturn]] void stop();
int variadic(int, ...);
}

struct Large {
  long long words[8];
};
Large byValue(Large, float, const Large &);

struct Object {
  Object();
  ~Object();
  int method(int &);
};
struct First {
  virtual ~First();
  virtual int choose(float);
};
struct Second {
  virtual Second *choose(int) noexcept;
};
struct Both : First, Second {
  ~Both() override;
  Both *choose(int) noexcept override;
};
Both::~Both() {}
Both *Both::choose(int) noexcept {
  return this;
}

Object global;
inline Object shared;
thread_local Object perThread;

inline int inlined(int value) {
  return value + 1;
}

extern "C" double library(const char *text, double real) {
  free(malloc(strlen(text)));
  return sin(real);
}

extern "C" Size explicitBuiltin(const char *text) {
  return __builtin_strlen(text);
}

extern "C" int direct(int *pointer, double real, Large &large) {
  char buffer[64];
  large = byValue(large, 1, large);
  if (!pointer)
    stop();
  return plain(promising(pointer), real) + constant(inlined(1)) + variadic(1, buffer);
}

extern "C" int indirect(int (*function)(int &), int &argument) {
  return function(argument);
}

extern "C" int dispatched(First &first) {
  return first.choose(1);
}

extern "C" auto memberPointer() {
  return &First::choose;
}

extern "C" int objects(int &argument) noexcept {
  static Object once;
  Object local;
  delete new Large;
  return local.method(argument) + perThread.method(argument);
}
