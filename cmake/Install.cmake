# The install rules: the tool, its templates, the libraries, and the files by which other builds find
# them. Every path is relative to the prefix, so an installed tree can be moved.

include(CMakePackageConfigHelpers)
set(package_source "${CMAKE_CURRENT_LIST_DIR}/package")
set(package_build "${PROJECT_BINARY_DIR}/package")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ecsgen")

# Each part has an export file of its own, so that a machine without Jansson can use the others.
function(ecsgen_install_part target name)
    install(TARGETS ${target} EXPORT ecsgen-${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT ecsgen-${name} NAMESPACE ecsgen:: DESTINATION "${package_folder}")
endfunction()

# ecsgen_install_library(NAME PC_NAME DESCRIPTION REQUIRES LIBS)
function(ecsgen_install_library name pc_name pc_description pc_requires pc_libs)
    if(NOT TARGET ecsgen_${name})
        return()
    endif()
    if(APPLE)
        set_property(TARGET ecsgen_${name} APPEND PROPERTY INSTALL_RPATH "@loader_path")
    else()
        set_property(TARGET ecsgen_${name} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
    endif()
    ecsgen_install_part(ecsgen_${name} ${name})

    foreach(kind BIN LIB INCLUDE)
        file(RELATIVE_PATH pc_to_${kind} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_${kind}DIR}")
        string(REGEX REPLACE "/$" "" pc_to_${kind} "${pc_to_${kind}}")
    endforeach()
    configure_file("${package_source}/ecsgen.pc.in" "${package_build}/${pc_name}.pc" @ONLY)
    install(FILES "${package_build}/${pc_name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

if(TARGET ecsgen)
    set_target_properties(ecsgen PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    ecsgen_install_part(ecsgen tool)
    if(LibClang_DLL)
        install(FILES "${LibClang_DLL}" TYPE BIN)
    endif()
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/templates" DESTINATION "${CMAKE_INSTALL_DATADIR}/ecsgen")
endif()

ecsgen_install_library(runtime ecsgen "${PROJECT_DESCRIPTION}" "" "-pthread")
ecsgen_install_library(spatial ecsgen-spatial "Transforms and visibility for ecsgen" "ecsgen cglm" "-lm")
ecsgen_install_library(scene ecsgen-scene "Saving and loading ecsgen worlds as JSON" "ecsgen jansson" "-lm")
ecsgen_install_library(delta ecsgen-delta "Snapshots and replication of ecsgen worlds" "ecsgen" "")
ecsgen_install_library(search ecsgen-search "Queries from text for ecsgen" "ecsgen" "")
ecsgen_install_library(inspector ecsgen-inspector "A running ecsgen world in the browser" "ecsgen-search" "-lcivetweb")

install(DIRECTORY "${PROJECT_SOURCE_DIR}/runtime/include/" "${PROJECT_SOURCE_DIR}/schema/include/"
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
if(TARGET ecsgen_spatial)
    get_target_property(generated ecsgen_spatial ECSGEN_OUTPUT_DIRECTORY)
    install(FILES "${generated}/spatial.ecs.h" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endif()

write_basic_package_version_file("${package_build}/ecsgen-config-version.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${package_source}/ecsgen-config.cmake" "${package_build}/ecsgen-config-version.cmake"
              "${package_source}/EcsgenEarly.cmake" "${CMAKE_CURRENT_LIST_DIR}/EcsgenGenerate.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/EcsgenFlags.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/FindJansson.cmake" "${CMAKE_CURRENT_LIST_DIR}/Findcglm.cmake"
              "${CMAKE_CURRENT_LIST_DIR}/FindCivetWeb.cmake"
        DESTINATION "${package_folder}")

if(ECSGEN_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build")
    set(CPACK_PACKAGE_CONTACT "The ecsgen maintainers")
    set(CPACK_PACKAGE_DESCRIPTION "The generator, its templates, and the libraries that generated code links.")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcglm-dev, libjansson-dev, libcivetweb-dev")
    # libclang's own stddef.h and the like are in a package that the library does not depend on.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "m4, libc6-dev")
    if(LibClang_INCLUDE_DIR MATCHES "/llvm-([0-9]+)/")
        string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libclang-common-${CMAKE_MATCH_1}-dev")
    endif()
    include(CPack)
endif()
