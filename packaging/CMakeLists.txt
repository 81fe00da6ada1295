# Installs the compiler, and describes the .deb and the tarball that `make package` writes.
set(documents ${CMAKE_INSTALL_DATADIR}/doc/tenon)

# tenon finds lib/tenon from its own place, whatever the platform calls its library directory.
install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon DESTINATION bin COMPONENT compiler)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/tenon DESTINATION lib COMPONENT compiler)
file(GLOB fetchers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/windows/fetch-*)
install(PROGRAMS ${fetchers} ${PROJECT_SOURCE_DIR}/runtime/windows/data-directory
    DESTINATION lib/tenon COMPONENT compiler)

function(tenon_install_toolchain_file triple system processor)
  configure_file(toolchain.cmake.in ${triple}.cmake @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${triple}.cmake DESTINATION share/tenon COMPONENT compiler)
endfunction()
tenon_install_toolchain_file(x86_64-pc-windows-msvc Windows AMD64)
tenon_install_toolchain_file(i686-pc-windows-msvc Windows x86)
tenon_install_toolchain_file(aarch64-linux-gnu Linux aarch64)

foreach(name tenon tenon-cc tenon-c++)
  install(FILES tenon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${name}.1 COMPONENT compiler)
  install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
      RENAME ${name} COMPONENT compiler)
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE copyright required-packages.txt
    recommended-packages.txt DESTINATION ${documents} COMPONENT compiler)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${documents}
    COMPONENT compiler PATTERN __pycache__ EXCLUDE)

# The notices of the code that is linked into Tenon or its runtimes, as Debian gives them.
foreach(package libclang-22-dev libstdc++-12-dev libsqlite3-dev zlib1g-dev libzstd-dev nlohmann-json3-dev
    mingw-w64-x86-64-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${documents}/licences RENAME ${package}.txt COMPONENT compiler)
endforeach()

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
