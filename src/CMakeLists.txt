tenon_add_layer(abi)
tenon_add_layer(emit tenon-abi tenon-llvm)
tenon_add_layer(lower tenon-emit tenon-clang)
