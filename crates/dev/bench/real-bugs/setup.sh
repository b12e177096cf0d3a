#!/usr/bin/env bash
# usage: setup.sh FOLDER    installs each release of the real-bug benchmark as a UCI engine under FOLDER/bin
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?usage: setup.sh FOLDER}/bin"
dest=$(cd "$1" && pwd)

launcher() { # NAME COMMAND...
  local name=$1; shift
  printf '#!/usr/bin/env bash\nexec %s\n' "$(printf '%q ' "$@")" >"$dest/bin/$name"
  chmod +x "$dest/bin/$name"
}

crate() { # NAME VERSION ADAPTER
  local dir=$dest/src/$1-$2 bin=$1-${2//./-}
  mkdir -p "$dir"
  cat >"$dir/Cargo.toml" <<TOML
[package]
name = "$bin"
edition = "2021"
[[bin]]
name = "$bin"
path = "$3"
[dependencies]
$1 = "=$2"
[profile.release]
opt-level = 1
build-override.opt-level = 2
[workspace]
resolver = "3"
TOML
  echo "building $1 $2" >&2
  cargo build --quiet --release --manifest-path "$dir/Cargo.toml" --target-dir "$dest/target"
  launcher "$1-$2" "$dest/target/release/$bin"
}

node_package() { # NAME VERSION ADAPTER
  local dir=$dest/src/$1-$2
  mkdir -p "$dir"
  echo "installing $1 $2" >&2
  npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$dir" "$1@$2"
  launcher "$1-$2" node "$3" "$1" "$dir"
}

for version in 3.0.0 3.2.0; do crate chess "$version" "$here/adapters/chess.rs"; done
for version in 0.4.0 0.4.1; do crate owlchess "$version" "$here/adapters/owlchess.rs"; done
for version in 0.1.0 1.4.0; do node_package chess.js "$version" "$here/adapters/uci.js"; done
for version in 1.0.3 2.4.6; do node_package js-chess-engine "$version" "$here/adapters/uci.js"; done
for version in 2.9.0 2.9.2; do node_package kokopu "$version" "$here/adapters/uci.js"; done
touch "$dest/installed"
