// An open file or directory, for the parts of std::filesystem.
#pragma once

#include "support.h"

/// Others may do anything with the file meanwhile.
inline HANDLE openShared(const wchar_t *path, DWORD access, DWORD flags) {
  return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                     OPEN_EXISTING, flags, nullptr);
}

class File {
public:
  File(const wchar_t *path, DWORD access, bool followsLinks = true)
      : handle_(openShared(path, access,
                           FILE_FLAG_BACKUP_SEMANTICS |
                               (followsLinks ? 0 : FILE_FLAG_OPEN_REPARSE_POINT))),
        error_(errorUnless(handle_ != INVALID_HANDLE_VALUE)) {}
  File(const File &) = delete;
  ~File() {
    if (!error_)
      CloseHandle(handle_);
  }

  HANDLE handle() const { return handle_; }
  /// Why the file is not open.
  DWORD error() const { return error_; }

  template <typename Info> DWORD get(FILE_INFO_BY_HANDLE_CLASS kind, Info &info) const {
    return error_ ? error_
                  : errorUnless(GetFileInformationByHandleEx(handle_, kind, &info, sizeof info));
  }

  DWORD get(BY_HANDLE_FILE_INFORMATION &info) const {
    return error_ ? error_ : errorUnless(GetFileInformationByHandle(handle_, &info));
  }

  template <typename Info> DWORD set(FILE_INFO_BY_HANDLE_CLASS kind, Info info) const {
    return error_ ? error_
                  : errorUnless(SetFileInformationByHandle(handle_, kind, &info, sizeof info));
  }

private:
  HANDLE handle_;
  DWORD error_;
};

inline bool isDirectory(const wchar_t *path) {
  FILE_BASIC_INFO info;
  return !File(path, FILE_READ_ATTRIBUTES).get(FileBasicInfo, info) &&
         (info.FileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

extern "C" Result<bool> __stdcall __std_fs_equivalent(const wchar_t *first, const wchar_t *second);
