# shellcheck shell=bash disable=SC2154 # variables and functions are shared with `check`
# Generated code against the compiler that builds it, and against other versions of itself.

generate() { "$prefix/bin/ecsgen" "$@"; }

# with_runtime COMPILER ARGUMENT...
with_runtime() {
    "$@" -I. -I"$prefix/include" ${SANITIZE:+"-fsanitize=$SANITIZE"} "$prefix"/lib*/libecsgen_runtime.a -pthread
}

# The macros of game.h that start with a name and an underscore.
variants() { grep -oE '\b([A-Z][a-z]+|[a-z]+)_[A-Z_]+\b' game.h | sort -u; }

check_unseen() {
    use_static
    copy unseen
    generate game.h
    local compiler macro
    for compiler in gcc clang tcc; do
        command -v "$compiler" || continue
        "$compiler" -I"$prefix/include" -Wall -Werror -c game.ecs.c
        "$compiler" -I"$prefix/include" -Wall -Werror -c game.ecs.c -DWIDE
        for macro in $(variants); do
            # Other compilers are asked only about the conditions within a type or around an annotation.
            [[ $compiler == tcc && $macro =~ ^(Wrapped|Window_AS|Order|Counter|Speed|Recruit|Movers|Payload) ]] && continue
            if "$compiler" -I"$prefix/include" -w -c game.ecs.c "-D$macro" 2>log; then fail "$compiler accepts $macro"; fi
            grep -q "${macro%%_*}.*ecsgen" log || fail "$compiler does not name the cause of $macro: $(<log)"
        done
    done
}

plugin_version() {
    generate game.h -- "-D$1"
    with_runtime "$CC" "-D$1" -shared -fPIC -o "$1.so" plugin.c game.ecs.c
}

check_versions() {
    use_static
    copy versions
    with_runtime "$CC" -o host host.c -ldl
    plugin_version FIRST
    plugin_version SAME
    local macro
    for macro in $(variants); do
        plugin_version "$macro"
        prints $'registered\nrefused\nregistered' ./host ./FIRST.so "./$macro.so" ./SAME.so 2>log
        grep "game_register.* ${macro%%_*} " log || fail "$macro is not named: $(<log)"
        prints $'registered\nrefused' ./host "./$macro.so" ./FIRST.so
    done
}

addon_with_version() {
    generate game.h -- "-D$1"
    with_runtime "$CC" "-D$1" -o addon addon.o addon.ecs.o plugin.c game.ecs.c
    ./addon 2>log
}

check_imports() {
    use_static
    copy versions
    generate addon.h -- -I.
    "$CC" -I"$prefix/include" -c addon.c addon.ecs.c
    prints registered addon_with_version Health_DEFAULT
    local macro
    for macro in Health_TRANSIENT Mood_VALUES Awake_CLAUSE; do
        prints refused addon_with_version "$macro"
        grep "addon_register.* ${macro%%_*} " log || fail "$macro is not named: $(<log)"
    done
}

# links_in_cxx RESULT HEADERS FLAG...
links_in_cxx() {
    # shellcheck disable=SC2086
    generate $2 -- "${@:3}"
    "$CC" -I"$prefix/include" "${@:3}" -c game.ecs.c
    with_runtime c++ -std=c++17 "${@:3}" -Wall -Wextra -Wpedantic -Werror -o game main.cpp game.ecs.o
    prints "$1" ./game
}

check_linkage() {
    command -v c++ || exit 77
    use_static
    copy linkage
    links_in_cxx 4 "game.h clock.h" -DSTORAGE= -DSYSTEM_BEFORE_LIBRARY
    links_in_cxx 2 game.h -DSTORAGE= -DWITH_HOOK
    links_in_cxx 4 "--module=game clock.h game.h" -DSTORAGE=extern
    # C++ that only calls the systems may include the annotated header first.
    printf '#include "game.h"\n#include "game.ecs.h"\n' | c++ -xc++ -fsyntax-only -DSTORAGE=extern -I. -I"$prefix/include" -
}

# A type of each role is named after each parameter and variable of the templates. <string.h> has `index`.
check_template_words() {
    use_static
    local role word words
    words=$(cat "$root"/templates/*.m4 | grep -vE '^(m4_dnl|/\*| \*|#)' |
        grep -oP '(\*|(_t|_iter|_event|_entity|_collection|bool|\$\d) )\K(?!ecsgen_|eg_|const|index)[a-z_]+(?= =|[,)])' | sort -u)
    for role in 'EG_COMPONENT(toggle, default(1)) typedef struct { EG_KEY int x; } @; EG_QUERY(self Up y) typedef struct { @ *x; } Of@;' \
        'EG_RELATION(symmetric) typedef int @;' 'EG_MESSAGE() typedef int @;' 'EG_BUNDLE() typedef struct { Part x; } @;' \
        'EG_QUERY(order by x) typedef struct { Part *x; } @;'; do
        {
            echo '#include <ecsgen/schema.h>'
            echo 'EG_COMPONENT() typedef int Part; EG_RELATION_TAG(Up);'
            for word in $words; do echo "${role//@/$word}"; done
        } >game.h
        generate game.h
        "$CC" -I"$prefix/include" -Wall -Werror -fsyntax-only game.ecs.c
    done
}

check_one_file() {
    use_static
    copy linkage
    generate game.h -- -DSTORAGE=
    generate clock.h -- -DSTORAGE=
    printf '#include "game.ecs.c"\n#include "clock.ecs.c"\n' >all.c
    "$CC" -I"$prefix/include" -DSTORAGE= -Wall -Werror -c all.c
}
