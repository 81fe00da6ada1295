// Deleting destructors free the complete object with the right operator, even after a throw.
// RUN: %mix %s -std=c++20
#include "Inputs/trace.h"

#include <new>

extern void *freed;
extern size_t freedSize;

struct Base {
  virtual ~Base() noexcept(false);
};
struct Padding {
  virtual void pad() {}
  long long padding[3];
};
struct Pooled : Padding, virtual Base {
  ~Pooled() noexcept(false);
  static void operator delete(void *storage, size_t size);
  bool fails = false;
};
struct Element : Base {
  ~Element();
  static void operator delete[](void *storage);
};
struct SelfDestroying : Base {
  ~SelfDestroying();
  static void operator delete(SelfDestroying *object, std::destroying_delete_t);
};

Pooled *makePooled();
Element *makeElements(int count);
Base *makeSelfDestroying();

#if HALF == 1
void *freed;
size_t freedSize;

Base::~Base() noexcept(false) {
  note('b');
}
Pooled::~Pooled() noexcept(false) {
  note('p');
  if (fails)
    throw 'P';
}
void Pooled::operator delete(void *storage, size_t size) {
  note('F');
  freed = storage;
  freedSize = size;
  ::operator delete(storage);
}
Element::~Element() {
  note('e');
}
void Element::operator delete[](void *storage) {
  note('A');
  ::operator delete[](storage);
}
SelfDestroying::~SelfDestroying() {
  note('s');
}
void SelfDestroying::operator delete(SelfDestroying *object, std::destroying_delete_t) {
  note('D');
  object->~SelfDestroying();
  ::operator delete(object);
}

Pooled *makePooled() {
  return new Pooled;
}
Element *makeElements(int count) {
  return new Element[count];
}
Base *makeSelfDestroying() {
  return new SelfDestroying;
}
#else
int main() {
  Pooled *pooled = makePooled();
  void *start = pooled;
  delete static_cast<Base *>(pooled);
  CHECK(saw("pbF") && freed == start && freedSize == sizeof(Pooled));

  ::delete static_cast<Base *>(makePooled());
  CHECK(saw("pb"));

  pooled = makePooled();
  pooled->fails = true;
  CHECK(throws([&] { delete static_cast<Base *>(pooled); }) && saw("pbF"));

  pooled = makePooled();
  static_cast<Base *>(pooled)->~Base();
  CHECK(saw("pb"));
  ::operator delete(pooled);

  delete[] makeElements(3);
  CHECK(saw("ebebebA"));
  delete[] makeElements(0);
  CHECK(saw("A"));
  ::delete[] makeElements(2);
  CHECK(saw("ebeb"));

  delete makeSelfDestroying();
  CHECK(saw("Dsb"));
}
#endif
