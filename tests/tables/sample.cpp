// A little of everything that an option of code generation may change.
struct Shape {
  virtual ~Shape();
  virtual int sides() const { return 0; }
  int unused();
  int count;
  char tag;
  double area;
};
enum Small { Off, On };
int external(void *);
extern int outside;
int zero;
static const int unusedConstant = 7;
static int unusedVariable;
static void unusedFunction() {}
thread_local int perThread = external(nullptr);
extern thread_local int otherThread;
volatile int device;
Shape global;

Shape::~Shape() {}
inline int twice(int value) {
  return value * 2;
}
const char *text() {
  return "text";
}
int choose(int key, Small *small, float *real) {
  char buffer[8192];
  static int once = external(buffer);
  switch (key) {
  case 0:
    return external(buffer) + once;
  case 1:
    return twice(outside) + *small;
  case 2:
    return device = perThread + otherThread;
  case 3:
    return *real / 3 + real[1] * real[2];
  case 4:
    return (new Shape)->sides();
  }
  try {
    return external(&key);
  } catch (...) {
    return -1;
  }
}
void scale(int *__restrict to, const int *from, int count) {
  for (int index = 0; index < count; ++index)
    to[index] += from[index] * 3;
}
int tail(void *pointer) {
  return external(pointer);
}
