# Finds cglm and defines cglm::cglm. We use only its inline functions, so the headers are enough.

# The project's own copy comes first, and then cglm's package, which would refuse to load after our target.
foreach(_cglm_target cglm_headers cglm)
    if(TARGET ${_cglm_target} AND NOT TARGET cglm::cglm)
        add_library(cglm::cglm INTERFACE IMPORTED)
        target_link_libraries(cglm::cglm INTERFACE ${_cglm_target} $<$<BOOL:${UNIX}>:m>)
    endif()
endforeach()
if(NOT TARGET cglm::cglm AND NOT cglm_INCLUDE_DIR)
    find_package(cglm CONFIG QUIET)
endif()
if(TARGET cglm::cglm)
    set(cglm_FOUND TRUE)
    return()
endif()

find_path(cglm_INCLUDE_DIR cglm/struct.h)
mark_as_advanced(cglm_INCLUDE_DIR)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(cglm REQUIRED_VARS cglm_INCLUDE_DIR)

if(cglm_FOUND)
    add_library(cglm::cglm INTERFACE IMPORTED)
    set_target_properties(cglm::cglm PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${cglm_INCLUDE_DIR}")
    if(UNIX)
        set_target_properties(cglm::cglm PROPERTIES INTERFACE_LINK_LIBRARIES m)
    endif()
endif()
