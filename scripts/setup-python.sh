# shellcheck shell=sh
# What the Python package's scripts share. Source scripts/setup.sh first.

: "${root:?}"

# need_python FOLDER [PACKAGE...]: keeps Python, the build's tools and those packages in FOLDER.
need_python() {
    folder=$root/$1
    shift
    set -- python=3.11 pip scikit-build-core numpy "$@"
    [ "$(cat "$folder/packages" 2>/dev/null)" != "$*" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba and put it on PATH. It fetches these from conda-forge: $*" >&2
        return 1
    fi
    echo "Installing from conda-forge: $*" >&2
    rm -rf "$folder"
    micromamba create --yes --quiet --no-pyc --prefix "$folder" --override-channels \
        --channel conda-forge "$@" >&2
    echo "$*" >"$folder/packages"
}
