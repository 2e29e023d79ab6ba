# How tests/cross builds Jansson and cmocka for another platform: static, and nothing else of theirs.
set(CMAKE_BUILD_TYPE None CACHE STRING "")
set(CMAKE_POSITION_INDEPENDENT_CODE ON CACHE BOOL "")
foreach(option BUILD_SHARED_LIBS JANSSON_BUILD_DOCS JANSSON_EXAMPLES USE_WINDOWS_CRYPTOAPI WITH_EXAMPLES)
    set(${option} OFF CACHE BOOL "")
endforeach()
set(JANSSON_WITHOUT_TESTS ON CACHE BOOL "")
set(WITH_STATIC_LIB ON CACHE BOOL "")
