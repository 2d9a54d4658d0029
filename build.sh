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
  package             write a desktop archive and a zip for itch.io to target/archives/
END
}

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
web_target=wasm32-unknown-unknown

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

need_python() {
  need python3 "Install Python 3. On Debian and Ubuntu: sudo apt install python3"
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
  python3 scripts/blank_unused_fonts.py "$(crate_folder epaint_default_fonts)/fonts" dist/graveyard-shift.wasm
  sed "s/WASM_BYTES/$(($(wc -c <"$wasm")))/" assets/web/index.html >dist/index.html
  echo "Wrote dist/"
}

serve() {
  web
  echo "Open http://127.0.0.1:$1/ and stop the server with Ctrl+C."
  exec python3 -m http.server "$1" --bind 127.0.0.1 --directory dist
}

# Copies the game's licence, and those of all that is linked into it for a target, to a folder.
add_licences() {
  cp LICENSE "$2/"
  python3 scripts/licences.py "$1" >"$2/THIRD-PARTY-LICENSES.txt"
}

package() {
  web
  cargo build --release --locked
  local built host name archives binary
  built=$(metadata target_directory)
  host=$(rustc --print host-tuple)
  name=graveyard-shift-$(cargo pkgid | sed 's/.*[#@]//')
  archives=$built/archives
  binary=$built/release/graveyard-shift
  [[ $host != *windows* ]] || binary+=.exe

  rm -rf "$archives"
  mkdir -p "$archives/$name"
  cp -R "$binary" README.md docs data "$archives/$name/"
  add_licences "$host" "$archives/$name"
  tar -czf "$archives/$name-$host.tar.gz" -C "$archives" "$name"
  rm -r "${archives:?}/$name"

  # itch.io looks for index.html at the top of the zip.
  add_licences "$web_target" dist
  (cd dist && python3 -m zipfile --create "$archives/$name-web.zip" ./*)
  printf 'Wrote %s\n' "$archives"/*
}

command=${1:-}
case $command in
  run | dev | test | web | serve | package) shift && need_rust ;;
  help | -h | --help) usage && exit ;;
  *) usage >&2 && exit 2 ;;
esac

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
  package) package ;;
esac
