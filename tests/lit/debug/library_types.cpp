// gdb prints the library's classes, though the library that defines them has no debug information.
// RUN: %cxx -std=c++17 -g %s -o %t
// RUN: sed -n 's|^ *// GDB: ||p' %s > %t.gdb
// RUN: gdb -batch -nx -x %t.gdb %t | FileCheck %s
#include <ctime>
#include <string>
#include <vector>

void stop(const std::tm *time) {}

int main() {
  std::string text = "abc";
  std::vector<std::string> words(2, text);
  std::time_t zero = 0;
  stop(std::gmtime(&zero));
}

// GDB: break main
// GDB: run
// GDB: next
// CHECK: std::vector<std::string> words
// GDB: next
// CHECK-NEXT: std::time_t zero
// GDB: print text
// CHECK-NEXT: = "abc"
// GDB: print words
// CHECK-NEXT: = {"abc", "abc"}
// GDB: print text.size()
// CHECK-NEXT: = 3
// GDB: break stop
// GDB: continue
// GDB: print time->tm_year
// CHECK: = 70
