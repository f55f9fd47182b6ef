# shellcheck shell=sh
# What the other scripts share: installing packages, and building. Set `root` before sourcing it.
# Everything here prints to standard error, which leaves standard output to the results.

: "${root:?}"
jobs=$(getconf _NPROCESSORS_ONLN)

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# need PACKAGE...: installs those of the Debian packages that are missing.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    missing=
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing the missing packages:$missing" >&2
    # The lock makes a second script wait, where apt would fail.
    as_root env DEBIAN_FRONTEND=noninteractive flock /var/lib/apt sh -c "apt-get -qq update &&
        apt-get -qq install --no-install-recommends --no-remove $missing" >&2
}

# need_for_build [PACKAGE...]: the same, with all that the libraries and the command need.
need_for_build() {
    need gcc libc6-dev make cmake pkg-config libcsv-dev libjansson-dev libcairo2-dev \
        libassimp-dev libgeos-dev libxml2-dev libzstd-dev zlib1g-dev "$@"
}

# need_for_bench [PACKAGE...]: the same again, with the benchmark's peers.
need_for_bench() {
    need_for_build g++ libchipmunk-dev libbox2d-dev libbullet-dev libembree-dev libfcl-dev "$@"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    folder=$1
    shift
    cmake -S "$root" -B "$root/$folder" --log-level=WARNING --no-warn-unused-cli \
        -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "$@" >&2
}

# build FOLDER [TARGET...]
build() {
    folder=$1
    shift
    echo "Building ${*:-everything} in $folder/" >&2
    cmake --build "$root/$folder" --parallel "$jobs" ${1:+--target} "$@" >&2
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    folder=$1
    shift
    ctest --test-dir "$root/$folder" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
}

# configure_shared: build-shared/ is unoptimised, and has the debugging data that abidiff reads.
configure_shared() {
    configure build-shared -DBUILD_SHARED_LIBS=ON -DCAROM_WERROR=ON -DCMAKE_BUILD_TYPE=Debug \
        -DCAROM_VECTORS=OFF -DCMAKE_C_FLAGS="-ffile-prefix-map=$root/="
}

# expect_same_bits COMMAND...: it is another build's tour, and must print what the default one does.
expect_same_bits() {
    build build tour
    hashes=$("$@")
    [ "$(echo "$hashes" | tr -d '\r')" = "$("$root/build/tests/tour/tour" once)" ] && return
    printf '%s\n' "These hashes differ from the default build's:" "$hashes" >&2
    return 1
}

# copy_sources FOLDER: the working tree, without what git ignores.
copy_sources() {
    mkdir -p "$1"
    git -C "$root" ls-files --cached --others --exclude-standard -z |
        tar -C "$root" --null --ignore-failed-read -cT - | tar -C "$1" -x
}

# need_for_js: the tools that build WebAssembly, and the npm packages of the lock file.
# Node 20 and npm must be there already: Debian 12's are too old.
need_for_js() {
    need clang lld llvm make cmake wasi-libc libclang-rt-14-dev-wasm32
    if ! command -v npm >/dev/null; then
        echo "This needs Node.js 20.19 or later, with npm." >&2
        return 1
    fi
    cmp -s "$root/package-lock.json" "$root/node_modules/.installed-lock" && return
    (cd "$root" && npm ci --prefer-offline >&2) &&
        cp "$root/package-lock.json" "$root/node_modules/.installed-lock"
}

# build_js_package: brings bindings/js/dist up to date.
build_js_package() {
    need_for_js
    configure build-wasm --toolchain "$root/cmake/wasm32.cmake"
    build build-wasm carom_package
}

# build_js_native: the native programs that the package's tests and benchmark compare it with.
build_js_native() {
    need_for_build libcmocka-dev
    configure build -DCAROM_BUILD_TESTS=ON
    build build carom_js_native
}
