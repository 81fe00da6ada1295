// std::stacktrace. Names and lines come from the PDB files, through dbghelp.dll.
#include "support.h"

#include <dbghelp.h>
#include <stdio.h>
#include <string.h>

#pragma comment(lib, "dbghelp.lib")

using Writer = size_t(__stdcall *)(char *data, size_t size, void *context);
/// Resizes the caller's string, keeping its text, and has the writer fill it. It may throw.
using Resizer = size_t(__stdcall *)(size_t size, void *string, void *context, Writer);

namespace {

/// Appends to a std::string, whose type is not known here.
class Output {
public:
  Output(void *string, Resizer resize) : string_(string), resize_(resize) {}

  void append(const char *text) {
    pending_ = text;
    size_ = resize_(size_ + strlen(text), string_, this, writePending);
  }

  void appendNumber(const char *format, uint64_t number) {
    char text[32];
    snprintf(text, sizeof text, format, number);
    append(text);
  }

private:
  static size_t __stdcall writePending(char *data, size_t size, void *context) {
    const Output &output = *static_cast<Output *>(context);
    memcpy(data + output.size_, output.pending_, size - output.size_);
    return size;
  }

  void *string_;
  Resizer resize_;
  size_t size_ = 0;
  const char *pending_ = nullptr;
};

// dbghelp is for one thread at a time.
SRWLOCK sessionLock = SRWLOCK_INIT;
/// A handle of our own, so that the program can have its own session with dbghelp.
HANDLE session;

void endSession() {
  if (session) {
    SymCleanup(session);
    CloseHandle(session);
  }
}

[[gnu::section(".CRT$XTU"), gnu::used]] void (*const terminator)() = endSession;

void startSession() {
  const HANDLE process = GetCurrentProcess();
  if (DuplicateHandle(process, process, process, &session, 0, false, DUPLICATE_SAME_ACCESS)) {
    SymSetOptions(SymGetOptions() | SYMOPT_LOAD_LINES | SYMOPT_UNDNAME | SYMOPT_DEFERRED_LOADS);
    SymInitialize(session, nullptr, /*fInvadeProcess=*/false);
  }
}

/// What is known of a return address. A text that is not known is empty.
class Place {
public:
  explicit Place(const void *address) : offset_(reinterpret_cast<uintptr_t>(address)) {
    HMODULE module;
    if (!address || !GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                            GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                        static_cast<const wchar_t *>(address), &module))
      return;
    AcquireSRWLockExclusive(&sessionLock);
    lookUp(module, offset_);
    ReleaseSRWLockExclusive(&sessionLock);
  }

  const char *file() const { return file_; }
  unsigned line() const { return line_; }

  /// As "module!function+0x1A".
  void describe(Output &output) const {
    if (offset_ == 0 && !*module_)
      return;
    output.append(module_);
    if (*function_) {
      output.append("!");
      output.append(function_);
    }
    output.appendNumber(*module_ ? "+0x%llX" : "0x%llX", offset_);
  }

  void describeWithSource(Output &output) const {
    if (*file_) {
      output.append(file_);
      output.appendNumber("(%llu): ", line_);
    }
    describe(output);
  }

private:
  void lookUp(HMODULE module, uint64_t address) {
    const uint64_t base = reinterpret_cast<uintptr_t>(module);
    wchar_t path[4 * MAX_PATH] = L"";
    GetModuleFileNameW(module, path, ARRAYSIZE(path));
    wchar_t name[_MAX_FNAME] = L"";
    _wsplitpath_s(path, nullptr, 0, nullptr, 0, name, ARRAYSIZE(name), nullptr, 0);
    WideCharToMultiByte(CP_ACP, 0, name, -1, module_, sizeof module_ - 1, nullptr, nullptr);
    offset_ = address - base;

    if (!session)
      startSession();
    if (SymGetModuleBase64(session, address) != base)
      SymLoadModuleExW(session, nullptr, path, nullptr, base, 0, nullptr, 0);
    // The call is before its return address, which may belong to the next line or function.
    const uint64_t call = address - 1;
    SYMBOL_INFO_PACKAGE symbol{};
    symbol.si.SizeOfStruct = sizeof symbol.si;
    symbol.si.MaxNameLen = MAX_SYM_NAME;
    if (uint64_t displacement; SymFromAddr(session, call, &displacement, &symbol.si)) {
      strncpy_s(function_, symbol.si.Name, _TRUNCATE);
      offset_ = displacement + 1;
    }
    IMAGEHLP_LINE64 source{};
    source.SizeOfStruct = sizeof source;
    if (DWORD displacement; SymGetLineFromAddr64(session, call, &displacement, &source)) {
      strncpy_s(file_, source.FileName, _TRUNCATE);
      line_ = source.LineNumber;
    }
  }

  char module_[2 * _MAX_FNAME] = "";
  char function_[MAX_SYM_NAME] = "";
  char file_[4 * MAX_PATH] = "";
  unsigned line_ = 0;
  /// From the function, or else from the module, or else from zero.
  uint64_t offset_;
};

} // namespace

extern "C" {

/// Its own frame is skipped too, so it must have one.
[[gnu::noinline, clang::disable_tail_calls]] USHORT __stdcall
__std_stacktrace_capture(DWORD skipped, DWORD room, void **addresses, DWORD *hash) {
  return RtlCaptureStackBackTrace(skipped == MAXDWORD ? skipped : skipped + 1, room, addresses,
                                  hash);
}

void __stdcall __std_stacktrace_description(const void *address, void *string, Resizer resize) {
  Output output(string, resize);
  Place(address).describe(output);
}

void __stdcall __std_stacktrace_source_file(const void *address, void *string, Resizer resize) {
  Output(string, resize).append(Place(address).file());
}

unsigned __stdcall __std_stacktrace_source_line(const void *address) {
  return Place(address).line();
}

void __stdcall __std_stacktrace_address_to_string(const void *address, void *string,
                                                  Resizer resize) {
  Output output(string, resize);
  Place(address).describeWithSource(output);
}

void __stdcall __std_stacktrace_to_string(const void *const *addresses, size_t count, void *string,
                                          Resizer resize) {
  Output output(string, resize);
  for (size_t index = 0; index < count; ++index) {
    output.appendNumber(index == 0 ? "%llu> " : "\n%llu> ", index);
    Place(addresses[index]).describeWithSource(output);
  }
}
}
