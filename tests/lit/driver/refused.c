// What Tenon does not implement is refused by name, never ignored.
// DEFINE: %{refused} = refused() { { %cc -c "$@" %s -o %t.o 2>&1 && echo accepted; true; } | grep "error: unsupported.*$name"; }
// RUN: %{refused}
// RUN: for name in -fsanitize=address -fsanitize=thread --coverage -fprofile-generate \
// RUN:   -fprofile-instr-generate -fsanitize-coverage=trace-pc -fxray-instrument -fopenmp \
// RUN:   -fopenacc -fmodules -fenable-matrix -fclang-abi-compat=9 -fsjlj-exceptions \
// RUN:   -gmodules \
// RUN:   -fplugin=x.so -fpass-plugin=x.so --analyze; \
// RUN:   do flag=$name; name=${flag%%%%=*}; refused $flag || exit; done
// RUN: for name in cl c++-module; do refused -x $name || exit; done
// RUN: for name in armv7 riscv64; do refused --target=$name-linux-gnu || exit; done
// RUN: name=-fasync-exceptions refused -Xclang -fasync-exceptions
// RUN: name=gnux32 refused -mx32
// RUN: name=windows-gnu refused --target=x86_64-w64-mingw32
// RUN: name=macos refused --target=x86_64-apple-macos
// RUN: name='no other compiler' refused -x f95

// RUN: name=musl refused --target=x86_64-linux-musl
// RUN: name=musl refused --target=aarch64-unknown-linux-musl
// RUN: name=android refused --target=aarch64-linux-android
// RUN: name=windows-mvsc refused --target=x86_64-pc-windows-mvsc
// RUN: name=-fopenmp refused -fopenmp=libgomp
// RUN: name=specs refused -specs=musl-gcc.specs

// The front end's own command line gets the same check.
// RUN: not %tenon -cc1 -fopenmp %s 2>&1 | FileCheck %s
// CHECK: tenon: error: unsupported option '-fopenmp': Tenon does not implement it

// A flag that a later one cancels is no obstacle.
// RUN: %cc -c %s -o %t.o -fopenmp -fno-openmp -fsanitize=address -fno-sanitize=all

int main(void) {}
