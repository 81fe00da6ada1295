// Hooks into the binding of imports that the linker's /delayload has put off.
#pragma once

#include <windows.h>

#define _DELAY_IMP_VER 2
#define ExternC EXTERN_C

#define FACILITY_VISUALCPP ((LONG)0x6d)
#define VcppException(severity, error) ((severity) | (FACILITY_VISUALCPP << 16) | (error))

typedef DWORD RVA;
typedef IMAGE_THUNK_DATA *PImgThunkData;
typedef const IMAGE_THUNK_DATA *PCImgThunkData;

enum DLAttr { dlattrRva = 1 };

typedef struct ImgDelayDescr {
  DWORD grAttrs;
  RVA rvaDLLName, rvaHmod, rvaIAT, rvaINT, rvaBoundIAT, rvaUnloadIAT;
  DWORD dwTimeStamp;
} ImgDelayDescr, *PImgDelayDescr;
typedef const ImgDelayDescr *PCImgDelayDescr;

// Why a hook is called.
enum {
  dliStartProcessing,
  dliNoteStartProcessing = dliStartProcessing,
  dliNotePreLoadLibrary,
  dliNotePreGetProcAddress,
  dliFailLoadLib,
  dliFailGetProc,
  dliNoteEndProcessing
};

typedef struct DelayLoadProc {
  BOOL fImportByName;
  union {
    LPCSTR szProcName;
    DWORD dwOrdinal;
  };
} DelayLoadProc;

typedef struct DelayLoadInfo {
  DWORD cb;
  PCImgDelayDescr pidd;
  FARPROC *ppfn;
  LPCSTR szDll;
  DelayLoadProc dlp;
  HMODULE hmodCur;
  FARPROC pfnCur;
  DWORD dwLastError;
} DelayLoadInfo, *PDelayLoadInfo;

typedef FARPROC(WINAPI *PfnDliHook)(unsigned dliNotify, PDelayLoadInfo pdli);

// A program may define either. They are constant so that nothing can redirect its calls later.
#ifdef DELAYIMP_INSECURE_WRITABLE_HOOKS
ExternC PfnDliHook __pfnDliNotifyHook2;
ExternC PfnDliHook __pfnDliFailureHook2;
#else
ExternC const PfnDliHook __pfnDliNotifyHook2;
ExternC const PfnDliHook __pfnDliFailureHook2;
#endif

ExternC BOOL WINAPI __FUnloadDelayLoadedDLL2(LPCSTR szDll);
ExternC HRESULT WINAPI __HrLoadAllImportsForDll(LPCSTR szDll);
