# Gives the product's targets the names and properties that users see.

# Position-independent even when static, so that a plugin can link it.
function(ecsgen_publish_library name)
    set(target ecsgen_${name})
    add_library(ecsgen::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        C_VISIBILITY_PRESET hidden
        DEFINE_SYMBOL EG_BUILD_SHARED
        POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

function(ecsgen_publish_targets)
    if(TARGET ecsgen)
        # The empty expression keeps multi-config generators from adding a subfolder.
        set_target_properties(ecsgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin$<0:>")
    endif()
    foreach(name runtime spatial scene delta search inspector)
        if(TARGET ecsgen_${name})
            ecsgen_publish_library(${name})
        endif()
    endforeach()
    target_include_directories(ecsgen_runtime PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/schema/include>")
endfunction()

# Generated code is out of date when a template is newer.
file(GLOB_RECURSE templates "${PROJECT_SOURCE_DIR}/templates/*.m4")
set_property(GLOBAL PROPERTY ECSGEN_TEMPLATES ${templates})
