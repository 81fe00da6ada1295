// The functions of msvcprt.lib under std::filesystem.
// RUN: rm -rf %t.*.files
// RUN: %check-microsoft -O0 -std=c++20 -lmsvcprt %s
#include "check.h"

#include <stdint.h>
#include <string>
#include <windows.h>

using Path = const wchar_t *;
struct Done {
  bool value;
  DWORD error;
  bool is(bool expected, DWORD code = 0) const { return value == expected && error == code; }
};
struct Size {
  DWORD value, error;
};
struct Status {
  int64_t writeTime;
  uint64_t size;
  DWORD attributes, tag, links, known;
};

extern "C" {
Done __stdcall __std_fs_create_directory(Path), __stdcall __std_fs_remove(Path);
Done __stdcall __std_fs_copy_file(Path, Path, int options);
Done __stdcall __std_fs_equivalent(Path, Path);
DWORD __stdcall __std_fs_get_stats(Path, Status *, DWORD parts, DWORD hint = ~0u);
DWORD __stdcall __std_fs_set_current_path(Path);
Size __stdcall __std_fs_get_current_path(DWORD, wchar_t *);
Size __stdcall __std_fs_get_temp_path(wchar_t *);
DWORD __stdcall __std_fs_resize_file(Path, uint64_t);
DWORD __stdcall __std_fs_set_last_write_time(int64_t, Path);
DWORD __stdcall __std_fs_change_permissions(Path, bool followsLinks, bool isReadOnly);
DWORD __stdcall __std_fs_create_hard_link(Path, Path);
DWORD __stdcall __std_fs_rename(Path, Path);
DWORD __stdcall __std_fs_space(Path, uint64_t *, uint64_t *capacity, uint64_t *);
DWORD __stdcall __std_fs_directory_iterator_open(Path, HANDLE *, WIN32_FIND_DATAW *);
DWORD __stdcall __std_fs_directory_iterator_advance(HANDLE, WIN32_FIND_DATAW *);
void __stdcall __std_fs_directory_iterator_close(HANDLE);
DWORD __stdcall __std_fs_read_name_from_reparse_data_buffer(void *, wchar_t **, USHORT *);
}

Status statusOf(Path path) {
  constexpr DWORD allParts = 0x3E;
  Status status;
  CHECK(!__std_fs_get_stats(path, &status, allParts));
  return status;
}

// Wine makes no symbolic links, so these records are made here.
void checkLinkNames() {
  struct {
    DWORD tag;
    USHORT size, reserved, names[4];
    wchar_t text[8];
  } link = {IO_REPARSE_TAG_SYMLINK, 0, 0, {0, 4, 4, 2}, L"\1\0abc"},
    junction = {IO_REPARSE_TAG_MOUNT_POINT, 0, 0, {0, 4, 4, 0}, L"de"}, other = {};
  wchar_t *name;
  USHORT length;
  CHECK(!__std_fs_read_name_from_reparse_data_buffer(&link, &name, &length) &&
        std::wstring(name, length) == L"c");
  CHECK(!__std_fs_read_name_from_reparse_data_buffer(&junction, &name, &length) &&
        std::wstring(name, length) == L"de");
  CHECK(__std_fs_read_name_from_reparse_data_buffer(&other, &name, &length) ==
        ERROR_REPARSE_TAG_INVALID);
}

int wmain(int, wchar_t **argv) {
  enum { Skip = 1, Overwrite = 2, Update = 4 };
  const std::wstring root = argv[0] + std::wstring(L".files");
  CHECK(__std_fs_create_directory(root.c_str()).is(true) &&
        __std_fs_create_directory(root.c_str()).is(false));
  wchar_t path[1000];
  CHECK(!__std_fs_set_current_path(root.c_str()));
  CHECK(__std_fs_get_current_path(1000, path).value == wcslen(path) &&
        std::wstring(path).ends_with(L".files"));
  CHECK(!__std_fs_get_temp_path(path).error && _wputenv(L"TMP=missing") == 0 &&
        __std_fs_get_temp_path(path).error == ~0u);

  fclose(fopen("one", "w"));
  CHECK(__std_fs_create_directory(L"one").is(false, ERROR_ALREADY_EXISTS));
  CHECK(!__std_fs_resize_file(L"one", 5) && __std_fs_copy_file(L"one", L"two", 0).is(true) &&
        statusOf(L"two").size == 5);
  CHECK(__std_fs_copy_file(L"one", L"two", 0).is(false, ERROR_FILE_EXISTS));
  CHECK(__std_fs_copy_file(L"one", L"two", Skip).is(false) &&
        __std_fs_copy_file(L"one", L"one", Overwrite).error);
  const int64_t later = statusOf(L"two").writeTime + 100'000'000;
  CHECK(!__std_fs_set_last_write_time(later, L"two") && statusOf(L"two").writeTime == later);
  CHECK(__std_fs_copy_file(L"one", L"two", Update).is(false) &&
        __std_fs_copy_file(L"two", L"one", Update).is(true));

  CHECK(!__std_fs_create_hard_link(L"link", L"one") && !__std_fs_rename(L"link", L"three") &&
        statusOf(L"one").links == 2);
  CHECK(__std_fs_equivalent(L"one", L"three").is(true) &&
        __std_fs_equivalent(L"one", L"two").is(false));
  CHECK(__std_fs_equivalent(L"one", L"link").is(false, ERROR_FILE_NOT_FOUND));
  uint64_t unused, capacity;
  CHECK(!__std_fs_space(L"one", &unused, &capacity, &unused) && capacity >= unused);
  CHECK(__std_fs_space(L"link", &unused, &capacity, &unused) && capacity == UINT64_MAX);

  HANDLE search = INVALID_HANDLE_VALUE;
  WIN32_FIND_DATAW entry;
  CHECK(!__std_fs_directory_iterator_open(L"t*", &search, &entry) &&
        !__std_fs_directory_iterator_advance(search, &entry));
  CHECK(__std_fs_directory_iterator_advance(search, &entry) == ERROR_NO_MORE_FILES);
  __std_fs_directory_iterator_close(search);

  CHECK(!__std_fs_change_permissions(L"two", true, true) &&
        statusOf(L"two").attributes & FILE_ATTRIBUTE_READONLY);
  CHECK(__std_fs_remove(L"two").is(true) && __std_fs_remove(L"two").is(false));
  CHECK(__std_fs_create_directory(L"a").value && !__std_fs_rename(L"one", L"a/one"));
  CHECK(__std_fs_remove(L"a").is(false, ERROR_DIR_NOT_EMPTY));
  checkLinkNames();
}
