// The intrinsics of <intrin.h> for the instructions of kernels and hypervisors.
#pragma once

_CRT_BEGIN_C_HEADER
#define __INTRINSIC_PLAIN(name, instruction)                                                       \
  __INTRINSIC void name(void) {                                                                    \
    __asm__ volatile(instruction ::: "memory");                                                    \
  }
__INTRINSIC_PLAIN(__cdecl _disable, "cli")
__INTRINSIC_PLAIN(__cdecl _enable, "sti")
__INTRINSIC_PLAIN(_clac, "clac")
__INTRINSIC_PLAIN(_stac, "stac")
__INTRINSIC_PLAIN(_rsm, "rsm")
__INTRINSIC_PLAIN(__wbinvd, "wbinvd")
__INTRINSIC_PLAIN(__svm_clgi, "clgi")
__INTRINSIC_PLAIN(__svm_stgi, "stgi")
__INTRINSIC_PLAIN(__vmx_off, "vmxoff")

#define __INTRINSIC_ON_MEMORY(name, instruction, T)                                                \
  __INTRINSIC void name(T *_Place) {                                                               \
    __asm__ volatile(instruction " {(%0)|[%0]}" : : "r"(_Place) : "memory");                       \
  }
__INTRINSIC_ON_MEMORY(__invlpg, "invlpg", void)
__INTRINSIC_ON_MEMORY(__lidt, "lidt", void)
__INTRINSIC_ON_MEMORY(__sidt, "sidt", void)
__INTRINSIC_ON_MEMORY(_lgdt, "lgdt", void)
__INTRINSIC_ON_MEMORY(_sgdt, "sgdt", void)
__INTRINSIC_ON_MEMORY(__vmx_vmptrst, "vmptrst", unsigned long long)

#define __INTRINSIC_ON_ACCUMULATOR(name, T)                                                        \
  __INTRINSIC void __svm_##name(T _Value) {                                                        \
    __asm__ volatile(#name : : "a"(_Value) : "memory");                                            \
  }
__INTRINSIC_ON_ACCUMULATOR(skinit, int)
__INTRINSIC_ON_ACCUMULATOR(vmload, size_t)
__INTRINSIC_ON_ACCUMULATOR(vmrun, size_t)
__INTRINSIC_ON_ACCUMULATOR(vmsave, size_t)
__INTRINSIC void __svm_invlpga(void *_Page, int _Space) {
  __asm__ volatile("invlpga" : : "a"(_Page), "c"(_Space) : "memory");
}

#define __INTRINSIC_PORT_STRINGS(unit, suffix, T)                                                  \
  __INTRINSIC void __in##unit##string(unsigned short _Port, T *_Data, unsigned long _Count) {      \
    size_t _Left = _Count;                                                                         \
    __asm__ volatile("rep ins" suffix : "+D"(_Data), "+c"(_Left) : "d"(_Port) : "memory");         \
  }                                                                                                \
  __INTRINSIC void __out##unit##string(unsigned short _Port, T *_Data, unsigned long _Count) {     \
    size_t _Left = _Count;                                                                         \
    __asm__ volatile("rep outs" suffix : "+S"(_Data), "+c"(_Left) : "d"(_Port) : "memory");        \
  }
__INTRINSIC_PORT_STRINGS(byte, "b", unsigned char)
__INTRINSIC_PORT_STRINGS(word, "w", unsigned short)
__INTRINSIC_PORT_STRINGS(dword, "{l|d}", unsigned long)

__INTRINSIC unsigned long long __readpmc(unsigned long _Counter) {
  return __builtin_ia32_rdpmc((int)_Counter);
}
__INTRINSIC void __writemsr(unsigned long _Register, unsigned long long _Value) {
  __asm__ volatile("wrmsr"
                   :
                   : "c"(_Register), "a"((unsigned)_Value), "d"((unsigned)(_Value >> 32))
                   : "memory");
}
__INTRINSIC unsigned long __segmentlimit(unsigned long _Selector) {
  unsigned long _Limit;
  __asm__ volatile("lsl {%1, %0|%0, %1}" : "=r"(_Limit) : "r"(_Selector) : "cc");
  return _Limit;
}

// Control and debug registers
#define __INTRINSIC_READ(name)                                                                     \
  __extension__({                                                                                  \
    uintptr_t _Contents;                                                                           \
    __asm__ volatile("mov {%%" name ", %0|%0, " name "}" : "=r"(_Contents));                       \
    _Contents;                                                                                     \
  })
#define __INTRINSIC_WRITE(name)                                                                    \
  __asm__ volatile("mov {%0, %%" name "|" name ", %0}" : : "r"((uintptr_t)_Value) : "memory")
#define __INTRINSIC_EACH_DEBUG_REGISTER(use)                                                       \
  switch (_Number) {                                                                               \
  case 0:                                                                                          \
    use("dr0");                                                                                    \
    break;                                                                                         \
  case 1:                                                                                          \
    use("dr1");                                                                                    \
    break;                                                                                         \
  case 2:                                                                                          \
    use("dr2");                                                                                    \
    break;                                                                                         \
  case 3:                                                                                          \
    use("dr3");                                                                                    \
    break;                                                                                         \
  case 6:                                                                                          \
    use("dr6");                                                                                    \
    break;                                                                                         \
  case 7:                                                                                          \
    use("dr7");                                                                                    \
    break;                                                                                         \
  default:                                                                                         \
    __ud2();                                                                                       \
  }

// The compiler's header declares some of these too narrow for 64-bit code.
#define __readcr0 __intrinsic_read_cr0
#define __readcr2 __intrinsic_read_cr2
#define __readdr __intrinsic_read_dr
#define __writecr0 __intrinsic_write_cr0
#define __writedr __intrinsic_write_dr
__INTRINSIC uintptr_t __readcr0(void) {
  return __INTRINSIC_READ("cr0");
}
__INTRINSIC uintptr_t __readcr2(void) {
  return __INTRINSIC_READ("cr2");
}
__INTRINSIC __typeof__(__readcr3()) __readcr4(void) {
  return __INTRINSIC_READ("cr4");
}
__INTRINSIC unsigned long long __readcr8(void) {
  return __INTRINSIC_READ("cr8");
}
__INTRINSIC void __writecr0(uintptr_t _Value) {
  __INTRINSIC_WRITE("cr0");
}
__INTRINSIC void __writecr4(uintptr_t _Value) {
  __INTRINSIC_WRITE("cr4");
}
__INTRINSIC void __writecr8(unsigned long long _Value) {
  __INTRINSIC_WRITE("cr8");
}
__INTRINSIC uintptr_t __readdr(unsigned _Number) {
  uintptr_t _Value = 0;
  __INTRINSIC_EACH_DEBUG_REGISTER(_Value = __INTRINSIC_READ)
  return _Value;
}
__INTRINSIC void __writedr(unsigned _Number,
                           uintptr_t _Value){__INTRINSIC_EACH_DEBUG_REGISTER(__INTRINSIC_WRITE)}

#ifdef _WIN64
// The result is 0 for success, 1 for a failure that left an error number, and 2 for one that did
// not.
#define __INTRINSIC_VMX(instruction, outputs, ...)                                                 \
  unsigned char _Numbered, _Unnumbered;                                                            \
  __asm__ volatile(instruction                                                                     \
                   : "=@ccz"(_Numbered), "=@ccc"(_Unnumbered)_CRT_UNPARENTHESIZE(outputs)          \
                   : __VA_ARGS__                                                                   \
                   : "memory");                                                                    \
  return (unsigned char)(_Numbered + 2 * _Unnumbered)
__INTRINSIC unsigned char __vmx_on(unsigned long long *_Region) {
  __INTRINSIC_VMX("vmxon %2", (), "m"(*_Region));
}
__INTRINSIC unsigned char __vmx_vmclear(unsigned long long *_Region) {
  __INTRINSIC_VMX("vmclear %2", (), "m"(*_Region));
}
__INTRINSIC unsigned char __vmx_vmptrld(unsigned long long *_Region) {
  __INTRINSIC_VMX("vmptrld %2", (), "m"(*_Region));
}
__INTRINSIC unsigned char __vmx_vmlaunch(void) {
  __INTRINSIC_VMX("vmlaunch", (), );
}
__INTRINSIC unsigned char __vmx_vmresume(void) {
  __INTRINSIC_VMX("vmresume", (), );
}
__INTRINSIC unsigned char __vmx_vmread(size_t _Field, size_t *_Value) {
  __INTRINSIC_VMX("vmread {%3, %2|%2, %3}", (, "+m"(*_Value)), "r"(_Field));
}
__INTRINSIC unsigned char __vmx_vmwrite(size_t _Field, size_t _Value) {
  __INTRINSIC_VMX("vmwrite {%3, %2|%2, %3}", (), "r"(_Field), "r"(_Value));
}
#endif
_CRT_END_C_HEADER
