# Linux on another processor, with the Debian cross-compiler that ECSGEN_TRIPLE names.
set(triple "$ENV{ECSGEN_TRIPLE}")
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${triple}")
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${triple}-gcc)
set(CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER-NOTFOUND)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# Floats come out as on x86-64 without fused multiply-add, and without the x87's excess precision.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL i686)
    set(CMAKE_C_FLAGS_INIT "-msse2 -mfpmath=sse -D_FILE_OFFSET_BITS=64")
    set(CMAKE_CROSSCOMPILING_EMULATOR env)
else()
    set(CMAKE_C_FLAGS_INIT -ffp-contract=off)
    set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR})
endif()

set(CMAKE_FIND_ROOT_PATH /usr/${triple})
include("${CMAKE_CURRENT_LIST_DIR}/target-only.cmake")
