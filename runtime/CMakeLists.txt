# Each folder uses only those before it.
file(GLOB sources CONFIGURE_DEPENDS base/*.c storage/*.c relations/*.c query/*.c world/*.c
    tracking/*.c transfer/*.c inspect/*.c schedule/*.c)

add_library(ecsgen_runtime ${sources})
target_include_directories(ecsgen_runtime
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ecsgen_runtime PRIVATE ${ECSGEN_THREAD_LIBRARY})
if(NOT ECSGEN_THREADS)
    target_compile_definitions(ecsgen_runtime PUBLIC EG_NO_THREADS)
endif()
# Unasked, cl.exe has neither C11 nor a conforming preprocessor.
if(MSVC)
    target_compile_features(ecsgen_runtime PUBLIC c_std_11)
    target_compile_options(ecsgen_runtime PUBLIC
        "$<$<OR:$<COMPILE_LANG_AND_ID:C,MSVC>,$<COMPILE_LANG_AND_ID:CXX,MSVC>>:/Zc:preprocessor>")
endif()
# So that a linker that drops unused sections keeps only the functions that a program reaches.
if(MSVC)
    target_compile_options(ecsgen_runtime PRIVATE /Gy)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(ecsgen_runtime PRIVATE -ffunction-sections -fdata-sections)
endif()
ecsgen_warnings(ecsgen_runtime)

add_custom_target(ecsgen_amalgamation COMMENT "Writing the runtime as one source and one header" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}/amalgamation" -P "${PROJECT_SOURCE_DIR}/cmake/Amalgamate.cmake")

add_subdirectory(delta)
add_subdirectory(scene)
add_subdirectory(search)
add_subdirectory(inspector)
