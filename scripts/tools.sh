# shellcheck shell=bash
# Gets what the machine lacks. Source it, then call the `need_` functions.
#
# What is already there is used. The rest goes under $TOOLS, without root and without changing
# the system, and can be deleted at any time. The one exception is Chromium.

PROJECT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=${SUDOKU_CHECK_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-check}
UNPACKED=$TOOLS/debian
mkdir -p "$TOOLS"
export MAMBA_ROOT_PREFIX=$TOOLS/mamba
export PATH=$PATH:$UNPACKED/usr/bin:$TOOLS/cargo/bin
libraries=$UNPACKED/usr/lib/$(uname -m)-linux-gnu:$UNPACKED/lib/$(uname -m)-linux-gnu
export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$libraries

have() { command -v "$1" >/dev/null; }

fail() {
    echo "error: $*" >&2
    exit 1
}

# need_program PROGRAM DEBIAN_PACKAGE...
need_program() {
    have "$1" && return
    have apt-get || fail "$1 is needed: install your system's equivalent of ${*:2}"
    echo "Getting $1" >&2
    local apt=(apt-get -qq -o "Dir::State::Lists=$TOOLS/apt/lists" -o "Dir::Cache=$TOOLS/apt/cache"
        -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$UNPACKED" "$TOOLS/apt/lists/partial" "$TOOLS/apt/cache/archives/partial"
    [[ -n ${apt_updated-} ]] || "${apt[@]}" update
    apt_updated=1
    local downloads package
    downloads=$(mktemp -d -p "$TOOLS")
    "${apt[@]}" -s install --no-install-recommends "${@:2}" | awk '/^Inst/ { print $2 }' |
        (cd "$downloads" && xargs "${apt[@]}" download)
    for package in "$downloads"/*.deb; do dpkg -x "$package" "$UNPACKED"; done
    rm -r "$downloads"
    have "$1" || fail "$1 is not in ${*:2}"
}

# need_cargo_tool CRATE
need_cargo_tool() {
    # Unoptimised, since these tools only drive cargo, and so they build in half the time.
    have "$1" || cargo install --quiet --locked --debug --root "$TOOLS/cargo" "$1"
}

# need_python PACKAGE...: puts an environment that has them first on the path.
need_python() {
    [[ -x $TOOLS/python/bin/pip ]] || python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    export PATH=$TOOLS/python/bin:$PATH
}

# from_conda DIRECTORY PACKAGE...: the way to parts of Rust where rustup cannot fetch them.
from_conda() {
    [[ -f $1/complete ]] && return
    have micromamba || fail "neither rustup nor micromamba could get ${*:2}"
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge --no-deps "${@:2}" >&2
    touch "$1/complete"
}

# need_toolchain VERSION TARGET: puts that Rust, with `std` for the target, first on the path.
need_toolchain() {
    local host root=$TOOLS/rust-$1-$2
    host=$(rustc --print host-tuple)
    if [[ ! -f $root/complete ]] &&
        rustup toolchain install "$1" --profile minimal --no-self-update --target "$2" &>/dev/null; then
        root=$(rustup run "$1" rustc --print sysroot)
    else
        from_conda "$root" "rust=$1" "rust-std-$host=$1" "rust-std-$2=$1"
    fi
    export PATH=$root/bin:$PATH
}

oldest_rust() { sed -n 's/^rust-version = "\(.*\)"/\1.0/p' "$PROJECT/Cargo.toml"; }

# Makes `cargo build --target wasm32-unknown-unknown` work.
need_wasm() {
    [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] ||
        need_toolchain "$(oldest_rust)" wasm32-unknown-unknown
}

need_node() {
    have node && (($(node -p 'parseInt(process.versions.node)') >= 20)) && return
    have micromamba || fail "Node 20 or later is needed"
    [[ -x $TOOLS/node/bin/npm ]] || micromamba create --yes --quiet --prefix "$TOOLS/node" --channel conda-forge nodejs >&2
    export PATH=$TOOLS/node/bin:$PATH
}

# Chromium looks for its files in fixed places, so it alone is installed in the system.
need_chromium() {
    have chromium && return
    ((EUID == 0)) || fail "chromium is needed: install your system's package"
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq install chromium fonts-dejavu-core >/dev/null
}

# Makes `cargo test --target aarch64-unknown-linux-gnu` work, with the oldest Rust that is supported.
need_aarch64() {
    need_program qemu-aarch64 qemu-user
    need_program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    need_toolchain "$(oldest_rust)" aarch64-unknown-linux-gnu
    local root=/
    [[ ! -d $UNPACKED/usr/aarch64-linux-gnu/lib ]] || root=$UNPACKED
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS=-Clink-arg=--sysroot=$root
    export CFLAGS_aarch64_unknown_linux_gnu="--sysroot=$root -isystem $root/usr/aarch64-linux-gnu/include"
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L $root/usr/aarch64-linux-gnu"
}

# need_bare_targets TARGET...: makes `cargo build --target` work for them, and `-Zbuild-std` for
# any other. Failing rustup, `core` is built into a private copy of the toolchain.
need_bare_targets() {
    local version sysroot root target
    version=$(rustc --version | cut -d' ' -f2)
    sysroot=$(rustc --print sysroot)
    root=$TOOLS/rust-bare-$version
    if [[ ! -d $root ]]; then
        { rustup component add rust-src && rustup target add "$@"; } &>/dev/null && return
        from_conda "$TOOLS/rust-src-$version" "rust-src=$version"
        mkdir -p "$root.partial"
        cp -a "$sysroot/bin" "$sysroot/lib" "$root.partial"
        cp -a "$TOOLS/rust-src-$version/lib/rustlib/src" "$root.partial/lib/rustlib"
        mv "$root.partial" "$root"
    fi
    export PATH=$root/bin:$PATH
    for target; do
        [[ -d $root/lib/rustlib/$target ]] || build_core "$root" "$target"
    done
}

build_core() (
    echo "Building core for $2" >&2
    project=$(mktemp -d -p "$TOOLS")
    cd "$project" || exit
    mkdir src
    echo '#![no_std]' >src/lib.rs
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >Cargo.toml
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes" \
        cargo build --quiet --release -Zbuild-std=core --target "$2" --target-dir target
    mkdir -p "$1/lib/rustlib/$2/lib"
    cp "target/$2"/release/deps/libco*.rlib "$1/lib/rustlib/$2/lib"
    rm -r "$project"
)
