# find_package(Tenon) gives Tenon::NAME, which is shared, and Tenon::NAME-static for each library.
file(GLOB _tenon_libraries "${CMAKE_CURRENT_LIST_DIR}/Tenon-*.cmake")
foreach(_tenon_library IN LISTS _tenon_libraries)
  include("${_tenon_library}")
endforeach()
unset(_tenon_library)
unset(_tenon_libraries)
