tenon_add_layer(abi EXCEPTIONS)
target_include_directories(tenon-abi PRIVATE ${PROJECT_SOURCE_DIR}/include)
tenon_add_layer(emit EXCEPTIONS tenon-abi tenon-llvm)
target_include_directories(tenon-emit PRIVATE ${PROJECT_SOURCE_DIR}/include)
tenon_add_layer(numeric tenon-llvm)
tenon_add_layer(backend tenon-numeric tenon-llvm-backend)
tenon_add_layer(compare tenon-abi tenon-llvm LLVMDemangle)
tenon_add_layer(lower tenon-emit tenon-clang)
tenon_add_layer(xref tenon-clang tenon-sqlite)
tenon_add_layer(tool tenon-lower tenon-compare tenon-backend tenon-xref tenon-lld LLVMObject
    nlohmann_json::nlohmann_json)

# The program's hooks into Clang and LLVM: see lower/hooks/hook.h.
file(GLOB hook_sources CONFIGURE_DEPENDS lower/hooks/*.cpp tool/hooks/*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hook_sources})
set_source_files_properties(${hook_sources} PROPERTIES COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
foreach(source IN LISTS hook_sources)
  file(STRINGS ${source} hooked REGEX "^[A-Z_]*HOOK\\(")
  list(TRANSFORM hooked REPLACE "^[A-Z_]*HOOK\\(\"([^\"]+)\".*" "LINKER:--wrap=\\1")
  target_link_options(tenon-tool INTERFACE ${hooked})
endforeach()

target_precompile_headers(tenon-emit PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled/llvm.h)
target_precompile_headers(tenon-lower PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled/clang.h)
# An upgraded package gives its headers times in the past, which Ninja ignores and Clang would refuse.
foreach(layer emit lower)
  target_compile_options(tenon-${layer} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
endforeach()

configure_file(tool/support/build_config.h.in generated/tool/support/build_config.h @ONLY)
# The styles and scripts of HTML pages, as string literals.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tool/*.css tool/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
foreach(asset IN LISTS assets)
  file(READ ${asset} text)
  file(CONFIGURE OUTPUT generated/${asset}.inc CONTENT "R\"asset(@text@)asset\"\n" @ONLY)
endforeach()
target_include_directories(tenon-tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# All of the program, which `tuning` links a second time.
add_library(program OBJECT tool/main.cpp)
tenon_set_flags(program)
if(NOT TENON_SANITIZE)
  target_sources(program PRIVATE tool/heap/allocator.cpp tool/heap/page_pool.cpp)
endif()
# The linker takes the first library that has a symbol, and LLVM's package names the shared ones.
target_link_libraries(program PUBLIC tenon-compression tenon-tool)
# Not position-independent: relocating Clang's and LLVM's tables would slow every start.
target_link_options(program INTERFACE -no-pie -static-libstdc++ -static-libgcc
    -Wl,--gc-sections -Wl,--as-needed -Wl,-z,now)

# The build itself runs plain/tenon. bin/tenon is a copy until `tuning` replaces it, so that nothing
# is rebuilt after that, and each new link replaces the tuned program in turn.
add_executable(tenon)
target_link_libraries(tenon PRIVATE program)
set_target_properties(tenon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plain)
add_custom_command(TARGET tenon POST_BUILD BYPRODUCTS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon
    COMMAND cp --remove-destination $<TARGET_FILE:tenon> ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon VERBATIM)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# Puts the link tenon-NAME beside tenon, here and in the packages.
function(tenon_add_companion name target)
  add_custom_command(TARGET tenon POST_BUILD WORKING_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
      COMMAND ${CMAKE_COMMAND} -E create_symlink ${target} tenon-${name})
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon-${name} DESTINATION bin COMPONENT compiler)
endfunction()
foreach(name cc c++ cl link lib rc mt clang-scan-deps)
  tenon_add_companion(${name} tenon)
endforeach()
# CMake takes "tenon-" for the prefix of a toolchain, and looks for these under it. Those of the system
# may not read this LLVM's bitcode, or another target's files.
foreach(name ar ranlib nm strip objcopy objdump readelf dlltool addr2line)
  tenon_add_companion(llvm-${name} ${LLVM_TOOLS_BINARY_DIR}/llvm-${name})
endforeach()

# The driver finds tenon under LLD's names here, for Windows and for `tenon run`.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tenon/linkers)
configure_file(tool/run/ctors.ld ${PROJECT_BINARY_DIR}/lib/tenon/linkers COPYONLY)
foreach(name ld.lld lld-link)
  file(CREATE_LINK ../../../bin/tenon ${PROJECT_BINARY_DIR}/lib/tenon/linkers/${name} SYMBOLIC)
endforeach()

# The sanitizer's pass for stock Clang, Flang and opt. It uses the LLVM of the program that loads it.
set_target_properties(tenon-numeric PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(numeric-plugin MODULE $<TARGET_OBJECTS:tenon-numeric>)
set_target_properties(numeric-plugin PROPERTIES PREFIX "" OUTPUT_NAME tenon-numeric
    LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tenon/numeric)
