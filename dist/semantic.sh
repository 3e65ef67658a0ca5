#!/usr/bin/env bash
# Builds the semantic add-on for this system, as an archive in dist/target/semantic/ that unpacks into an installation.
set -euo pipefail
cd "$(dirname "$0")/.."

./mvnw --batch-mode --quiet -Dquick -pl semantic -am process-classes
version=$(sed -n 's|^  <version>\(.*\)</version>.*|\1|p' pom.xml)
addon=$PWD/semantic/target/addon
platform=$(ls "$addon/runtime/ai/onnxruntime/native")

rm -rf dist/target/semantic
mkdir -p dist/target/semantic/addons/semantic
cd dist/target/semantic
cp -R "$addon"/* addons/semantic/
# The variable keeps macOS's tar from adding ._ files.
COPYFILE_DISABLE=1 tar -czf "memory-mcp-lite-semantic-$version-$platform.tar.gz" addons
rm -rf addons
ls "$PWD"/*
