// A member pointer that is only referred to, into a class that has no inheritance model yet.
// RUN: %check-microsoft %s
#include "check.h"

struct Incomplete;
template <typename> struct Instantiable {};
typedef int Incomplete::*Data;
typedef void (Instantiable<int>::*Method)();

alignas(8) static char room[32];
static void *volatile place = room;
Data &data = *static_cast<Data *>(place);
Method &method = *static_cast<Method *>(place);
Data &dataAgain = data;
Method &methodAgain = method;

int main() {
  CHECK(static_cast<void *>(&dataAgain) == room && static_cast<void *>(&methodAgain) == room);
}
