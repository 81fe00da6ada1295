// With _HAS_EXCEPTIONS=0, the runtime's headers leave the exception classes to Microsoft's STL.
// RUN: %cxx-win -fsyntax-only -D_HAS_EXCEPTIONS=0 -D_MSVC_STL_VERSION=145 %s
#include <vcruntime_typeinfo.h>

namespace std {
class exception {};
class bad_alloc {};
class bad_cast {};
} // namespace std

static_assert(__is_polymorphic(std::type_info));
