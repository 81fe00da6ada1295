# The sysroots for Windows, compiled by Tenon. lib/tenon/windows has the headers and the libraries
# for x86-64, and lib/tenon/win32 the libraries for x86.

# An installed Tenon has the scripts that fetch and find what it needs to run Windows programs.
foreach(script data-directory fetch-packages fetch-wine32 private-apt)
  configure_file(${script} ${CMAKE_BINARY_DIR}/lib/tenon/${script} COPYONLY)
endforeach()

option(TENON_WINDOWS_SYSROOT "Build the sysroot for Windows" ON)
if(NOT TENON_WINDOWS_SYSROOT)
  return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/data-directory OUTPUT_VARIABLE data
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(TENON_LIBCXX_SOURCE_DIR "" CACHE PATH "libc++'s sources, if not those that set-up installs")
set(TENON_LIBCXX_FLAGS -O2 CACHE STRING "How libc++ for Windows is optimised")
set(mingw ${data}/mingw-w64)
set(libcxx ${data}/libcxx)
set(fetched ${mingw}/packages ${libcxx}/packages)
if(TENON_LIBCXX_SOURCE_DIR)
  set(libcxx ${TENON_LIBCXX_SOURCE_DIR})
  set(fetched ${mingw}/packages ${libcxx}/src/string.cpp)
endif()
foreach(file IN LISTS fetched)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "The sysroot for Windows needs ${file}. Run ${CMAKE_CURRENT_SOURCE_DIR}/fetch-packages, "
                        "or build without it: -DTENON_WINDOWS_SYSROOT=OFF")
  endif()
endforeach()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(sysroot ${CMAKE_BINARY_DIR}/lib/tenon/windows)
set(headers_stamp ${CMAKE_CURRENT_BINARY_DIR}/headers.stamp)
set(tools ${TENON_LLVM_ROOT}/bin)
set(compiler_headers ${TENON_LLVM_ROOT}/lib/clang/22/include)
set(python ${Python3_EXECUTABLE} -B)
# Nothing in a sysroot names the place where it was built.
set(no_build_paths -ffile-prefix-map=${here}=runtime -ffile-prefix-map=${libcxx}=libcxx
                   -ffile-prefix-map=${sysroot}=sysroot)

file(GLOB configs RELATIVE ${here}/config CONFIGURE_DEPENDS config/*.cfg)
foreach(config IN LISTS configs)
  configure_file(config/${config} ${sysroot}/${config} @ONLY)
endforeach()
file(GLOB configs RELATIVE ${here}/config/x86 CONFIGURE_DEPENDS config/x86/*.cfg)
foreach(config IN LISTS configs)
  configure_file(config/x86/${config} ${CMAKE_BINARY_DIR}/lib/tenon/win32/${config} COPYONLY)
endforeach()

# These headers come before those of Microsoft's STL, which the user supplies.
file(GLOB shims RELATIVE ${here}/msvc-stl/include CONFIGURE_DEPENDS msvc-stl/include/*)
foreach(shim IN LISTS shims)
  configure_file(msvc-stl/include/${shim} ${sysroot}/msvc-stl/${shim} COPYONLY)
endforeach()
set(charconv_tables ${CMAKE_CURRENT_BINARY_DIR}/charconv_tables.cpp)
add_custom_command(
  OUTPUT ${charconv_tables}
  COMMAND ${python} ${here}/scripts/make_charconv_tables.py ${charconv_tables}
  DEPENDS scripts/make_charconv_tables.py
  VERBATIM)

add_executable(convert-libraries converter/main.cpp)
tenon_set_flags(convert-libraries)
target_link_libraries(convert-libraries PRIVATE tenon-llvm LLVMObject)
set_target_properties(convert-libraries PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB scripts CONFIGURE_DEPENDS scripts/*.py)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/* libcxx/* sdk/*)
add_custom_command(
  OUTPUT ${headers_stamp}
  COMMAND ${python} ${here}/scripts/make_headers.py --sysroot ${sysroot} --mingw ${mingw} --libcxx ${libcxx}
          --tools ${tools}
  COMMAND ${CMAKE_COMMAND} -E copy ${mingw}/copyright ${sysroot}/sdk-copyright
  COMMAND ${CMAKE_COMMAND} -E touch ${headers_stamp}
  DEPENDS ${headers} ${scripts} ${fetched}
  COMMENT "Laying out the headers for Windows"
  VERBATIM)
add_custom_target(windows-headers DEPENDS ${headers_stamp} ${charconv_tables})

# Compiles SOURCES with Tenon into DIRECTORY, for the caller's processor, and lists the objects in the
# variable RESULT. A source's own flags are in the variable flags_of_STEM.
function(tenon_compile_for_windows result directory)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;FLAGS;DEPENDS")
  set(objects)
  file(MAKE_DIRECTORY ${directory})
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM LAST_ONLY stem)
    add_custom_command(
      OUTPUT ${directory}/${stem}.obj
      COMMAND tenon cc --target=${processor}-pc-windows-msvc ${arg_FLAGS} ${flags_of_${stem}}
              ${no_build_paths} -c ${source} -o ${stem}.obj
      WORKING_DIRECTORY ${directory}
      DEPENDS tenon ${source} ${headers_stamp} ${arg_DEPENDS}
      COMMENT "Compiling ${stem} for ${platform}"
      VERBATIM)
    list(APPEND objects ${directory}/${stem}.obj)
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# Archives objects and libraries as lib/NAME.lib of the caller's sysroot, and adds that to its `products`.
function(tenon_archive_for_windows name)
  add_custom_command(
    OUTPUT ${lib}/${name}.lib
    COMMAND ${CMAKE_COMMAND} -E rm -f ${lib}/${name}.lib
    COMMAND ${tools}/llvm-ar qcL --format=coff ${lib}/${name}.lib ${ARGN}
    DEPENDS ${ARGN}
    VERBATIM)
  set(products ${products} ${lib}/${name}.lib PARENT_SCOPE)
endfunction()

# Builds the libraries of lib/tenon/PLATFORM as the target PLATFORM-sysroot. ARCHITECTURE is our
# name for the processor, PROCESSOR the triple's and BUILTINS_NAME compiler-rt's.
function(tenon_add_windows_sysroot platform architecture processor builtins_name)
  set(sysroot ${CMAKE_BINARY_DIR}/lib/tenon/${platform})
  set(lib ${sysroot}/lib)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${platform})
  string(TOUPPER ${platform} key)
  find_file(TENON_${key}_BUILTINS libclang_rt.builtins-${builtins_name}.a
            PATHS ${TENON_LLVM_ROOT}/lib/clang/22/lib/windows NO_DEFAULT_PATH REQUIRED)

  file(GLOB imports CONFIGURE_DEPENDS imports/*.def imports/*.txt imports/${architecture}/*)
  add_custom_command(
    OUTPUT ${lib}/ucrt.lib ${lib}/oldnames.lib ${lib}/vcruntime.lib ${lib}/libvcruntime.lib
    COMMAND ${python} ${here}/scripts/make_runtime_imports.py --output ${lib} --architecture ${architecture}
            --mingw ${mingw}/${architecture} --converter $<TARGET_FILE:convert-libraries> --tools ${tools}
    DEPENDS ${imports} ${scripts} ${fetched} convert-libraries
    COMMENT "Making the runtime's import libraries for ${platform}"
    VERBATIM)

  # No stack protector: this code runs before the cookie is set.
  set(ours FLAGS -O2 -Wall -Wextra -Werror -Qunused-arguments -fno-stack-protector -ffunction-sections
           DEPENDS src/runtime.h src/cxx_exception.h src/stdio/families.h src/x86_64/frame_cookie.h)
  set(flags_of_type_info -fno-rtti)
  set(flags_of_float_math -fno-builtin)
  set(flags_of_exception_ptr -std=c++20)
  set(flags_of_stack_traces -fno-omit-frame-pointer) # On x86 a trace follows the frame pointers.
  file(GLOB sources CONFIGURE_DEPENDS src/options/*)
  tenon_compile_for_windows(products ${lib} SOURCES ${sources} ${ours})

  # The runtimes of /MD and /MT differ only in the DLL from which they take vcruntime's functions.
  file(GLOB sources CONFIGURE_DEPENDS src/*.c src/*.cpp src/stdio/*.c src/${architecture}/*.[cs])
  tenon_compile_for_windows(runtime ${work}/runtime SOURCES ${sources} ${ours})
  tenon_archive_for_windows(msvcrt ${runtime} ${lib}/vcruntime.lib)
  tenon_archive_for_windows(libcmt ${runtime} ${lib}/libvcruntime.lib)

  tenon_compile_for_windows(com ${work}/com SOURCES ${here}/src/com/support.cpp ${ours})
  tenon_archive_for_windows(comsuppw ${com})

  # Microsoft's STL: the imports of its DLLs, and our own versions of what they lack.
  add_custom_command(
    OUTPUT ${work}/msvcp.lib
    COMMAND ${python} ${here}/scripts/make_msvcp_imports.py --output ${work}/msvcp.lib --architecture ${architecture}
            --tools ${tools}
    DEPENDS ${imports} ${scripts}
    VERBATIM)
  file(GLOB sources CONFIGURE_DEPENDS msvc-stl/src/*.cpp)
  file(GLOB shared CONFIGURE_DEPENDS msvc-stl/src/*.h)
  tenon_compile_for_windows(stl ${work}/msvc-stl SOURCES ${sources} ${charconv_tables} ${ours}
                            FLAGS -std=c++20 -nostdinc++ -fdata-sections -Wno-return-type-c-linkage DEPENDS ${shared})
  tenon_archive_for_windows(msvcprt ${stl} ${work}/msvcp.lib)

  add_custom_command(
    OUTPUT ${sysroot}/libraries.yaml
    COMMAND ${python} ${here}/scripts/make_system_libraries.py --sysroot ${sysroot} --mingw ${mingw}/${architecture}
            --builtins ${TENON_${key}_BUILTINS} --converter $<TARGET_FILE:convert-libraries>
    DEPENDS ${products} ${scripts} ${lib}/ucrt.lib
    COMMENT "Making the libraries of Win32 for ${platform}"
    VERBATIM)
  add_custom_target(${platform}-runtime DEPENDS ${sysroot}/libraries.yaml)
  add_dependencies(${platform}-runtime windows-headers)

  file(GLOB sources CONFIGURE_DEPENDS ${libcxx}/src/*.cpp ${libcxx}/src/filesystem/*.cpp ${libcxx}/src/ryu/*.cpp
       ${libcxx}/src/support/win32/*.cpp)
  tenon_compile_for_windows(theirs ${work}/libc++ SOURCES ${sources}
    FLAGS ${TENON_LIBCXX_FLAGS} -std=c++26 -w -ffunction-sections -fdata-sections -DNDEBUG -D_LIBCPP_BUILDING_LIBRARY
          -DLIBC_NAMESPACE=__llvm_libc -I${libcxx}/src -I${libcxx}/libc)
  tenon_compile_for_windows(support ${work}/cxx SOURCES ${here}/src/cxx/exception_ptr.cpp ${ours})
  tenon_archive_for_windows(libc++ ${theirs} ${support})
  add_custom_target(${platform}-sysroot ALL DEPENDS ${lib}/libc++.lib)
  add_dependencies(${platform}-sysroot ${platform}-runtime)
endfunction()

tenon_add_windows_sysroot(windows x86_64 x86_64 x86_64)
tenon_add_windows_sysroot(win32 x86 i686 i386)
