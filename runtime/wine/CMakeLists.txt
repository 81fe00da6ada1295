# DLLs that Windows has and Debian 12's Wine lacks. `tenon run` has Wine look here last.
# They use no header and no library of the sysroot.
set(here ${CMAKE_CURRENT_SOURCE_DIR})

function(tenon_add_wine_dlls processor machine)
  set(folder ${PROJECT_BINARY_DIR}/lib/tenon/wine/${processor})
  file(MAKE_DIRECTORY ${folder} ${CMAKE_CURRENT_BINARY_DIR}/${processor})
  add_custom_command(
    OUTPUT ${folder}/bcryptprimitives.dll
    COMMAND tenon lib /machine:${machine} /def:${here}/advapi32.def /out:advapi32.lib
    COMMAND tenon cc --target=${processor}-pc-windows-msvc -nostdlibinc -O2 -Wall -Wextra -Werror
            -c ${here}/bcryptprimitives.c -o bcryptprimitives.obj
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lld-link /dll /noentry /noimplib /Brepro /export:ProcessPrng
            bcryptprimitives.obj advapi32.lib /out:${folder}/bcryptprimitives.dll
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${processor}
    DEPENDS tenon advapi32.def bcryptprimitives.c
    COMMENT "Making the DLLs that Wine lacks, for ${processor}"
    VERBATIM)
  add_custom_target(wine-dlls-${processor} ALL DEPENDS ${folder}/bcryptprimitives.dll)
endfunction()

tenon_add_wine_dlls(x86_64 x64)
tenon_add_wine_dlls(i686 x86)
