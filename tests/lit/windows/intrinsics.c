// The functions of <intrin.h> that the sysroot supplies.
// RUN: %check-microsoft -Werror %s
// RUN: %check-microsoft -O1 -Werror -masm=intel -xc++ %s
#include "check.h"

#include <intrin.h>
#include <windows.h>

// A program cannot run these, but each must assemble.
uintptr_t privileged(void *place, unsigned number) {
  _disable(), _enable(), _clac(), _stac(), _rsm(), __wbinvd(), __invlpg(place), __lidt(place),
      __sidt(place), _lgdt(place), _sgdt(place);
  __svm_clgi(), __svm_stgi(), __svm_skinit(0), __svm_invlpga(place, 0), __svm_vmload(0),
      __svm_vmrun(0), __svm_vmsave(0);
  __inbytestring(0, (unsigned char *)place, 1), __inwordstring(0, (unsigned short *)place, 1),
      __indwordstring(0, (unsigned long *)place, 1);
  __outbytestring(0, (unsigned char *)place, 1), __outwordstring(0, (unsigned short *)place, 1),
      __outdwordstring(0, (unsigned long *)place, 1);
  __writecr0(__readcr0()), __writecr4(__readcr4()), __writedr(number, __readdr(number)),
      __writemsr(0, __readpmc(0));
  __vmx_off(), __vmx_vmptrst((unsigned long long *)place);
#ifdef _WIN64
  unsigned long long *region = (unsigned long long *)place;
  __writecr8(__readcr8());
  number += __vmx_on(region) + __vmx_vmclear(region) + __vmx_vmptrld(region) + __vmx_vmlaunch() +
            __vmx_vmresume() + __vmx_vmread(0, region) + __vmx_vmwrite(0, 0);
#endif
  return __readcr2() + __segmentlimit(number);
}

int main(void) {
  unsigned char byte;
  unsigned short word;
  CHECK(_addcarry_u8(1, 200, 55, &byte) == 1 && byte == 0 && _addcarry_u16(0, 1, 2, &word) == 0 &&
        word == 3);
  CHECK(_subborrow_u8(1, 5, 5, &byte) == 1 && byte == 255 && _subborrow_u16(0, 5, 5, &word) == 0);
  CHECK(_shlx_u32(1, 33) == 2 && _shrx_u32(8, 34) == 2 && _sarx_i32(-8, 1) == -4 &&
        _rorx_u32(1, 1) == 0x80000000);
  CHECK(__ll_lshift(1ULL << 32, 1) == 1ULL << 33 && __ll_rshift(-4, 65) == -2 &&
        __ull_rshift(4, 65) == 2);
  int signedRest;
  unsigned rest;
  CHECK(_div64(-10000000001, 10, &signedRest) == -1000000000 && signedRest == -1);
  CHECK(_udiv64(40000000003, 10, &rest) == 4000000000 && rest == 3);

  long volatile value = 6;
  long long volatile total = 0xffffffff;
  CHECK(_InterlockedAnd_HLEAcquire(&value, 3) == 6 && _InterlockedOr_np(&value, 1) == 2 &&
        value == 3);
  _Store_HLERelease(&value, 1);
  CHECK(_InterlockedAddLargeStatistic(&total, value) == 1 && total == 0x100000000);

  // The thread's last error is in its block.
#ifdef _WIN64
  long long wideRest;
  unsigned long long unsignedRest;
  CHECK(_udiv128(1, 3, 2, &unsignedRest) == (1ULL << 63) + 1 && unsignedRest == 1);
  CHECK(_div128(-1, -7, 2, &wideRest) == -3 && wideRest == -1 &&
        _mm_cvtsi128_si64x(_mm_cvtsi64x_si128(-5)) == -5);
  __writegsdword(0x68, 40), __incgsbyte(0x68), __addgsword(0x68, 2);
#else
  __writefsdword(0x34, 40), __incfsbyte(0x34), __addfsword(0x34, 2);
#endif
  CHECK(GetLastError() == 43);
}
