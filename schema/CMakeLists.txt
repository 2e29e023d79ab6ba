# The standard schema, built like any user's module. <ecsgen/schema.h> needs no building.
if(NOT TARGET cglm::cglm)
    return()
endif()

# Other modules' descriptors point to this one's, and MSVC cannot put the address of a DLL's data in a constant.
if(MSVC)
    set(linkage STATIC)
endif()
add_library(ecsgen_spatial ${linkage} spatial/transforms.c spatial/visibility.c)
target_include_directories(ecsgen_spatial PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(ecsgen_spatial PUBLIC cglm::cglm $<$<BOOL:${UNIX}>:m>)
# A matrix is worked out in two places, which must round alike.
target_compile_options(ecsgen_spatial PRIVATE $<IF:$<BOOL:${MSVC}>,/fp:strict,-ffp-contract=off>)
ecsgen_generate(ecsgen_spatial HEADERS include/ecsgen/spatial.h)
ecsgen_warnings(ecsgen_spatial)
