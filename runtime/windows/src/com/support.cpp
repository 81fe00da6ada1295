// What <comdef.h> and <comutil.h> declare and do not define.
#include <comdef.h>

_variant_t vtMissing(static_cast<long>(DISP_E_PARAMNOTFOUND), VT_ERROR);

BSTR WINAPI _com_util::ConvertStringToBSTR(const char *text) {
  if (!text)
    return nullptr;
  const int size = MultiByteToWideChar(CP_ACP, 0, text, -1, nullptr, 0);
  BSTR wide = size > 0 ? SysAllocStringLen(nullptr, size - 1) : nullptr;
  if (!wide)
    _com_issue_error(size > 0 ? E_OUTOFMEMORY : HRESULT_FROM_WIN32(GetLastError()));
  MultiByteToWideChar(CP_ACP, 0, text, -1, wide, size);
  return wide;
}

char *WINAPI _com_util::ConvertBSTRToString(BSTR wide) {
  if (!wide)
    return nullptr;
  const int size = WideCharToMultiByte(CP_ACP, 0, wide, -1, nullptr, 0, nullptr, nullptr);
  if (size == 0)
    _com_issue_error(HRESULT_FROM_WIN32(GetLastError()));
  char *text = new char[size];
  WideCharToMultiByte(CP_ACP, 0, wide, -1, text, size, nullptr, nullptr);
  return text;
}

// The thread's error object belongs to this failure only if the interface says that it sets one.
void WINAPI _com_issue_errorex(HRESULT failure, IUnknown *object, REFIID interfaceId) {
  IErrorInfo *details = nullptr;
  const ISupportErrorInfoPtr support = object;
  if (support && support->InterfaceSupportsErrorInfo(interfaceId) == S_OK)
    GetErrorInfo(0, &details);
  __mingw_com_error_handler(failure, details);
}
