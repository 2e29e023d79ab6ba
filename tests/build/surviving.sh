# shellcheck shell=bash disable=SC2034,SC2119,SC2154 # variables and functions are shared with `check`
# The settings, paths and neighbours that real projects have.

check_flags() {
    use_static
    copy flags
    configure
    build
    prints "quoted split wrapped late precompiled standard" out/game
}

check_built_headers() {
    use_static
    copy waiting
    for generator in Ninja "Unix Makefiles"; do
        rm -rf out
        configure
        build --target game
        prints "8 items" out/game
    done
}

# CMake itself cannot write a Makefile for a path with a colon, or follow headers for Ninja through a quote.
check_odd_paths() {
    use_static
    local place
    for place in "Ninja/Smith, J: (a+b)" "Ninja/Jo's" "Unix Makefiles/Smith, Jo's (a+b)"; do
        generator=${place%%/*}
        mkdir -p "$place"
        (
            cd "$place" || exit
            game_works
            sed -i 's/default(.litres = 40)/default(.litres = 55)/' config/tuning.h
            build
            prints "wheel at 3, fuel 55" out/game
            [[ $place == "Ninja/Jo's" ]] || builds_nothing "a second build had work to do"
        )
    done
}

check_vendored() {
    pkg-config --exists cglm jansson || exit 77
    generator="Unix Makefiles"
    copy vendored
    mkdir "third party"
    copy_product "third party/ecsgen"
    printf '#!/bin/sh\ntouch "%s/ran"\nexec m4 "$@"\n' "$PWD" >"own m4"
    chmod +x "own m4"
    configure -DECSGEN_TOOL="$static_prefix/bin/ecsgen" -DM4_EXECUTABLE="$PWD/own m4"
    build
    prints "with our own cglm" out/game
    [[ -e ran ]] || fail "the m4 that CMake was given did not run"
    grep -rq OWN_JANSSON "out/third party/ecsgen/runtime/scene" || fail "the project's own Jansson was not used"
    builds_nothing "a second build had work to do"
}

stops_for() {
    if build >log 2>&1; then fail "$2 was accepted"; fi
    grep "$1" log || fail "$2 was not named: $(<log)"
}

check_checked_in() {
    use_static
    copy checked_in
    configure
    stops_for "ecsgen_update" "a missing file"
    build --target ecsgen_update
    build
    prints "3 lives" out/game
    builds_nothing "a second build had work to do"

    sed -i 's/default(3)/default(5)/' game.h
    stops_for "game.ecs.c' is out of date" "a stale file"
    build --target ecsgen_update
    sed -i 's/$/\r/' generated/*
    build
    prints "5 lives" out/game
    echo '/* by hand */' >>generated/game.ecs.h
    stops_for "game.ecs.h' is out of date" "an edited file"

    rm -rf out
    copy_product ecsgen
    configure -DCMAKE_DISABLE_FIND_PACKAGE_LibClang=ON -DCMAKE_DISABLE_FIND_PACKAGE_Jansson=ON -DM4_EXECUTABLE=OFF
    M4=false build
    prints "5 lives" out/game
}

# Files that are checked in on one platform are fresh on the others, or else do not compile there.
check_same_everywhere() {
    use_static
    copy everywhere
    local target flags=(-ffreestanding -nostdlibinc -Ilibc)
    mkdir libc
    printf '#include <stddef.h>\ntypedef struct file FILE;\n' >libc/stdio.h
    printf '#include <stddef.h>\nvoid *%s;\n' 'memcpy(void *, const void *, size_t), *memset(void *, int, size_t)' >libc/string.h
    generate game.h
    for target in x86_64-pc-windows-msvc i686-pc-windows-msvc x86_64-w64-mingw32 wasm32 aarch64-apple-macos; do
        generate --verify game.h -- --target=$target "${flags[@]}"
    done
    with_runtime "$CC" -DEG_PORTABLE -DWIDE -o game main.c game.ecs.c
    prints "24 bytes" ./game

    generate game.h -- -DPADDED
    "$CC" -I"$prefix/include" -DEG_PORTABLE -DPADDED -c game.ecs.c
    if "$CC" -I"$prefix/include" -DEG_PORTABLE -DPADDED -DWIDE -c game.ecs.c 2>log; then fail "a wrong size compiles"; fi
    grep another_size_than_ecsgen_saw log
}

# Only the host has <elf.h>.
check_cross_headers() {
    command -v x86_64-w64-mingw32-gcc || exit 77
    copy checked_in
    copy_product ecsgen
    sed -i 's/ CHECKED_IN generated//' CMakeLists.txt
    printf '#include <stdio.h>\n#if __has_include(<elf.h>) || !defined(_WIN64)\n#error "the host"\n#endif\n' >>game.h
    configure -DCMAKE_TOOLCHAIN_FILE="$root/cmake/toolchains/mingw-w64.cmake" -DECSGEN_TOOL="$static_prefix/bin/ecsgen"
    build --target ecsgen_headers
}
