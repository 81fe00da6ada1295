// Hard links, symbolic links and junctions, for std::filesystem.
#include "support.h"

#include <winioctl.h>

/// The start of a REPARSE_DATA_BUFFER, for a symbolic link or a junction.
struct ReparseData {
  /// In bytes, within the text that ends the record.
  struct Name {
    USHORT offset, size;
  };
  DWORD tag;
  USHORT sizeAfterHeader, reserved;
  Name substituteName, printName;
};

namespace {

DWORD createSymbolicLink(const wchar_t *link, const wchar_t *target, DWORD kind) {
  // Windows before 10 (1703) refuses the flag that developer mode needs.
  const DWORD error = errorUnless(
      CreateSymbolicLinkW(link, target, kind | SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE));
  if (error == ERROR_INVALID_PARAMETER)
    return errorUnless(CreateSymbolicLinkW(link, target, kind));
  // Wine 8 reports success and makes nothing.
  if (!error && GetFileAttributesW(link) == INVALID_FILE_ATTRIBUTES)
    return ERROR_NOT_SUPPORTED;
  return error;
}

} // namespace

extern "C" {

DWORD __stdcall __std_fs_create_hard_link(const wchar_t *link, const wchar_t *target) {
  return errorUnless(CreateHardLinkW(link, target, nullptr));
}

DWORD __stdcall __std_fs_create_symbolic_link(const wchar_t *link, const wchar_t *target) {
  return createSymbolicLink(link, target, 0);
}

DWORD __stdcall __std_fs_create_directory_symbolic_link(const wchar_t *link,
                                                        const wchar_t *target) {
  return createSymbolicLink(link, target, SYMBOLIC_LINK_FLAG_DIRECTORY);
}

DWORD __stdcall __std_fs_read_reparse_data_buffer(HANDLE file, void *data, DWORD room) {
  DWORD size;
  return errorUnless(
      DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, nullptr, 0, data, room, &size, nullptr));
}

DWORD __stdcall __std_fs_write_reparse_data_buffer(HANDLE file, ReparseData *data) {
  const DWORD size = offsetof(ReparseData, substituteName) + data->sizeAfterHeader;
  DWORD returned;
  return errorUnless(
      DeviceIoControl(file, FSCTL_SET_REPARSE_POINT, data, size, nullptr, 0, &returned, nullptr));
}

bool __stdcall __std_fs_is_junction_from_reparse_data_buffer(const ReparseData *data) {
  return data->tag == IO_REPARSE_TAG_MOUNT_POINT;
}

DWORD __stdcall __std_fs_read_name_from_reparse_data_buffer(ReparseData *data, wchar_t **text,
                                                            USHORT *length) {
  if (data->tag != IO_REPARSE_TAG_SYMLINK && data->tag != IO_REPARSE_TAG_MOUNT_POINT)
    return ERROR_REPARSE_TAG_INVALID;
  const size_t flagsSize = data->tag == IO_REPARSE_TAG_SYMLINK ? sizeof(DWORD) : 0;
  const ReparseData::Name name = data->printName.size ? data->printName : data->substituteName;
  *text = reinterpret_cast<wchar_t *>(reinterpret_cast<char *>(data + 1) + flagsSize + name.offset);
  *length = name.size / sizeof(wchar_t);
  return ERROR_SUCCESS;
}
}
