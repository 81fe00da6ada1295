// With _HAS_EXCEPTIONS=0, the runtime's headers leave the exception classes to the C++ library.
// RUN: %cxx-win -fsyntax-only -D_HAS_EXCEPTIONS=0 %s
// RUN: %cxx-win -fsyntax-only -D_HAS_EXCEPTIONS=0 -DWITH_LIBCXX %s
#include <vcruntime_typeinfo.h>

#ifdef WITH_LIBCXX
#include <stdexcept>
#include <typeinfo>
#else
namespace std {
class exception {};
class bad_alloc {};
class bad_cast : exception {};
} // namespace std
#endif

static_assert(__is_base_of(std::exception, std::bad_cast) && __is_polymorphic(std::type_info));
