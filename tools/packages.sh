# shellcheck shell=bash
# Installs those of the named Debian packages that are missing. For ./dev and .ci/run.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not a Debian system. If a step fails, install the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One broken source need not stop the install, which fails by itself if it must.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

# Unpacks Debian's source of a package into a new folder. apt is given its own list of sources and
# its own state, so the system's stay as they are.
unpack_source() (
    local package=$1 folder=$2
    install_packages dpkg-dev
    cd "$(mktemp -d)" || exit
    trap 'rm -r "$PWD"' EXIT
    mkdir -p lists/partial
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Identifier: Packages' 'Component: main' | sort -u >own.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/own.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update || true # some sources have only binaries
    "${apt[@]}" source --download-only "$package"
    dpkg-source -q --no-check -x ./*.dsc unpacked
    mv unpacked "$folder"
)
