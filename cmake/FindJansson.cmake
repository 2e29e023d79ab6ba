# Finds Jansson, which Debian ships without a CMake package, and defines Jansson::Jansson.

# The project's own copy comes first, as Jansson's sources or its package name it.
foreach(_jansson_target jansson::jansson jansson)
    if(TARGET ${_jansson_target} AND NOT TARGET Jansson::Jansson)
        add_library(Jansson::Jansson INTERFACE IMPORTED)
        target_link_libraries(Jansson::Jansson INTERFACE ${_jansson_target})
        # Built from its sources, it has its headers here, and does not say so.
        get_target_property(_jansson_folder ${_jansson_target} BINARY_DIR)
        if(EXISTS "${_jansson_folder}/include/jansson.h")
            target_include_directories(Jansson::Jansson INTERFACE "${_jansson_folder}/include")
        endif()
    endif()
endforeach()
if(TARGET Jansson::Jansson)
    set(Jansson_FOUND TRUE)
    return()
endif()

find_path(Jansson_INCLUDE_DIR jansson.h)
find_library(Jansson_LIBRARY jansson)
mark_as_advanced(Jansson_INCLUDE_DIR Jansson_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Jansson REQUIRED_VARS Jansson_LIBRARY Jansson_INCLUDE_DIR)

if(Jansson_FOUND AND NOT TARGET Jansson::Jansson)
    add_library(Jansson::Jansson UNKNOWN IMPORTED)
    set_target_properties(Jansson::Jansson PROPERTIES
        IMPORTED_LOCATION "${Jansson_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${Jansson_INCLUDE_DIR}")
endif()
