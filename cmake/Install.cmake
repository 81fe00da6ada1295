# The libraries as others use them: shared and static, with a CMake package and pkg-config files.
# `cmake --install build --component libraries` installs just these.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_templates ${CMAKE_CURRENT_LIST_DIR}/package)
set(package_files ${PROJECT_BINARY_DIR}/package)
set(package_destination ${CMAKE_INSTALL_LIBDIR}/cmake/Tenon)

write_basic_package_version_file(${package_files}/TenonConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${package_templates}/TenonConfig.cmake ${package_files}/TenonConfigVersion.cmake
    DESTINATION ${package_destination} COMPONENT libraries)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tenon TYPE INCLUDE COMPONENT libraries)

# Makes the shared libtenon-NAME from the static one, and installs both as Tenon::NAME and
# Tenon::NAME-static. The shared one exports the C functions that EXPORTS matches, and nothing else.
#   REQUIRES: the Tenon libraries that its users link too.
#   INCLUDES: the directories of the other headers that its own include.
#   LINKS:    linker flags for the other libraries that it needs.
function(tenon_install_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "DESCRIPTION" "EXPORTS;REQUIRES;INCLUDES;LINKS")
  set(exports ${package_files}/${name}.map)
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${library_EXPORTS}; local: *; };\n")
  file(CONFIGURE OUTPUT ${package_files}/${name}.cpp CONTENT "")
  add_library(tenon-${name}-shared SHARED ${package_files}/${name}.cpp)
  set_target_properties(tenon-${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  set_target_properties(tenon-${name}-shared PROPERTIES OUTPUT_NAME tenon-${name} UNITY_BUILD OFF
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
  add_dependencies(tenon-${name}-shared tenon-${name})
  target_link_libraries(tenon-${name}-shared PRIVATE
      -Wl,--whole-archive $<TARGET_FILE:tenon-${name}> -Wl,--no-whole-archive ${library_LINKS})
  foreach(required IN LISTS library_REQUIRES)
    target_link_libraries(tenon-${name}-shared PRIVATE tenon-${required})
  endforeach()
  target_link_options(tenon-${name}-shared PRIVATE -Wl,--version-script=${exports} -Wl,--gc-sections
      $<$<NOT:$<BOOL:${TENON_SANITIZE}>>:-Wl,-z,defs>)
  install(TARGETS tenon-${name} tenon-${name}-shared COMPONENT libraries)

  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM library_REQUIRES PREPEND tenon- OUTPUT_VARIABLE required_packages)
  list(JOIN required_packages " " required_packages)
  list(JOIN library_LINKS " " link_flags)
  list(TRANSFORM library_INCLUDES PREPEND " -I" OUTPUT_VARIABLE include_flags)
  list(JOIN include_flags "" include_flags)
  configure_file(${package_templates}/library.cmake.in ${package_files}/Tenon-${name}.cmake @ONLY)
  configure_file(${package_templates}/library.pc.in ${package_files}/tenon-${name}.pc @ONLY)
  install(FILES ${package_files}/Tenon-${name}.cmake DESTINATION ${package_destination} COMPONENT libraries)
  install(FILES ${package_files}/tenon-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT libraries)
endfunction()

tenon_install_library(abi EXPORTS tenon_*
    DESCRIPTION "Layouts, tables, call plans and symbols of the Itanium and Microsoft C++ ABIs")
# The caller's module must come from the same LLVM, so this one uses the shared libLLVM.
tenon_install_library(emit EXPORTS tenon_emit* tenon_body_* REQUIRES abi INCLUDES ${LLVM_INCLUDE_DIRS}
    LINKS -L${LLVM_LIBRARY_DIR} -lLLVM
    DESCRIPTION "LLVM IR for C++ calls, classes and exceptions under the Itanium and Microsoft ABIs")
