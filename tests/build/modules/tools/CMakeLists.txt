add_executable(editor editor.c)
