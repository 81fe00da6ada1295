// The facts about a platform that its ABI depends on.
//
// A target is an architecture, a system and a C++ ABI, and none of the three implies another: MinGW
// is Windows with Itanium's C++ ABI. So code asks for the one that its rule depends on. Where each
// architecture or system needs an answer of its own, it switches without a default, so that the
// compiler lists what a new one has to fill in.
#pragma once

#include <cstdint>

namespace tenon::abi {

enum class Architecture : uint8_t { X86_64, X86, AArch64 };
enum class System : uint8_t { Linux, Windows };
enum class CxxAbi : uint8_t { Itanium, Microsoft };

/// Whose answer to give where Clang 22 and the platform's compiler disagree.
enum class Dialect : uint8_t {
  /// GCC's or MSVC's, where that is measured or documented, and otherwise Clang's.
  Platform,
  Clang,
  /// As Platform, and MSVC's where that is only reported.
  Msvc,
};

enum class FloatFormat : uint8_t { Half, BFloat, Single, Double, X87, Quad };

/// Sizes and alignments are in bytes.
struct Target {
  static Target x86_64Linux();
  static Target x86_64Windows();
  /// The Itanium C++ ABI over Win64 calls. Its records want `LayoutOptions::isMsStruct`.
  static Target x86_64MinGw();
  static Target x86Windows();
  static Target x86Linux();
  static Target aarch64Linux();

  /// Asks for the C++ ABI, and not for the system.
  bool isMicrosoft() const { return cxxAbi == CxxAbi::Microsoft; }
  bool isMinGw() const { return system == System::Windows && !isMicrosoft(); }
  /// 32-bit x86 alone.
  bool isX86() const { return architecture == Architecture::X86; }
  bool isX86Linux() const { return isX86() && system == System::Linux; }
  bool isAArch64() const { return architecture == Architecture::AArch64; }
  /// Whether the C library is one of Microsoft's, whatever the C++ ABI.
  bool hasMicrosoftCLibrary() const;
  bool followsClang() const { return dialect == Dialect::Clang; }
  bool followsGcc() const { return !isMicrosoft() && !followsClang(); }
  /// For an integer or an IEEE float of `size` bytes.
  uint64_t alignmentOfScalar(uint64_t size) const { return size == 8 ? doubleAlignment : size; }

  Architecture architecture = Architecture::X86_64;
  System system = System::Linux;
  /// Selects the rules of record layout too, in C as well.
  CxxAbi cxxAbi = CxxAbi::Itanium;
  Dialect dialect = Dialect::Platform;

  uint32_t pointerSize = 8;
  uint32_t longSize = 8;
  /// Of `double` and `long long` as members, which is also what `_Alignof` says of them.
  uint32_t doubleAlignment = 8;
  FloatFormat longDouble = FloatFormat::X87;
  uint32_t x87Size = 16;
  uint32_t x87Alignment = 16;
  /// No `_BitInt` or oversized bit-field is aligned more strictly than this.
  uint32_t maxBitIntAlignment = 8;
  /// Zero if a vector is always aligned to its size.
  uint32_t maxVectorAlignment = 0;

  /// An unnamed bit-field aligns its record as a named one does (AArch64).
  bool unnamedBitFieldsAlign = false;

  /// The widest vector register that calls may use: 16 for SSE, 32 for AVX and 64 for AVX-512.
  /// On 32-bit Linux it is zero without SSE.
  uint32_t vectorRegisterSize = 16;
  /// On 32-bit Linux, GCC treats a short vector of integers as one integer without these.
  bool hasMmx = true;
  bool hasSse2 = true;
  /// 32-bit x86: the `regparm` of a function without that attribute (`-mregparm`).
  uint8_t defaultRegisterCount = 0;
  /// 32-bit x86: a small record may be returned in registers (`-freg-struct-return`).
  bool returnsRecordsInRegisters = true;
  /// `__regcall` is that of version 4, and not of version 3.
  bool hasRegCall4 = false;
  /// The limit on members' alignment where a record sets none (`-fpack-struct`, `/Zp`), or zero.
  uint32_t defaultPacking = 0;
};

} // namespace tenon::abi
