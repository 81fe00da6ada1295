// A Windows program gets a PDB with its functions, variables, types and lines.
// RUN: %cxx-win -g %s -o %t.exe
// RUN: %run %t.exe
// RUN: llvm-pdbutil dump --symbols %t.pdb | FileCheck %s --check-prefix=SYMBOLS
// RUN: llvm-pdbutil dump --types %t.pdb | FileCheck %s --check-prefix=TYPES
// RUN: llvm-pdbutil dump -l %t.pdb | FileCheck %s --check-prefix=LINES

namespace geometry {
struct Base {
  virtual int size() { return 1; }
};
template <typename Length> struct Box : virtual Base {
  int size() override {
    int doubled = width * 2;
    return doubled;
  }
  Length width = 21;
  unsigned flags : 3;
};
} // namespace geometry

int main() {
  geometry::Box<short> box;
  return box.size() != 42;
}

// SYMBOLS: S_GPROC32 {{.*}} `main`
// SYMBOLS: S_LOCAL {{.*}} `box`
// SYMBOLS: S_GPROC32 {{.*}} `geometry::Box<short>::size`
// SYMBOLS: S_LOCAL {{.*}} `this`
// SYMBOLS: S_LOCAL {{.*}} `doubled`
// SYMBOLS-NEXT: type=0x0074 (int)

// TYPES-DAG: LF_STRUCTURE {{.*}} `geometry::Box<short>`
// TYPES-DAG: LF_VBCLASS
// TYPES-DAG: LF_MEMBER [name = `width`, Type = 0x0011 (short), offset = 8
// TYPES-DAG: bit offset = 0, # bits = 3
// TYPES-DAG: LF_VTSHAPE

// LINES: pdb.cpp (MD5:
// LINES: 22 {{[0-9A-F]+}} {{.*}} 23 {{[0-9A-F]+}} {{.*}} 24
