// How ASan and UBSan run in the build of `make sanitize`.

// Reports go to files, or a test that expects the compiler to fail would swallow them.
#define LOG "log_path='" REPORTS "/report'"

const char *__asan_default_options(void) {
  // LLVM's and Clang's libraries are not instrumented, so the allocators and containers that they
  // share with us must not poison. Tenon handles its own faults.
  return LOG ":allow_user_poisoning=0:detect_container_overflow=0:handle_segv=0:use_sigaltstack=0";
}

const char *__ubsan_default_options(void) {
  return LOG ":print_stacktrace=1";
}
