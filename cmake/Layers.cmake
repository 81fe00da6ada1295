# Adds the static library tenon-NAME, made of every source file under src/NAME.
function(tenon_add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  add_library(tenon-${name} STATIC ${sources})
  target_include_directories(tenon-${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(tenon-${name} PRIVATE -Wall -Wextra -Werror -fno-exceptions -fno-rtti)
  target_link_libraries(tenon-${name} PUBLIC ${ARGN})
endfunction()
