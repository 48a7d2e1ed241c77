#!/bin/sh
# Installs Doberman on Linux or macOS from a release archive, after checking its SHA-256.
set -eu

usage="Usage: sh install.sh ARCHIVE [--to FOLDER] [--sha256 CHECKSUM]
ARCHIVE is a file or an https URL. The checksum is read from ARCHIVE.sha256 unless it is given.
FOLDER is ~/.local/bin unless it is given."

fail() {
  printf 'error: %s\n' "$1" >&2
  exit "${2:-1}"
}

fetch() {
  case $1 in
    https://*) curl --fail --silent --show-error --location --proto '=https' --output "$2" "$1" ;;
    *) [ -f "$1" ] && cp -- "$1" "$2" ;;
  esac
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi
}

archive='' folder='' expected=''
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) echo "$usage" && exit ;;
    --to | --sha256)
      [ -n "${2:-}" ] || fail "$1 needs a value. $usage" 2
      if [ "$1" = --to ]; then folder=$2; else expected=$2; fi
      shift
      ;;
    -*) fail "There is no option $1. $usage" 2 ;;
    *) if [ -z "$archive" ]; then archive=$1; else fail "Name only one archive. $usage" 2; fi ;;
  esac
  shift
done
[ -n "$archive" ] || fail "Name the archive. $usage" 2
folder=${folder:-$HOME/.local/bin}

work=$(mktemp -d)
draft=$folder/.doberman-$$
trap 'rm -rf "$work" "$draft"' EXIT

fetch "$archive" "$work/archive" || fail "Cannot read $archive."
if [ -z "$expected" ]; then
  fetch "$archive.sha256" "$work/checksum" || fail "Cannot read $archive.sha256. Put it there, or give --sha256."
  expected=$(cat "$work/checksum")
fi
expected=$(printf '%s\n' "$expected" | tr 'A-F' 'a-f' | grep -Eo '[0-9a-f]{64}') || fail "The checksum is not a SHA-256."
[ "$(sha256 <"$work/archive" | cut -c 1-64)" = "$expected" ] ||
  fail "The checksum does not match, so nothing was installed. Get the archive again."

tar -xzf "$work/archive" -C "$work" --strip-components 1
[ -f "$work/doberman" ] || fail "This archive holds no Doberman for Linux or macOS."
mkdir -p "$folder"
cp "$work/doberman" "$draft"
chmod 755 "$draft"
version=$("$draft" version) || fail "This build does not run here. Get the one for $(uname -sm)."
# One rename, so that a hook which is running never meets half a file.
mv -f "$draft" "$folder/doberman"

echo "Installed $version as $folder/doberman."
case :$PATH: in
  *:"$folder":*) echo "Next: doberman setup" ;;
  *) echo "Next: add $folder to your PATH, then run doberman setup" ;;
esac
