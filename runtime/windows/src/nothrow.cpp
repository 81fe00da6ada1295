// std::nothrow, in an object of its own because a standard library may define it too.
#include <new.h>

const std::nothrow_t std::nothrow{};
