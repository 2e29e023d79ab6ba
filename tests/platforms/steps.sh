# shellcheck shell=bash disable=SC2154 # root, work and folder come from tests/cross
# The steps of tests/cross. A use_ function sets `options`, `prefix` (for libraries), `suffix` and `emulator`.

unoptimised=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DECSGEN_WERROR=ON)

said() { echo "Result: $*"; }

build_host_tool() {
    mkdir -p "$work/include"
    quietly cmake -S "$root" -B "$work/host" -G Ninja -DCMAKE_BUILD_TYPE=Debug -DECSGEN_BUILD_TESTS=OFF \
        -DECSGEN_BUILD_EXAMPLES=OFF
    quietly cmake --build "$work/host" --target ecsgen
    # cglm is only headers, so the host's serve any target, once they stand apart from its libc's.
    ln -sfn /usr/include/cglm "$work/include/cglm"
    ln -sfn "$(sed -n 's/^LibClang_INCLUDE_DIR:PATH=//p' "$work/host/CMakeCache.txt")/clang-c" "$work/include/clang-c"
}

use_host() { options=() prefix=$work/libraries/host suffix="" emulator=(); }

# use_toolchain NAME FILE
use_toolchain() {
    prefix=$work/libraries/$1 suffix="" emulator=()
    options=(-DCMAKE_TOOLCHAIN_FILE="$(realpath "$2")" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_STAGING_PREFIX="$prefix")
}

# use_gcc TRIPLE DEBIAN_ARCHITECTURE
use_gcc() {
    need "gcc-$1" "libc6-dev-$2-cross" qemu-user || return
    export ECSGEN_TRIPLE=$1
    use_toolchain "$2" tests/platforms/linux-gcc.cmake
    [[ $2 == i386 ]] || emulator=("qemu-${1%%-*}")
}

use_aarch64() {
    need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user || return
    use_toolchain arm64 cmake/toolchains/aarch64-linux.cmake
    emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
}

use_wine() {
    suffix=.exe emulator=(wine)
    export LC_ALL=C.UTF-8 WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    export WINEPATH="$folder/runtime;$folder/runtime/scene;$folder/runtime/delta;$folder/runtime/search;$folder/schema"
    WINEPATH+=";/usr/x86_64-w64-mingw32/lib" # for an example's own pthreads
    need wine wine64
}

use_mingw() { need gcc-mingw-w64-x86-64 && use_toolchain mingw cmake/toolchains/mingw-w64.cmake && use_wine; }

# Wine's headers and import libraries stand in for the Windows SDK.
use_clang_cl() {
    need clang-22 lld-22 || return
    export ECSGEN_WINE_SDK=$work/wine-sdk CCACHE_COMPILERTYPE=clang-cl # ccache takes clang-cl-22 for clang
    if [[ ! -d $ECSGEN_WINE_SDK ]]; then
        (cd "$work" && apt-get download libwine-dev && dpkg -x libwine-dev_*.deb wine-sdk && rm libwine-dev_*.deb) || return
        local headers=$ECSGEN_WINE_SDK/usr/include/wine/wine/msvcrt
        # MSVC has no unistd.h, so nothing may come to depend on it. clang's own serve for the other two.
        rm "$headers"/{unistd,intrin,stdarg}.h
        # MSVC has these, which wine lacks.
        echo '#define FE_DFL_ENV (&(const fenv_t){0x3f00003f, 0})' >>"$headers/fenv.h"
        printf '#define %s\n' 'FLT_EVAL_METHOD 0' 'FLT_DECIMAL_DIG 9' 'DECIMAL_DIG 17' >>"$headers/float.h"
    fi
    clang-cl-22 --target=x86_64-pc-windows-msvc /nologo /Zl /GS- /c "/Fo$ECSGEN_WINE_SDK/startup.obj" -- \
        "$root/tests/platforms/wine_startup.c" &&
        use_toolchain clang-cl tests/platforms/clang-cl.cmake && use_wine
}

# use_emscripten FLAGS. Libraries that are built with -pthread also serve a program without.
use_emscripten() {
    need emscripten || return
    use_toolchain wasm-threads /usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake
    export EMSDK_PYTHON=/usr/bin/python3 # Debian's, whichever is first on the PATH
    export NODE_PATH=/usr/share/nodejs # where Debian keeps what Emscripten needs, whichever Node.js is installed
    suffix=.js emulator=(node --no-experimental-fetch)
    options+=("-DCMAKE_C_FLAGS=$1" "-DCMAKE_FIND_ROOT_PATH=$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON
        "-DCMAKE_EXE_LINKER_FLAGS=-sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME ${1:+-sPTHREAD_POOL_SIZE=4 -Wno-pthreads-mem-growth}")
}

use_zig() {
    local zig=$work/zig tool
    has_command micromamba || { echo "macOS needs micromamba, to install zig from conda-forge." && return 1; }
    [[ -x $zig/bin/zig ]] || micromamba create --quiet --yes --prefix "$zig" --channel conda-forge zig=0.15 || return
    for tool in "cc -target aarch64-macos" ar ranlib; do
        printf '#!/bin/sh\nexec "%s/bin/zig" %s "$@"\n' "$zig" "$tool" >"$zig/bin/macos-${tool%% *}"
        chmod +x "$zig/bin/macos-${tool%% *}"
    done
    export ECSGEN_ZIG=$zig/bin
    use_toolchain macos tests/platforms/macos-zig.cmake
}

# debian_source PACKAGE: unpacks it into $work/sources/PACKAGE, with lists of its own so that the system's stay.
debian_source() {
    local sources=$work/sources
    [[ ! -d $sources/$1 ]] || return 0
    mkdir -p "$sources/lists/partial" "$sources/parts" "$sources/cache"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Component: main' |
        sort -u >"$sources/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$sources/sources.list" -o "Dir::Etc::SourceParts=$sources/parts"
        -o "Dir::State::Lists=$sources/lists" -o "Dir::Cache=$sources/cache")
    (cd "$sources" && "${apt[@]}" update && "${apt[@]}" source --download-only "$1" && dpkg-source -x "$1"_*.dsc "$1")
}

# libraries PACKAGE...: builds them for the platform, once.
libraries() {
    local package project
    for package in "$@"; do
        [[ ! -f $prefix/$package.built ]] || continue
        project=$work/sources/$package
        [[ $package != libsdl2 ]] || project=$root/tests/platforms/sdl
        debian_source "$package" &&
            cmake -S "$project" -DSDL_SOURCE="$work/sources/$package" -B "$prefix.build/$package" -G Ninja "${options[@]}" --no-warn-unused-cli \
                -C "$root/tests/platforms/libraries.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" &&
            cmake --build "$prefix.build/$package" --target install && touch "$prefix/$package.built" || return
    done
}

# configure [OPTION...]
configure() {
    cmake -S "$root" -B "$folder" -G Ninja -DECSGEN_TOOL="$work/host/bin/ecsgen" -Dcglm_INCLUDE_DIR="$work/include" \
        "${unoptimised[@]}" "${options[@]}" "$@"
}

build() {
    configure -DECSGEN_BUILD_TESTS=OFF -DECSGEN_BUILD_PLATFORM_TESTS=ON "$@" && cmake --build "$folder" -- -k 20
}

link_generator() {
    cmake -S "$root/tests/platforms/generator" -B "$folder.generator" -G Ninja -DCLANG_INCLUDE="$work/include" \
        "${unoptimised[@]}" "${options[@]}" && cmake --build "$folder.generator" -- -k 20 && said "the generator links"
}

# Each console example, and each program of tests/platforms, must print what it prints natively. Some examples need
# POSIX or Lua, and a platform may have no shared libraries or processes; the others must be there.
run_examples() {
    local expected name where program count=0
    for expected in "$root"/examples/*/expected.txt "$root"/tests/platforms/*/expected.txt; do
        where=$(dirname "${expected#"$root"/}") name=$(basename "$where")
        program=$folder/$where/$name$suffix
        [[ -f $program ]] || {
            [[ " modding network reload streaming modules tool_os " == *" $name "* ]] || { echo "No $name" && return 1; }
            echo "Left out: $name" && continue
        }
        (cd "$folder/$where" && "$root/tests/expect-output" "$expected" "${emulator[@]}" "$program") || return
        count=$((count + 1))
    done
    said "$count programs print what they should"
}

# run_tests [PATTERN]: the libraries' tests, without those that match. The docs' programs, the second round over
# sparse types and the server's long day are left out too: they add minutes.
run_tests() {
    local chosen=(--label-exclude projects --exclude-regex "^docs_|^sparse_|^server\$${1:+|$1}") tests targets
    libraries jansson cmocka || return
    sed -i 's/libcmocka\.so/libcmocka-static.a/' "$prefix/lib/cmake/cmocka/cmocka-config.cmake"
    configure -DECSGEN_BUILD_TESTS=ON -DECSGEN_BUILD_EXAMPLES=OFF || return
    tests=$(ctest --test-dir "$folder" --show-only "${chosen[@]}" | sed -n 's/^ *Test *#[0-9]*: //p')
    mapfile -t targets < <(ninja -C "$folder" -t targets all | sed -n 's/: phony$//p' | grep -xE "(test_)?(${tests//$'\n'/|})")
    cmake --build "$folder" --target "${targets[@]}" -- -k 20 &&
        ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error "${chosen[@]}" &&
        said "$(wc -l <<<"$tests") test programs pass"
}
