// How much is described, and under which paths.
// RUN: %cxx -g -S -emit-llvm -ffile-prefix-map=%S=/source %s -o - | grep '^!' \
// RUN:   | FileCheck %s --check-prefix=LIMITED --implicit-check-not=%S
// RUN: %cxx -g -fstandalone-debug -S -emit-llvm %s -o - | FileCheck %s --check-prefix=FULL
// RUN: %cxx -gline-tables-only -S -emit-llvm %s -o - | FileCheck %s --check-prefix=LINES \
// RUN:   --implicit-check-not=DICompositeType --implicit-check-not=DILocalVariable

struct KeyElsewhere {
  virtual void key();
  int first;
};
struct MadeElsewhere {
  MadeElsewhere();
  int second;
};
struct Plain {
  int third;
};

int sum(KeyElsewhere &key, MadeElsewhere &made, Plain &plain) {
  return key.first + made.second + plain.third;
}

// LIMITED-DAG: DIFile(filename: "/source/levels.cpp"
// LIMITED-DAG: name: "KeyElsewhere", {{.*}}DIFlagFwdDecl
// LIMITED-DAG: name: "MadeElsewhere", {{.*}}DIFlagFwdDecl
// LIMITED-DAG: name: "third"
// FULL-DAG: name: "first"
// FULL-DAG: name: "second"
// LINES: DISubprogram(name: "sum"
// LINES: DILocation(line: 21,
