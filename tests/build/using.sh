# shellcheck shell=bash disable=SC2034,SC2119,SC2120,SC2154 # variables and functions are shared with `check`
# What a project can do once it has ecsgen.

# game_works [CMAKE_OPTION...]
game_works() {
    copy game
    configure "$@"
    build
    prints "wheel at 3, fuel 40" out/game
}

builds_nothing() {
    build | tee log
    if grep -E 'Generating|Building|Linking' log; then fail "$1"; fi
}

# check_regenerates GENERATOR
check_regenerates() {
    generator=$1
    use_static
    game_works
    builds_nothing "a second build had work to do"
    configure
    builds_nothing "configuring again caused a rebuild"

    echo '/* a comment */' >>config/units.h
    build | tee log
    grep -q Generating log || fail "editing an included header did not regenerate"
    builds_nothing "the build did not settle after an edit that changed no output"

    sed -i 's/default(.litres = 40)/default(.litres = 55)/' config/tuning.h
    build
    prints "wheel at 3, fuel 55" out/game

    configure -DWITH_FUEL=OFF
    build
    prints "wheel at 3, no fuel" out/game

    sed -i 's/lacks Frozen/lacks Frozn/' src/game.h
    if build >log 2>&1; then fail "a wrong header was accepted"; fi
    grep 'game.h:[0-9]*:[0-9]*: error:' log || fail "the fault was not shown: $(<log)"
    sed -i 's/lacks Frozn/lacks Frozen/' src/game.h
    build
    builds_nothing "the build did not settle after a fault was mended"

    sed -i 's/#include "units.h"/typedef int Litres;/' config/tuning.h
    rm config/units.h
    build
}

check_multi_config() {
    generator="Ninja Multi-Config"
    use_static
    copy game
    configure -DCMAKE_C_FLAGS_RELEASE=-DSMALL_TANK
    build --config Debug
    build --config Release
    prints "wheel at 3, fuel 40" out/Debug/game
    prints "wheel at 3, fuel 5" out/Release/game
}

check_early_header() {
    use_static
    copy game
    configure
    grep -q Fuel_get out/game.ecsgen/game.ecs.h || fail "configuring did not write the whole header"
    rm out/game.ecsgen/game.ecs.h
    build --target ecsgen_headers
    [[ -f out/game.ecsgen/game.ecs.h && ! -e out/game ]] || fail "ecsgen_headers did not generate, or did more"
}

check_modules() {
    use_static
    copy modules
    for generator in Ninja "Unix Makefiles"; do
        rm -rf out
        configure
        build
        prints "mass 2, armour 3, ammo 4, loudness 5" out/game
        prints "loudness 5" out/tools/editor
        builds_nothing "a second build had work to do"
    done
}

plugins_work() {
    copy plugins
    configure
    build
    prints "healed to 7, then hurt to 4" out/host out/libhealing.so out/libpoison.so
    prints "healed to 7, then hurt to 4" out/host out/libpoison.so out/libhealing.so
}

# Each plugin has its own copy of the runtime.
check_static_plugins() {
    use_static
    plugins_work
}

check_shared_plugins() {
    use_shared
    plugins_work
}

# Against the shared libraries, so that it also shows that they export all that a program needs.
check_cxx() {
    use_shared
    copy cxx
    local compiler tried=0
    for compiler in g++ clang++; do
        command -v "$compiler" || continue
        rm -rf out
        configure -DCMAKE_CXX_COMPILER="$compiler"
        build
        out/everything
        tried=1
    done
    ((tried)) || exit 77
}

# check_documented FOLDER: a project from the docs, with the program that its page gives.
check_documented() {
    use_static
    cp -R "$1/." .
    configure
    build
}
