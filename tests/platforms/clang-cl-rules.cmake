# lld-link makes archives too, if /lib comes first.
set(CMAKE_C_CREATE_STATIC_LIBRARY "<CMAKE_AR> /lib /nologo /out:<TARGET> <OBJECTS>")
