#!/bin/sh
# Prints an #include for each standard header of Microsoft's STL.
for path in "$TENON_MSVC_STL"/*; do
  case ${path##*/} in
    *.* | x* | experimental | hash_*) ;;
    *) echo "#include <${path##*/}>" ;;
  esac
done
