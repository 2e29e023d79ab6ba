# shellcheck shell=bash
# Installs the packages that are missing. examples/run, tests/run and the other scripts source this.

has_command() { command -v "$1" >/dev/null; }

# compiles COMPILER LANGUAGE CODE [FLAG...]
compiles() { printf '%s\n' "$3" | "$1" -x "$2" "${@:4}" -o /dev/null - 2>/dev/null; }

has_header() { compiles "${CC:-cc}" c "#include <$1>" -E; }

has_libclang() {
    has_header clang-c/Index.h && return
    local prefix
    for prefix in "${LibClang_ROOT:-}" /usr/lib/llvm-* /usr/lib/llvm/* /usr/lib64/llvm* /usr/local/llvm* \
        /opt/homebrew/opt/llvm /usr/local/opt/llvm; do
        [[ -f $prefix/include/clang-c/Index.h ]] && return
    done
    return 1
}

# Whether a package's contents are here, however they came. The names are Debian's.
is_present() {
    case $1 in
    gcc) has_command "${CC:-cc}" ;;
    libc6-dev) has_header stdio.h ;;
    ninja-build) has_command ninja ;;
    libclang-dev) has_libclang ;;
    libcmocka-dev) has_header cmocka.h ;;
    libcglm-dev) has_header cglm/struct.h ;;
    libjansson-dev) has_header jansson.h ;;
    liblua5.4-dev) has_header lua5.4/lua.h || has_header lua.h ;;
    libcivetweb-dev) has_header civetweb.h ;;
    node-typescript) has_command tsc ;;
    chromium-driver) has_command chromedriver ;;
    python3-selenium) /usr/bin/python3 -c 'import selenium' 2>/dev/null ;;
    locales) [[ -d /usr/share/i18n/locales ]] ;;
    libsdl2-dev) has_command sdl2-config ;;
    dpkg-dev) has_command dpkg-shlibdeps || ! has_command dpkg ;;
    gcc-mingw-w64-x86-64) has_command x86_64-w64-mingw32-gcc ;;
    gcc-*-linux-gnu) has_command "${1#gcc-}-gcc" ;;
    libc6-dev-*-cross | musl-tools | emscripten) dpkg-query --show --showformat '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' ;;
    qemu-user) has_command qemu-aarch64 ;;
    wine64) has_command wine ;;
    *) has_command "$1" ;;
    esac
}

install_packages() {
    local as_root=()
    if ! has_command apt-get; then
        echo "These are missing; install them, or what your system calls them: $*" >&2
        return 1
    fi
    if ((EUID != 0)); then
        has_command sudo || { echo "These are missing. As root, run: apt-get install $*" >&2 && return 1; }
        as_root=(sudo)
    fi
    echo "Installing what is missing: $*" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 || echo "Could not refresh the package lists; trying the ones that are here." >&2
    "${apt[@]}" install --yes --no-install-recommends "$@" >/dev/null
}

# need PACKAGE...: installs those that are missing, or fails.
need() {
    local package missing=()
    for package in "$@"; do is_present "$package" || missing+=("$package"); done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# need_product [PACKAGE...]: what the generator and the runtime need, and these too. The optional
# libraries are installed if that is possible; without one, CMake says what it leaves out.
need_product() {
    need gcc libc6-dev cmake ninja-build m4 libclang-dev "$@"
    need libcglm-dev libjansson-dev libcivetweb-dev || echo "Going on without them." >&2
}

need_window() { need libsdl2-dev || echo "Going on without it." >&2; }

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { printf '%s\n' "$output" >&2 && return 1; }
}
