add_library(shapes SHARED shapes.cpp)
set_target_properties(shapes PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
