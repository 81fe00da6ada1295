// The entry point of a DLL.
#include "runtime.h"

// The DLL's own table: entries in the UCRT's would outlive FreeLibrary.
static _onexit_table_t exitTable;
static bool attached;

__attribute__((weak)) BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved) {
  (void)module, (void)reason, (void)reserved;
  return TRUE;
}

static BOOL detach(HINSTANCE module, void *reserved) {
  if (!attached)
    return FALSE;
  attached = false;
  BOOL result = DllMain(module, DLL_PROCESS_DETACH, reserved);
  _execute_onexit_table(&exitTable);
  return result;
}

static BOOL attach(HINSTANCE module, void *reserved) {
  __security_init_cookie();
  __tenon_exit_table = &exitTable;
  if (_initialize_onexit_table(&exitTable) != 0 || !__tenon_initialize_module())
    return FALSE;
  attached = true;
  if (DllMain(module, DLL_PROCESS_ATTACH, reserved))
    return TRUE;
  detach(module, reserved);
  return FALSE;
}

BOOL WINAPI _DllMainCRTStartup(HINSTANCE module, DWORD reason, void *reserved) {
  switch (reason) {
  case DLL_PROCESS_ATTACH:
    return attach(module, reserved);
  case DLL_PROCESS_DETACH:
    return detach(module, reserved);
  default:
    return DllMain(module, reason, reserved);
  }
}
