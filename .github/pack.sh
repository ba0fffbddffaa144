#!/usr/bin/env bash
# Installs the wheel in wheels/, and checks the shipped puzzles with it. Then puts the wheel, and an archive
# of its program, into dist/.
# Usage: pack.sh TARGET
set -euo pipefail
target=${1:?the target, such as x86_64-unknown-linux-gnu}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

case $target in
*windows*) python=python scripts=Scripts program=queenset.exe ;;
*) python=python3 scripts=bin program=queenset ;;
esac
"$python" -m venv "$scratch/venv"
installed=$scratch/venv/$scripts
"$installed/python" -m pip install --quiet --no-index --find-links wheels queenset
"$installed/$program" check --require-expected

version=$("$installed/$program" --version)
name=queenset-${version##* }-$target
mkdir -p dist "$scratch/$name"
cp "$installed/$program" README.md LICENSE-* "$scratch/$name"
cp wheels/*.whl dist
case $target in
*windows*) "$python" -m zipfile --create "dist/$name.zip" "$scratch/$name" ;;
*) tar -czf "dist/$name.tar.gz" -C "$scratch" "$name" ;;
esac
