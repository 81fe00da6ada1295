// The imports of msvcprt.lib under its debug name, with its locks, waits and list of facets.
// RUN: %check-microsoft -O0 -nostdinc++ -lmsvcprtd %s
// RUN: %run %t.windows-O0.tenon.exe | FileCheck %s
// CHECK: static object destroyed
// CHECK-NEXT: facet deleted
// CHECK-NOT: facet
#include "check.h"

#include <string.h>
#include <vcruntime_exception.h>
#include <windows.h>

namespace std {
class _Facet_base {
public:
  virtual ~_Facet_base() { puts("facet deleted"); }
  virtual void _Incref() { ++references; }
  virtual _Facet_base *_Decref() { return --references ? nullptr : this; }
  int references = 1;
};
void _Facet_Register(_Facet_base *);
[[noreturn]] void _Xlength_error(const char *);
} // namespace std

extern "C" {
void _Smtx_lock_shared(void **), _Smtx_unlock_shared(void **);
int _Smtx_try_lock_shared(void **), _Smtx_try_lock_exclusive(void **);
void _Mtx_init_in_situ(void *, int), _Cnd_init_in_situ(void *);
int _Mtx_lock(void *), _Mtx_unlock(void *), _Mtx_current_owns(void *), _Cnd_signal(void *);
int __stdcall _Cnd_timedwait_for_unchecked(void *, void *, unsigned);
int __stdcall __std_init_once_begin_initialize_clr(void **, DWORD, int *, void **);
__declspec(dllimport) int __stdcall __std_init_once_complete(void **, DWORD, void *);
void *_Unaligned_new_delete_resource();
}

struct Static {
  ~Static() { puts("static object destroyed"); }
} object;

long long mutex[10], condition[10];

DWORD WINAPI wake(void *) {
  _Mtx_lock(mutex);
  _Cnd_signal(condition);
  return _Mtx_unlock(mutex);
}

int main() {
  std::_Facet_Register(new std::_Facet_base);
  auto *stillUsed = new std::_Facet_base;
  stillUsed->_Incref();
  std::_Facet_Register(stillUsed);

  void *shared = nullptr;
  _Smtx_lock_shared(&shared);
  CHECK(!_Smtx_try_lock_exclusive(&shared) && _Smtx_try_lock_shared(&shared));
  _Smtx_unlock_shared(&shared);
  _Smtx_unlock_shared(&shared);
  CHECK(_Smtx_try_lock_exclusive(&shared));

  enum { Woken = 0, TimedOut = 2, Plain = 2 };
  _Mtx_init_in_situ(mutex, Plain);
  _Cnd_init_in_situ(condition);
  _Mtx_lock(mutex);
  const DWORD start = GetTickCount();
  CHECK(_Cnd_timedwait_for_unchecked(condition, mutex, 60) == TimedOut);
  CHECK(GetTickCount() - start >= 30 && _Mtx_current_owns(mutex));
  const HANDLE waker = CreateThread(nullptr, 0, wake, nullptr, 0, nullptr);
  CHECK(_Cnd_timedwait_for_unchecked(condition, mutex, 60'000) == Woken);
  WaitForSingleObject(waker, INFINITE);

  void *once = nullptr;
  int isPending;
  CHECK(__std_init_once_begin_initialize_clr(&once, 0, &isPending, nullptr) && isPending);
  CHECK(__std_init_once_complete(&once, 0, nullptr));
  CHECK(__std_init_once_begin_initialize_clr(&once, 0, &isPending, nullptr) && !isPending);

  CHECK(_Unaligned_new_delete_resource());
  try {
    std::_Xlength_error("too long");
  } catch (const std::exception &error) {
    return strcmp(error.what(), "too long");
  }
}
