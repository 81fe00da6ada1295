// The parts of std::filesystem that change no file.
#include "file.h"

#include <string.h>

struct FileStatus {
  enum Part : DWORD {
    FollowLinks = 0x01,
    Attributes = 0x02,
    ReparseTag = 0x04,
    Size = 0x08,
    LinkCount = 0x10,
    WriteTime = 0x20
  };
  uint64_t writeTime;
  uint64_t size;
  DWORD attributes;
  DWORD reparseTag;
  DWORD linkCount;
  DWORD knownParts;
};

namespace {

uint64_t join(DWORD high, DWORD low) {
  return uint64_t{high} << 32 | low;
}

/// Win32's three records of a file name these fields alike.
template <typename Record> FileStatus statusFrom(const Record &record) {
  return {join(record.ftLastWriteTime.dwHighDateTime, record.ftLastWriteTime.dwLowDateTime),
          join(record.nFileSizeHigh, record.nFileSizeLow),
          record.dwFileAttributes,
          0,
          0,
          FileStatus::Attributes | FileStatus::ReparseTag | FileStatus::Size |
              FileStatus::WriteTime};
}

DWORD statusByName(const wchar_t *path, FileStatus &status) {
  WIN32_FILE_ATTRIBUTE_DATA record;
  const DWORD error = errorUnless(GetFileAttributesExW(path, GetFileExInfoStandard, &record));
  if (!error)
    status = statusFrom(record);
  if (error != ERROR_SHARING_VIOLATION)
    return error;
  // The paging file, for one, can be seen only in its directory.
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileW(path, &entry);
  if (search == INVALID_HANDLE_VALUE)
    return error;
  FindClose(search);
  status = statusFrom(entry);
  return ERROR_SUCCESS;
}

DWORD statusByOpening(const wchar_t *path, bool followsLinks, FileStatus &status) {
  const File file(path, FILE_READ_ATTRIBUTES, followsLinks);
  BY_HANDLE_FILE_INFORMATION record;
  if (const DWORD error = file.get(record))
    return error;
  status = statusFrom(record);
  status.linkCount = record.nNumberOfLinks;
  status.knownParts |= FileStatus::LinkCount;
  if (followsLinks || !(status.attributes & FILE_ATTRIBUTE_REPARSE_POINT))
    return ERROR_SUCCESS;
  FILE_ATTRIBUTE_TAG_INFO tag{};
  const DWORD error = file.get(FileAttributeTagInfo, tag);
  status.reparseTag = tag.ReparseTag;
  return error;
}

/// Not every file system has identifiers of 128 bits.
DWORD identify(const File &file, FILE_ID_INFO &identity) {
  if (!file.get(FileIdInfo, identity))
    return ERROR_SUCCESS;
  BY_HANDLE_FILE_INFORMATION record;
  if (const DWORD error = file.get(record))
    return error;
  const uint64_t index = join(record.nFileIndexHigh, record.nFileIndexLow);
  identity = {record.dwVolumeSerialNumber, {}};
  memcpy(&identity.FileId, &index, sizeof index);
  return ERROR_SUCCESS;
}

} // namespace

extern "C" {

DWORD __stdcall __std_fs_get_stats(const wchar_t *path, FileStatus *status, DWORD wantedParts,
                                   DWORD likelyAttributes) {
  const bool isLikelyLink = likelyAttributes != INVALID_FILE_ATTRIBUTES &&
                            (likelyAttributes & FILE_ATTRIBUTE_REPARSE_POINT);
  // Opening a file is slower, and can be refused.
  if (!isLikelyLink && !(wantedParts & FileStatus::LinkCount))
    if (const DWORD error = statusByName(path, *status);
        error || !(status->attributes & FILE_ATTRIBUTE_REPARSE_POINT))
      return error;
  return statusByOpening(path, wantedParts & FileStatus::FollowLinks, *status);
}

Result<bool> __stdcall __std_fs_equivalent(const wchar_t *first, const wchar_t *second) {
  // An identifier is sure to last only while its file is open.
  const File files[] = {{first, FILE_READ_ATTRIBUTES}, {second, FILE_READ_ATTRIBUTES}};
  FILE_ID_INFO identities[2];
  for (int index = 0; index < 2; ++index)
    if (const DWORD error = identify(files[index], identities[index]))
      return {false, error};
  return {memcmp(&identities[0], &identities[1], sizeof(FILE_ID_INFO)) == 0, ERROR_SUCCESS};
}

DWORD __stdcall __std_fs_space(const wchar_t *path, ULARGE_INTEGER *available,
                               ULARGE_INTEGER *capacity, ULARGE_INTEGER *unused) {
  // Windows answers only for a directory, and the path may be a file's or a link to another volume.
  constexpr DWORD longestPath = 32768;
  const HeapArray<wchar_t> target(longestPath);
  const File file(path, FILE_READ_ATTRIBUTES);
  DWORD error = target ? file.error() : ERROR_NOT_ENOUGH_MEMORY;
  if (!error && isDirectory(path)) {
    error = errorUnless(GetDiskFreeSpaceExW(path, available, capacity, unused));
  } else if (!error) {
    error = errorUnless(GetFinalPathNameByHandleW(file.handle(), target, longestPath, 0));
    if (wchar_t *separator = wcsrchr(static_cast<wchar_t *>(target), L'\\'))
      separator[1] = L'\0';
    if (!error)
      error = errorUnless(GetDiskFreeSpaceExW(target, available, capacity, unused));
  }
  if (error)
    available->QuadPart = capacity->QuadPart = unused->QuadPart = UINT64_MAX;
  return error;
}

DWORD __stdcall __std_fs_open_handle(HANDLE *file, const wchar_t *path, DWORD access, DWORD flags) {
  *file = openShared(path, access, flags);
  return errorUnless(*file != INVALID_HANDLE_VALUE);
}

void __stdcall __std_fs_close_handle(HANDLE file) {
  if (file != INVALID_HANDLE_VALUE)
    CloseHandle(file);
}

DWORD __stdcall __std_fs_get_file_attributes_by_handle(HANDLE file, DWORD *attributes) {
  FILE_BASIC_INFO info;
  if (!GetFileInformationByHandleEx(file, FileBasicInfo, &info, sizeof info))
    return GetLastError();
  *attributes = info.FileAttributes;
  return ERROR_SUCCESS;
}

void __stdcall __std_fs_directory_iterator_close(HANDLE search) {
  if (search != INVALID_HANDLE_VALUE)
    FindClose(search);
}

DWORD __stdcall __std_fs_directory_iterator_open(const wchar_t *pattern, HANDLE *search,
                                                 WIN32_FIND_DATAW *entry) {
  __std_fs_directory_iterator_close(*search);
  *search = FindFirstFileExW(pattern, FindExInfoBasic, entry, FindExSearchNameMatch, nullptr, 0);
  return errorUnless(*search != INVALID_HANDLE_VALUE);
}

DWORD __stdcall __std_fs_directory_iterator_advance(HANDLE search, WIN32_FIND_DATAW *entry) {
  return errorUnless(FindNextFileW(search, entry));
}

// These give a path's length or, if it does not fit, the room that it needs.

Result<DWORD> __stdcall __std_fs_get_full_path_name(const wchar_t *path, DWORD room,
                                                    wchar_t *output) {
  // An empty path stays empty.
  if (!*path)
    return {0, ERROR_SUCCESS};
  return nonzeroOrError(GetFullPathNameW(path, room, output, nullptr));
}

Result<DWORD> __stdcall __std_fs_get_final_path_name_by_handle(HANDLE file, wchar_t *output,
                                                               DWORD room, DWORD volumeNameKind) {
  return nonzeroOrError(GetFinalPathNameByHandleW(file, output, room, volumeNameKind));
}

Result<DWORD> __stdcall __std_fs_get_current_path(DWORD room, wchar_t *output) {
  return nonzeroOrError(GetCurrentDirectoryW(room, output));
}

Result<DWORD> __stdcall __std_fs_get_temp_path(wchar_t *output) {
  constexpr DWORD room = MAX_PATH + 1;
  constexpr DWORD notADirectory = MAXDWORD;
  const Result<DWORD> length = nonzeroOrError(GetTempPathW(room, output));
  if (length.value >= room)
    return {0, ERROR_FILENAME_EXCED_RANGE};
  return length.error || isDirectory(output) ? length : Result<DWORD>{length.value, notADirectory};
}
}
