# An installed generator can run while CMake configures, so that an editor finds NAME.ecs.h before the
# first build. Generator expressions have no value yet, so this is a guess, and fails quietly. The build
# always generates again.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# The -I and -D flags of TARGET and of all that it links, as far as they are plain.
function(_ecsgen_plain_flags result target)
    set(flags "")
    set(seen "")
    set(waiting ${target})
    set(kind "")
    while(waiting)
        list(POP_FRONT waiting next)
        if(NOT TARGET "${next}" OR next IN_LIST seen)
            continue()
        endif()
        list(APPEND seen ${next})
        get_property(includes TARGET ${next} PROPERTY ${kind}INCLUDE_DIRECTORIES)
        get_property(definitions TARGET ${next} PROPERTY ${kind}COMPILE_DEFINITIONS)
        get_property(libraries TARGET ${next} PROPERTY ${kind}LINK_LIBRARIES)
        list(TRANSFORM includes REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
        list(TRANSFORM includes PREPEND -I)
        list(TRANSFORM definitions PREPEND -D)
        list(APPEND flags ${includes} ${definitions})
        list(APPEND waiting ${libraries})
        set(kind INTERFACE_)
    endwhile()
    list(FILTER flags EXCLUDE REGEX "\\$<|>$")
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(_ecsgen_generate_early target module)
    get_property(folder TARGET ${target} PROPERTY ECSGEN_OUTPUT_DIRECTORY)
    if(CMAKE_CONFIGURATION_TYPES OR EXISTS "${folder}/${module}.ecs.h")
        return()
    endif()
    get_property(tool TARGET ecsgen::ecsgen PROPERTY LOCATION)
    get_property(headers TARGET ${target} PROPERTY ECSGEN_HEADERS_${module})
    get_property(own TARGET ${target} PROPERTY ECSGEN_FLAGS_${module})
    _ecsgen_plain_flags(flags ${target})
    execute_process(COMMAND "${tool}" --module ${module} -o "${folder}" ${headers} -- ${flags} ${own}
                    OUTPUT_QUIET ERROR_QUIET)
endfunction()

cmake_policy(POP)
