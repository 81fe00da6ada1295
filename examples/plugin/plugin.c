// A Windows DLL with one export, which host.c calls.
__declspec(dllexport) const char *greeting(void) {
  return "Hello from a DLL";
}
