# macOS on Apple silicon, through zig's clang and its copy of the system's headers.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER "$ENV{ECSGEN_ZIG}/macos-cc")
set(CMAKE_AR "$ENV{ECSGEN_ZIG}/macos-ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "$ENV{ECSGEN_ZIG}/macos-ranlib" CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "")
include("${CMAKE_CURRENT_LIST_DIR}/target-only.cmake")
