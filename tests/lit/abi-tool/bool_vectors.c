// Where LLVM spreads the elements of a vector of bool, no plan is shown, and not a wrong one.
// RUN: %tenon abi show %s --json --target=i686-pc-windows-msvc | grep '"call": *null'
// RUN: %tenon abi show %s --json --target=aarch64-linux-gnu | grep '"call": *null'
// RUN: %tenon abi show %s --json --target=x86_64-linux-gnu | grep '"location": *"xmm0"'
typedef _Bool Mask __attribute__((ext_vector_type(64)));
void select(Mask mask);
