# shellcheck shell=bash disable=SC2154 # `check` sets the variables
# The ways in which ecsgen reaches a project.

check_clean_up() {
    if [[ $installs ]]; then rm -rf "$installs" "$installs_link"; fi
}

check_install() {
    check_clean_up
    local fresh
    fresh=$(mktemp -d)
    ln -s "$fresh" "$installs_link"
    cmake --install "$BUILD" --prefix "$fresh/first"
    mv "$fresh/first" "$fresh/moved prefix"
    if grep -rIlF -e "$root" -e "$BUILD" -e "$fresh" "$fresh"; then fail "those installed files hold an absolute path"; fi
}

copy_product() {
    mkdir "$1"
    cp -R "$root"/{CMakeLists.txt,cmake,ecsgen,runtime,schema,templates} "$1"
}

# The sources are gone when this check ends, so the packages cannot lean on them.
check_cpack() {
    copy_product source
    cmake -S source -B out -G Ninja -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG \
        -DECSGEN_BUILD_TESTS=OFF -DECSGEN_BUILD_EXAMPLES=OFF
    build
    (cd out && cpack)
    mkdir -p "$shared_prefix"
    tar -xzf out/ecsgen-*.tar.gz -C "$shared_prefix" --strip-components 1
    if command -v dpkg-shlibdeps; then
        # In the C locale, cpack cannot put a path with an accent into a Debian package.
        (cd out && LC_ALL=C.UTF-8 cpack -G DEB)
        cp out/ecsgen_*.deb "$installs/ecsgen.deb"
    fi
}

check_debian_package() {
    command -v dpkg-shlibdeps || exit 77
    local package needs
    needs=$(dpkg-deb --field "$installs/ecsgen.deb" Depends)
    for package in m4 libclang1; do [[ $needs == *$package* ]] || fail "the package depends on $needs, without $package"; done
    dpkg-deb --extract "$installs/ecsgen.deb" unpacked
    prefix=$PWD/unpacked/usr
    game_works
}

check_subdirectory() {
    copy_product ecsgen
    game_works -DECSGEN_FROM=subdirectory
    # The copy has no tests/ or examples/, so adding either would have failed.
    grep -qx 'CMAKE_BUILD_TYPE:STRING=' out/CMakeCache.txt || fail "the build type was changed"
    if ninja -C out -t commands game | grep 'main\.c\.o -c' | grep -E ' -(f|O|Werror=)'; then fail "flags leaked into the user's target"; fi
    cmake --install out --prefix "$PWD/installed"
    [[ ! -e installed ]] || fail "ecsgen installed itself with the user's project"
}

# With a ready generator, because check_subdirectory has built one this way already.
check_fetch_content() {
    copy_product origin
    git -C origin init --quiet --initial-branch main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit --quiet -m ecsgen
    game_works -DECSGEN_FROM="file://$PWD/origin" -DECSGEN_TOOL="$static_prefix/bin/ecsgen"
}

check_missing_component() {
    use_static
    printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(user C)' \
        'find_package(ecsgen 0.1 REQUIRED COMPONENTS scene)' >CMakeLists.txt
    if configure -DCMAKE_DISABLE_FIND_PACKAGE_Jansson=ON >log 2>&1; then fail "ecsgen::scene was found without Jansson"; fi
    grep 'There is no ecsgen::scene' log || fail "the message does not name the component: $(<log)"
    game_works -DCMAKE_DISABLE_FIND_PACKAGE_Jansson=ON -DCMAKE_DISABLE_FIND_PACKAGE_cglm=ON
}

check_makefile() {
    use_static
    copy makefile
    # make cannot name a prerequisite whose path has a space.
    ln -s "$prefix" "$installs/plain"
    PKG_CONFIG_PATH=$(dirname "$(find "$installs/plain/" -name ecsgen.pc)")
    export PKG_CONFIG_PATH
    make counter
    prints "3 counters" ./counter
    make --question counter || fail "a second make has work to do"
    if pkg-config --exists ecsgen-spatial ecsgen-scene; then
        make level
        prints "loaded a child at x = 5" ./level
    fi
}

check_shared_symbols() {
    local library symbol
    for library in "$shared_prefix"/lib*/libecsgen_*.so; do
        nm --dynamic --defined-only --format=just-symbols "$library" >symbols
        [[ -s symbols ]] || fail "$library exports nothing"
        while read -r symbol; do
            grep -rqw -- "$symbol" "$shared_prefix/include" || fail "$library exports $symbol, which no installed header declares"
        done <symbols
    done
    readelf --dynamic "$shared_prefix"/lib*/libecsgen_runtime.so | grep NEEDED >needed
    if grep -vE 'lib(c|m|pthread)\.so|ld-linux' needed; then fail "the runtime needs more than libc and threads"; fi
}
