# shellcheck shell=bash
# What tests/love/run and tests/raylib/run share. Each works in an empty folder outside the checkout,
# on a display of its own, and leaves its pictures in build/engines.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
lofx=$root/build/bin/lofx
pictures=$root/build/engines
work=$(mktemp -d)
mkdir -p "$pictures"
cd "$work" || exit

Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display 2>xvfb.log &
display_job=$!
trap 'kill "$display_job"; rm -rf "$work"' EXIT
until [[ -s display ]]; do
    kill -0 "$display_job" && sleep 0.1
done
DISPLAY=:$(<display)
export DISPLAY XDG_DATA_HOME=$work/data XDG_RUNTIME_DIR=$work GALLIVM_PERF=nopt
unset WAYLAND_DISPLAY

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && fail "$*"; }
}

# Writes the manual's blocks of code for this engine into the folder "blocks".
extract_blocks() {
    mkdir blocks
    (cd blocks && PYTHONPATH=$root/tests/docs python3 -B "$root/tests/engines/blocks.py" "$1")
}

psnr() {
    "$lofx" diff "$1" "$2" | awk 'tolower($1) ~ /^psnr/ {print $2; exit}'
}

# Two pictures are alike to at least that many decibels.
expect_alike() {
    quietly "$lofx" diff "$2" "$3" --min-psnr "$4"
    echo "$1: $(psnr "$2" "$3") dB"
}

expect_unlike() {
    quietly "$lofx" diff "$2" "$3"
    ! "$lofx" diff "$2" "$3" --min-psnr "$4" &>/dev/null || fail "$1"
}

# Keeps a picture of an example. With LOFX_REFRESH_GOLDENS set, it replaces the manual's.
keep_picture() {
    cp "$1" "$pictures/$2"
    [[ ! -v LOFX_REFRESH_GOLDENS ]] || cp "$1" "$root/docs/pictures/$2"
}
