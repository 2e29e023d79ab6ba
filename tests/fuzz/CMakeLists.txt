option(ECSGEN_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

ecsgen_add_subfolders()
