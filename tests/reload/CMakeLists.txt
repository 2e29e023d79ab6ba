if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

# Two builds of one plugin, each with its own copy of the runtime.
foreach(version 1 2)
    add_library(reload_plugin_${version} MODULE plugin.c forms.c)
    target_compile_definitions(reload_plugin_${version} PRIVATE VERSION=${version})
    ecsgen_generate(reload_plugin_${version} HEADERS host.h)
    ecsgen_generate(reload_plugin_${version} HEADERS plugin.h)
    ecsgen_generate(reload_plugin_${version} HEADERS forms.h)
    ecsgen_warnings(reload_plugin_${version})
endforeach()

ecsgen_test(reload SOURCES reload.c HEADERS host.h LIBRARIES test_support ${CMAKE_DL_LIBS}
    DEFINITIONS "PLUGIN_1=\"$<TARGET_FILE:reload_plugin_1>\"" "PLUGIN_2=\"$<TARGET_FILE:reload_plugin_2>\"")
add_dependencies(test_reload reload_plugin_1 reload_plugin_2)
