# Settings for every target of our own C++.
#   EXCEPTIONS: for the libraries, whose C API unwinds from a failed check (src/abi/api/guarded.h).
function(tenon_set_flags target)
  cmake_parse_arguments(PARSE_ARGV 1 with EXCEPTIONS "" "")
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Werror $<IF:$<BOOL:${with_EXCEPTIONS}>,-fexceptions,-fno-exceptions> -fno-rtti)
  # Checks record their file, and what is packaged must not name the checkout.
  target_compile_options(${target} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endfunction()

# Adds the static library tenon-NAME, made of every source file under src/NAME but those of the program itself.
# With CMAKE_UNITY_BUILD, the files of each folder are compiled as one. The other arguments are the libraries
# that it uses, and perhaps EXCEPTIONS.
function(tenon_add_layer name)
  set(libraries ${ARGN})
  list(REMOVE_ITEM libraries EXCEPTIONS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/tool/(main\\.cpp|heap/[^/]+)$")
  add_library(tenon-${name} STATIC ${sources})
  tenon_set_flags(tenon-${name} ${ARGN})
  target_link_libraries(tenon-${name} PUBLIC ${libraries})

  set_target_properties(tenon-${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
