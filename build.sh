#!/usr/bin/env bash
# Builds, runs, tests and packages the game.
set -euo pipefail

usage() {
  cat <<'END'
usage: ./build.sh COMMAND

  run [ARGUMENT]...   play; the arguments go to the game, as in: ./build.sh run play my-level.json
  dev [ARGUMENT]...   the same with a build that is quick to make after a change, and slower to play
  test [ARGUMENT]...  run the tests; the arguments go to cargo test
  web                 write the game as a static site to dist/
  serve [PORT]        do that, and serve it on this machine only (port 8080)
  package             write archives for this system and Windows, and a zip for itch.io, to target/archives/
  archive             write only the one for this system
END
}

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
web_target=wasm32-unknown-unknown
mingw_target=x86_64-pc-windows-gnu

need() {
  command -v "$1" >/dev/null || { echo "build.sh: $1 is missing. $2" >&2 && exit 1; }
}

need_rust() {
  command -v cargo >/dev/null || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  need cargo "Install Rust from https://rustup.rs"
  case $(uname) in
    Linux) need cc "Install a C compiler, which Rust links with. On Debian and Ubuntu: sudo apt install gcc" ;;
    Darwin) need cc "Install Apple's command line tools: xcode-select --install" ;;
  esac
}

# Each is run, because on Windows python3 may be a stub that only opens the Store.
need_python() {
  for python in python3 python py; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 9))' >/dev/null 2>&1 && return
  done
  echo "build.sh: Python 3.9 or later is missing. On Debian and Ubuntu: sudo apt install python3" >&2
  exit 1
}

# The values of one key in `cargo metadata`, a line each, with any backslashes of Windows turned round.
metadata() {
  cargo metadata --locked --format-version 1 --filter-platform "$web_target" |
    grep -o "\"$1\":\"[^\"]*\"" | cut -d '"' -f 4 | tr -s "\\\\" /
}

# The source of the very version that Cargo.lock names.
crate_folder() {
  dirname "$(metadata manifest_path | grep "/$1-[0-9][^/]*/Cargo.toml$")"
}

web() {
  need_python
  scripts/cargo-for "$web_target" build --release --config .cargo/web.toml
  local wasm
  wasm=$(metadata target_directory)/$web_target/release/graveyard-shift.wasm
  rm -rf dist
  mkdir dist
  cp assets/web/* "$(crate_folder miniquad)/js/gl.js" "$wasm" dist/
  "$python" scripts/blank_unused_fonts.py "$(crate_folder epaint_default_fonts)/fonts" dist/graveyard-shift.wasm
  sed "s/WASM_BYTES/$(($(wc -c <"$wasm")))/" assets/web/index.html >dist/index.html
  echo "Wrote dist/"
}

serve() {
  web
  echo "Open http://127.0.0.1:$1/ and stop the server with Ctrl+C."
  exec "$python" -m http.server "$1" --bind 127.0.0.1 --directory dist
}

# Copies the game's licence, and those of all that is linked into it for a target, to a folder.
add_licences() {
  cp LICENSE "$2/"
  "$python" scripts/licences.py "$1" >"$2/THIRD-PARTY-LICENSES.txt"
}

# Packs the program in a folder, which was built for a target, with the manual, the data and the site.
pack() {
  local target=$1 program=$2/graveyard-shift folder=$archives/$name
  mkdir "$folder"
  cp -R README.md docs data "$folder/"
  # Host serves it to friends' browsers.
  cp -R dist "$folder/site"
  add_licences "$target" "$folder"
  if [[ $target == *windows* ]]; then
    # A terminal finds the .com first, and waits for it. A double click on the .exe opens no console.
    cp "$program.exe" "$folder/graveyard-shift.com"
    "$python" scripts/mark_as_windowed.py "$program.exe" "$folder/graveyard-shift.exe"
    (cd "$archives" && "$python" -m zipfile --create "$name-$target.zip" "$name")
  else
    cp "$program" "$folder/"
    (cd "$archives" && tar -czf "$name-$target.tar.gz" "$name")
  fi
  rm -r "$folder"
}

pack_for_this_system() {
  web
  add_licences "$web_target" dist
  cargo build --release --locked
  built=$(metadata target_directory)
  host=$(rustc --print host-tuple)
  name=graveyard-shift-$(cargo pkgid | sed 's/.*[#@]//')
  archives=$built/archives
  rm -rf "$archives"
  mkdir "$archives"
  pack "$host" "$built/release"
}

# Last, and no failure where its tools are missing: the other archives are good without it.
pack_for_windows() {
  local status=0 no_zip="build.sh: no zip for Windows was made, since"
  if ! command -v x86_64-w64-mingw32-gcc >/dev/null; then
    echo "$no_zip MinGW is missing. On Debian and Ubuntu: sudo apt install gcc-mingw-w64-x86-64-win32" >&2
    return
  fi
  scripts/cargo-for "$mingw_target" build --release || status=$?
  case $status in
    0) pack "$mingw_target" "$built/$mingw_target/release" ;;
    69) echo "$no_zip Rust's library for it is missing." >&2 ;;
    *) exit "$status" ;;
  esac
}

pack_site() {
  # itch.io looks for index.html at the top of the zip.
  (cd dist && "$python" -m zipfile --create "$archives/$name-web.zip" ./*)
}

package() {
  pack_for_this_system
  if [[ $1 == package ]]; then
    pack_site
    [[ $host == *windows* ]] || pack_for_windows
  fi
  printf 'Wrote %s\n' "$archives"/*
}

command=${1:-}
case $command in
  run | dev | test | web | serve | package | archive) shift && need_rust ;;
  help | -h | --help) usage && exit ;;
  *) usage >&2 && exit 2 ;;
esac

export GRAVEYARD_SHIFT_SITE=${GRAVEYARD_SHIFT_SITE:-$root/dist}

# From the caller's folder, so that the path of a level means what they think.
case $command in
  run) exec cargo run --release --locked --manifest-path "$root/Cargo.toml" -- "$@" ;;
  dev) exec cargo run --locked --manifest-path "$root/Cargo.toml" -- "$@" ;;
esac

cd "$root"
case $command in
  test) cargo test --locked "$@" ;;
  web) web ;;
  serve) serve "${1:-8080}" ;;
  package | archive) package "$command" ;;
esac
