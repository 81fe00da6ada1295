// The parts of std::filesystem that make, change and remove files.
#include "file.h"

namespace {

enum CopyOption { SkipExisting = 1, OverwriteExisting = 2, UpdateExisting = 4 };

bool meansNotFound(DWORD error) {
  switch (error) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_BAD_NETPATH:
  case ERROR_NETNAME_DELETED:
  case ERROR_INVALID_NAME:
  case ERROR_BAD_PATHNAME:
  case ERROR_DIRECTORY:
    return true;
  default:
    return false;
  }
}

Result<bool> doneOrError(DWORD error) {
  return {error == ERROR_SUCCESS, error};
}

Result<bool> isNewer(const wchar_t *path, const wchar_t *other) {
  FILE_BASIC_INFO first;
  FILE_BASIC_INFO second;
  DWORD error = File(path, FILE_READ_ATTRIBUTES).get(FileBasicInfo, first);
  if (!error)
    error = File(other, FILE_READ_ATTRIBUTES).get(FileBasicInfo, second);
  return {!error && first.LastWriteTime.QuadPart > second.LastWriteTime.QuadPart, error};
}

/// To Windows, no attributes at all means no change.
DWORD withReadOnly(DWORD attributes, bool isReadOnly) {
  const DWORD others = attributes & ~(FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_NORMAL);
  return isReadOnly ? others | FILE_ATTRIBUTE_READONLY : others ? others : FILE_ATTRIBUTE_NORMAL;
}

} // namespace

extern "C" {

Result<bool> __stdcall __std_fs_copy_file(const wchar_t *source, const wchar_t *target,
                                          int options) {
  const DWORD error = errorUnless(CopyFileW(source, target, /*bFailIfExists=*/true));
  if (error != ERROR_FILE_EXISTS ||
      !(options & (SkipExisting | OverwriteExisting | UpdateExisting)))
    return doneOrError(error);
  // A copy of a file onto itself is an error, whatever the options are.
  if (const Result<bool> same = __std_fs_equivalent(source, target); same.value || same.error)
    return {false, same.error ? same.error : error};
  if (options & SkipExisting)
    return {false, ERROR_SUCCESS};
  if (options & UpdateExisting)
    if (const Result<bool> newer = isNewer(source, target); !newer.value)
      return newer;
  return doneOrError(errorUnless(CopyFileW(source, target, /*bFailIfExists=*/false)));
}

Result<bool> __stdcall __std_fs_create_directory(const wchar_t *path) {
  const DWORD error = errorUnless(CreateDirectoryW(path, nullptr));
  // The root of a drive is refused rather than found to exist.
  if ((error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED) && isDirectory(path))
    return {false, ERROR_SUCCESS};
  return doneOrError(error);
}

/// Removes a link itself, and a read-only file as POSIX would.
Result<bool> __stdcall __std_fs_remove(const wchar_t *path) {
  const DWORD attributes = GetFileAttributesW(path);
  const auto removeName = [&] {
    return errorUnless(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(path)
                                                             : DeleteFileW(path));
  };
  DWORD error = errorUnless(attributes != INVALID_FILE_ATTRIBUTES);
  if (!error && (attributes & FILE_ATTRIBUTE_READONLY)) {
    // The attribute is the file's, whose other names must keep it.
    const File file(path, FILE_WRITE_ATTRIBUTES, /*followsLinks=*/false);
    FILE_BASIC_INFO change{};
    change.FileAttributes = withReadOnly(attributes, false);
    file.set(FileBasicInfo, change);
    error = removeName();
    change.FileAttributes = attributes;
    file.set(FileBasicInfo, change);
  } else if (!error) {
    error = removeName();
  }
  return meansNotFound(error) ? Result<bool>{false, ERROR_SUCCESS} : doneOrError(error);
}

DWORD __stdcall __std_fs_rename(const wchar_t *source, const wchar_t *target) {
  // Windows would let a directory take the place of a file.
  const DWORD kind =
      GetFileAttributesW(source) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
  const DWORD replaces = kind == FILE_ATTRIBUTE_DIRECTORY ? 0 : MOVEFILE_REPLACE_EXISTING;
  return errorUnless(MoveFileExW(source, target, replaces | MOVEFILE_COPY_ALLOWED));
}

DWORD __stdcall __std_fs_resize_file(const wchar_t *path, uint64_t size) {
  FILE_END_OF_FILE_INFO end;
  end.EndOfFile.QuadPart = size;
  return File(path, GENERIC_WRITE).set(FileEndOfFileInfo, end);
}

DWORD __stdcall __std_fs_set_last_write_time(int64_t time, const wchar_t *path) {
  // Windows takes these for commands, and would change nothing.
  if (time <= 0)
    return ERROR_INVALID_PARAMETER;
  FILE_BASIC_INFO change{};
  change.LastWriteTime.QuadPart = time;
  return File(path, FILE_WRITE_ATTRIBUTES).set(FileBasicInfo, change);
}

DWORD __stdcall __std_fs_change_permissions(const wchar_t *path, bool followsLinks,
                                            bool isReadOnly) {
  const DWORD attributes = GetFileAttributesW(path);
  if (attributes == INVALID_FILE_ATTRIBUTES)
    return GetLastError();
  if (!followsLinks || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
    return errorUnless(SetFileAttributesW(path, withReadOnly(attributes, isReadOnly)));
  const File target(path, FILE_READ_ATTRIBUTES | FILE_WRITE_ATTRIBUTES);
  FILE_BASIC_INFO old;
  if (const DWORD error = target.get(FileBasicInfo, old))
    return error;
  FILE_BASIC_INFO change{};
  change.FileAttributes = withReadOnly(old.FileAttributes, isReadOnly);
  return target.set(FileBasicInfo, change);
}

DWORD __stdcall __std_fs_set_current_path(const wchar_t *path) {
  return errorUnless(SetCurrentDirectoryW(path));
}
}
