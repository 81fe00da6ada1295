# Installs the compiler, and describes the .deb and the tarball that `make package` writes.
set(documents ${CMAKE_INSTALL_DATADIR}/doc/tenon)

# tenon finds lib/tenon from its own place, whatever the platform calls its library directory.
install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon DESTINATION bin COMPONENT compiler)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/tenon DESTINATION lib COMPONENT compiler)
file(GLOB fetchers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/windows/fetch-*)
install(PROGRAMS ${fetchers} ${PROJECT_SOURCE_DIR}/runtime/windows/data-directory
    ${PROJECT_SOURCE_DIR}/runtime/windows/private-apt DESTINATION lib/tenon COMPONENT compiler)

# The files for build systems find the programs from their own place, here as when installed.
set(shared ${PROJECT_BINARY_DIR}/share/tenon)
install(DIRECTORY ${shared} DESTINATION share COMPONENT compiler USE_SOURCE_PERMISSIONS)

# The other arguments name the templates of its tools.
function(tenon_add_toolchain_file name triple system processor)
  set(tools)
  foreach(part IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part}-tools.cmake.in)
    file(READ ${part}-tools.cmake.in text)
    string(CONFIGURE "${text}" text @ONLY)
    string(APPEND tools "${text}")
  endforeach()
  configure_file(toolchain.cmake.in ${shared}/${name}.cmake @ONLY)
endfunction()

# PROCESSOR is Windows's name for it, and FAMILY Meson's.
function(tenon_add_files_for_windows cpu processor family)
  set(triple ${cpu}-pc-windows-msvc)
  tenon_add_toolchain_file(${triple} ${triple} Windows ${processor} gnu windows)
  tenon_add_toolchain_file(${triple}-cl ${triple} Windows ${processor} cl windows)
  configure_file(nm.in ${shared}/${triple}-nm @ONLY)
  configure_file(cross.ini.in ${shared}/${triple}-cl.ini @ONLY)
endfunction()
tenon_add_files_for_windows(x86_64 AMD64 x86_64)
tenon_add_files_for_windows(i686 x86 x86)
tenon_add_toolchain_file(aarch64-linux-gnu aarch64-linux-gnu Linux aarch64 gnu)
tenon_add_toolchain_file(i686-linux-gnu i686-linux-gnu Linux i686 gnu)

foreach(name tenon tenon-cc tenon-c++ tenon-cl tenon-link tenon-lib tenon-rc tenon-mt)
  install(FILES tenon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${name}.1 COMPONENT compiler)
  install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
      RENAME ${name} COMPONENT compiler)
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE copyright required-packages.txt
    recommended-packages.txt DESTINATION ${documents} COMPONENT compiler)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${documents}
    COMPONENT compiler PATTERN __pycache__ EXCLUDE)

# The notices of the code that is linked into Tenon or its runtimes, as Debian gives them.
foreach(package libclang-22-dev libstdc++-12-dev libsqlite3-dev zlib1g-dev libzstd-dev nlohmann-json3-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${documents}/licences RENAME ${package}.txt COMPONENT compiler)
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/lib/tenon/windows/sdk-copyright DESTINATION ${documents}/licences
    RENAME mingw-w64.txt COMPONENT compiler OPTIONAL)

set(CPACK_PACKAGE_NAME tenon)
set(CPACK_PACKAGE_CONTACT "Tenon's maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "C, C++ and Objective-C compiler for Linux and Windows")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Tenon builds Linux programs, and MSVC-compatible Windows programs with no
Microsoft SDK. It has a numerical stability sanitizer, a cross-referencer, and
libraries that give any language the Microsoft and Itanium C++ ABIs.")
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME tenon-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

function(tenon_read_packages variable file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} packages)
  list(JOIN packages ", " packages)
  set(${variable} ${packages} PARENT_SCOPE)
endfunction()
tenon_read_packages(CPACK_DEBIAN_PACKAGE_DEPENDS required-packages.txt)
tenon_read_packages(CPACK_DEBIAN_PACKAGE_RECOMMENDS recommended-packages.txt)
include(CPack)
