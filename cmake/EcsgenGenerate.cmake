# ecsgen_generate(TARGET [MODULE name] HEADERS header... [FLAGS flag...])
#
# Runs the generator on the headers, compiles NAME.ecs.c into TARGET, puts NAME.ecs.h on the include
# path of TARGET and of what links it, and links ecsgen::runtime. MODULE defaults to the first header's
# EG_MODULE or else its stem. The parser gets the target's include directories and definitions, and FLAGS.
# Call it again for another module, another target, or more headers of the same module.
#
# The target ecsgen_headers generates every module and compiles none.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

function(ecsgen_generate target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" MODULE "HEADERS;FLAGS")
    _ecsgen_check_call(${target})

    set(headers "")
    foreach(header IN LISTS arg_HEADERS)
        get_filename_component(header "${header}" ABSOLUTE)
        list(APPEND headers "${header}")
    endforeach()
    set(module "${arg_MODULE}")
    if(module STREQUAL "")
        list(GET headers 0 first)
        _ecsgen_default_module(module "${first}")
    endif()

    get_property(known TARGET ${target} PROPERTY ECSGEN_HEADERS_${module} SET)
    set_property(TARGET ${target} APPEND PROPERTY ECSGEN_HEADERS_${module} ${headers})
    set_property(TARGET ${target} APPEND PROPERTY ECSGEN_FLAGS_${module} ${arg_FLAGS})
    _ecsgen_reach_headers(${target} ${module})
    if(NOT known)
        _ecsgen_add_rule(${target} ${module})
        if(COMMAND _ecsgen_generate_early)
            # At the end of this directory, when the target has its include directories.
            cmake_language(EVAL CODE "cmake_language(DEFER CALL _ecsgen_generate_early ${target} ${module})")
        endif()
    endif()
endfunction()

function(_ecsgen_check_call target)
    if(NOT TARGET ${target})
        message(FATAL_ERROR "ecsgen_generate: ${target} is not a target. Call add_executable or add_library first.")
    elseif(arg_UNPARSED_ARGUMENTS OR NOT arg_HEADERS)
        message(FATAL_ERROR "Usage: ecsgen_generate(TARGET [MODULE name] HEADERS header... [FLAGS flag...])")
    elseif(DEFINED arg_MODULE AND NOT arg_MODULE MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "ecsgen_generate: the module name \"${arg_MODULE}\" is not a C identifier.")
    elseif(NOT CMAKE_C_COMPILER_LOADED)
        message(FATAL_ERROR "ecsgen_generate: generated code is C. Add C to the languages in project().")
    endif()
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        message(FATAL_ERROR "ecsgen_generate: ${target} must compile code. Make it a STATIC or OBJECT library.")
    endif()
endfunction()

function(_ecsgen_default_module result header)
    get_filename_component(name "${header}" NAME_WE)
    if(EXISTS "${header}")
        file(STRINGS "${header}" line REGEX "^[ \t]*EG_MODULE[ \t]*\\(" LIMIT_COUNT 1 ENCODING UTF-8)
        if(line MATCHES "\\([ \t]*([A-Za-z0-9_]+)")
            set(name ${CMAKE_MATCH_1})
        endif()
    endif()
    string(MAKE_C_IDENTIFIER "${name}" name)
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# The output includes each header through the include path, so add the folder of any that is not on it.
# Headers with the same name are told apart by their folders, which needs the folder above.
function(_ecsgen_reach_headers target module)
    get_property(headers TARGET ${target} PROPERTY ECSGEN_HEADERS_${module})
    list(REMOVE_DUPLICATES headers)
    list(TRANSFORM headers REPLACE "^.*/" "" OUTPUT_VARIABLE names)
    foreach(header name IN ZIP_LISTS headers names)
        get_filename_component(folder "${header}" DIRECTORY)
        set(others ${names})
        list(FIND others "${name}" index)
        list(REMOVE_AT others ${index})
        if(name IN_LIST others)
            get_filename_component(folder "${folder}" DIRECTORY)
        endif()
        _ecsgen_public_folder(reached ${target} "${folder}")
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${reached}>")
    endforeach()
endfunction()

# The include directory of TARGET that holds FOLDER, or else FOLDER.
function(_ecsgen_public_folder result target folder)
    get_property(roots TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(TRANSFORM roots REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
    set(${result} "${folder}" PARENT_SCOPE)
    foreach(root IN LISTS roots)
        cmake_path(IS_PREFIX root "${folder}" NORMALIZE holds)
        if(holds)
            set(${result} "${root}" PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

# Only the flags that choose what a header says: libclang refuses many of another compiler's.
function(_ecsgen_preprocessor_flags result text)
    separate_arguments(flags NATIVE_COMMAND "${text}")
    string(REGEX REPLACE "(^|;)(-[DUI]);" "\\1\\2" flags "${flags}")
    list(FILTER flags INCLUDE REGEX "^-[DUI].")
    string(REPLACE ">" "$<ANGLE-R>" flags "${flags}")
    string(REPLACE "," "$<COMMA>" flags "${flags}")
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# When cross-compiling, the parser must see the target's predefined macros and system headers.
function(_ecsgen_platform_flags result)
    set(flags "")
    if(CMAKE_CROSSCOMPILING)
        set(triple "${CMAKE_C_COMPILER_TARGET}")
        if(NOT triple)
            execute_process(COMMAND "${CMAKE_C_COMPILER}" -dumpmachine
                            OUTPUT_VARIABLE triple OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
        endif()
        if(triple)
            list(APPEND flags "--target=${triple}")
        endif()
        # After libclang's own builtin headers, which no other compiler's can stand in for.
        foreach(folder IN LISTS CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES)
            if(NOT EXISTS "${folder}/stdatomic.h" AND NOT folder MATCHES "include-fixed$")
                list(APPEND flags "-idirafter${folder}")
            endif()
        endforeach()
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND flags "--sysroot=${CMAKE_SYSROOT}")
    elseif(APPLE AND IS_DIRECTORY "${CMAKE_OSX_SYSROOT}")
        list(APPEND flags -isysroot "${CMAKE_OSX_SYSROOT}")
    endif()
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# The parser's flags, as a list of generator expressions.
function(_ecsgen_parser_flags result target module)
    _ecsgen_platform_flags(flags)
    _ecsgen_preprocessor_flags(common "${CMAKE_C_FLAGS}")
    list(APPEND flags ${common})
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
        string(TOUPPER "${config}" upper)
        _ecsgen_preprocessor_flags(own "${CMAKE_C_FLAGS_${upper}}")
        list(APPEND flags "$<$<CONFIG:${config}>:${own}>")
    endforeach()
    set(includes "$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    list(APPEND flags
        "$<$<BOOL:${includes}>:-I$<JOIN:${includes},$<SEMICOLON>-I>>"
        "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},$<SEMICOLON>-D>>"
        "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,INCLUDE,^-[DUI].>"
        "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},ECSGEN_FLAGS_${module}>>")
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

function(_ecsgen_add_rule target module)
    get_target_property(folder ${target} BINARY_DIR)
    string(APPEND folder "/${target}.ecsgen")
    if(CMAKE_CONFIGURATION_TYPES)
        string(APPEND folder "/$<CONFIG>")
    endif()
    set(base "${folder}/${module}")
    set(headers "$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:${target},ECSGEN_HEADERS_${module}>>")

    # A file of arguments, because a command line would lose the definitions that are only for C.
    _ecsgen_parser_flags(flags ${target} ${module})
    set(arguments --module ${module} -o "${folder}" --depfile "${base}.d" --stamp "${base}.stamp"
                  "${headers}" -- "${flags}")
    file(GENERATE OUTPUT "${base}.args" CONTENT "$<JOIN:${arguments},\n>\n"
         CONDITION $<COMPILE_LANGUAGE:C> TARGET ${target})

    # The stamp is the output, so that code which comes out the same is not compiled again.
    get_property(templates GLOBAL PROPERTY ECSGEN_TEMPLATES)
    add_custom_command(
        OUTPUT "${base}.stamp"
        BYPRODUCTS "${base}.ecs.h" "${base}.ecs.c"
        COMMAND "$<TARGET_FILE:ecsgen::ecsgen>" "@${base}.args"
        DEPENDS ecsgen::ecsgen "$<TARGET_FILE:ecsgen::ecsgen>" "${base}.args" "${headers}" ${templates}
        DEPFILE "${base}.d"
        COMMENT "Generating ${module}.ecs.h and ${module}.ecs.c for ${target}"
        VERBATIM)

    # A target of its own drives the rule, which lets TARGET be from another directory.
    add_custom_target(${target}_${module}_ecsgen DEPENDS "${base}.stamp")
    add_dependencies(${target} ${target}_${module}_ecsgen)
    if(NOT TARGET ecsgen_headers)
        add_custom_target(ecsgen_headers)
    endif()
    add_dependencies(ecsgen_headers ${target}_${module}_ecsgen)

    _ecsgen_use_output(${target} "${folder}" ${module})
endfunction()

function(_ecsgen_use_output target folder module)
    set(source "${folder}/${module}.ecs.c")
    target_sources(${target} PRIVATE "${source}")
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "")
        string(REPLACE "$<CONFIG>" "${config}" path "${source}")
        set_source_files_properties("${path}" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    endforeach()
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    set_property(TARGET ${target} PROPERTY ECSGEN_OUTPUT_DIRECTORY "${folder}")

    # target_link_libraries would force its keyword or its plain form on the user's own calls.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ecsgen::runtime)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ecsgen::runtime)
endfunction()

cmake_policy(POP)
