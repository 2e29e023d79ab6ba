# cmake -P Embed.cmake OUTPUT FILE...: writes the files as the table that inspector/server.h declares.

set(code "/* Generated from the files of the inspector's page. */\n#include \"inspector/server.h\"\n\n")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(i RANGE 4 ${last})
    get_filename_component(name "${CMAKE_ARGV${i}}" NAME)
    file(READ "${CMAKE_ARGV${i}}" digits HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
    string(APPEND code "static const unsigned char file_${i}[] = {\n${bytes}};\n\n")
    string(APPEND table "    {\"/${name}\", file_${i}, sizeof file_${i}},\n")
endforeach()
file(WRITE "${CMAKE_ARGV3}" "${code}const eg_page_file eg_page_files[] = {\n${table}    {NULL, NULL, 0}};\n")
