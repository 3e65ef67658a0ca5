#!/bin/sh
# Builds this checkout and installs it under a prefix. Running it again upgrades.
set -eu

usage="Usage: ./install.sh [--prefix DIR] [--semantic]

Installs memory-mcp-lite as DIR/bin/memory-mcp-lite, with its files in
DIR/share/memory-mcp-lite. DIR is ~/.local unless given. Needs a JDK 17 or later.

--semantic adds the add-on that MEMORY_SEMANTIC=1 needs. Later upgrades keep it."

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit "${2:-1}"
}

# Serves an empty conversation from the launcher $2 with MEMORY_START_CACHE=$1, away from the user's database.
start_once() {
  MEMORY_START_CACHE=$1 MEMORY_DB_PATH=:memory: MEMORY_SEMANTIC='' LOG_LEVEL=warn "$2" </dev/null
}

# Has the launcher $1 load the add-on's own model. In a checkout, that builds the add-on first.
load_model() {
  MEMORY_START_CACHE=off MEMORY_DB_PATH=:memory: MEMORY_SEMANTIC=1 MEMORY_SEMANTIC_MODEL='' "$1" reindex </dev/null >/dev/null
}

prefix=${HOME:+$HOME/.local}
semantic=
while [ $# -gt 0 ]; do
  case $1 in
    --prefix)
      prefix=${2:-}
      [ $# -lt 2 ] || shift
      ;;
    --prefix=*) prefix=${1#*=} ;;
    --semantic) semantic=yes ;;
    -h | --help) echo "$usage" && exit ;;
    *) fail "Unknown argument $1. $usage" 2 ;;
  esac
  shift
done
case $prefix in
  '') fail "--prefix needs a folder." 2 ;;
  \~ | \~/*) prefix=$HOME${prefix#?} ;;
  /*) ;;
  *) prefix=$PWD/$prefix ;;
esac
prefix=${prefix%/}

checkout=$(CDPATH='' cd -P -- "$(dirname -- "$0")" && pwd)
root=$prefix/share/memory-mcp-lite
command=$prefix/bin/memory-mcp-lite
launcher=$root/bin/memory-mcp-lite
addon=$root/addons/semantic
[ ! -d "$addon" ] || semantic=yes

if [ -e "$command" ] && [ "$(readlink "$command")" != "$launcher" ]; then
  fail "$command is another program, perhaps the TypeScript server. Remove it, or choose another --prefix."
fi
for folder in "$prefix/bin" "$root/bin" "$root/libexec"; do
  if ! mkdir -p "$folder" 2>/dev/null || [ ! -w "$folder" ]; then
    fail "Cannot write to $folder. Choose another --prefix."
  fi
done

start_once off "$checkout/bin/memory-mcp-lite"
read -r built <"$checkout/.cache/builds/current"
[ -z "$semantic" ] || load_model "$checkout/bin/memory-mcp-lite"

# Each file appears by rename, and the jars go beside those of running servers, which are removed once idle.
staged=$(mktemp -d "$root/staged.XXXXXX")
trap 'rm -rf "$staged"' EXIT
installed=
[ ! -f "$root/libexec/current" ] || read -r installed <"$root/libexec/current"
if ! diff -r "$checkout/.cache/builds/$built" "$root/libexec/$installed" >/dev/null 2>&1; then
  build=build-$(date +%s)-$$
  cp -R "$checkout/.cache/builds/$built" "$staged/$build"
  echo "$build" >"$staged/current"
  mv "$staged/$build" "$root/libexec/"
  mv -f "$staged/current" "$root/libexec/"
fi
if [ -n "$semantic" ]; then
  mkdir -p "$staged/semantic" "${addon%/*}"
  cp -R "$checkout/semantic/target/addon"/* "$staged/semantic/"
  [ ! -d "$addon" ] || mv "$addon" "$staged/replaced"
  mv "$staged/semantic" "$addon"
fi
cp "$checkout/bin/memory-mcp-lite" "$staged/"
mv -f "$staged/memory-mcp-lite" "$launcher"
[ -e "$command" ] || ln -sf "$launcher" "$command"

start_once now "$command"

echo "Installed $command"
[ -z "$semantic" ] || echo "Installed the semantic add-on, which MEMORY_SEMANTIC=1 turns on"
case :$PATH: in
  *":$prefix/bin:"*) echo "Next: memory-mcp-lite setup" ;;
  *) echo "Next: add $prefix/bin to your PATH, then run: memory-mcp-lite setup" ;;
esac
