// The tags for a kernel's BTF reach DWARF, and what only BPF relocates is plain code here.
// RUN: %check %s
// RUN: for level in -O0 -O2; do %cc -g $level -c %s -o %t.o && llvm-dwarfdump %t.o > %t.txt && \
// RUN:   grep -A2 DW_TAG_LLVM_annotation %t.txt | grep -o '("[a-z_ ]*")' | paste - - | sort -u > %t.ours && count 9 < %t.ours && \
// RUN:   %clang -g $level -DPLAIN -c %s -o %t.o && llvm-dwarfdump %t.o | \
// RUN:   grep -A2 DW_TAG_LLVM_annotation | grep -o '("[a-z_ ]*")' | paste - - | sort -u | diff - %t.ours || exit; done
// RUN: FileCheck %s < %t.txt
#include "check.h"

#define TAG(text) __attribute__((btf_decl_tag(text)))
#define __user __attribute__((btf_type_tag("user")))
#define __rcu __attribute__((btf_type_tag("rcu")))
#ifdef PLAIN
#define __builtin_preserve_access_index
#endif

struct TAG("record") Node {
  int value TAG("member");
  int bits : 2 TAG("bits");
};
typedef struct Node Alias TAG("alias");

// CHECK: DW_TAG_pointer_type
// CHECK-NOT: DW_TAG_pointer_type
// CHECK: ("user")
// CHECK-NOT: DW_TAG_pointer_type
// CHECK: ("rcu")
const Alias __user __rcu *head TAG("global");

TAG("function") int valueOf(const Alias *node TAG("parameter")) {
  const struct Node copy = __builtin_preserve_access_index(*node);
  return *__builtin_preserve_access_index(&node->value) +
         __builtin_preserve_access_index(copy.bits);
}

int main(void) {
  const struct Node node = {4, 1};
  CHECK(valueOf(&node) == 5);
}
