#!/usr/bin/env bash
# Adds a Java runtime to the archive from `./mvnw package`, for this system, from the JDK in JAVA_HOME or on the PATH.
# Writes an archive and an npm tarball to dist/target/self-contained/. On Windows, run it in Git Bash.
set -euo pipefail
cd "$(dirname "$0")"

archives=(target/memory-mcp-lite-*.tar.gz)
if [[ ${#archives[@]} != 1 || ! -f ${archives[0]} ]]; then
  echo "Expected one archive in dist/target. Run ./mvnw clean package first." >&2
  exit 1
fi
release=$(basename "${archives[0]}" .tar.gz)
jdk=${JAVA_HOME:+$JAVA_HOME/bin/}

# In npm's words.
case $(uname -s) in
  Linux) os=linux ;;
  Darwin) os=darwin ;;
  MINGW* | MSYS*) os=win32 ;;
  *) echo "No self-contained archive for $(uname -s). Use the plain archive." >&2 && exit 1 ;;
esac
case $(uname -m) in
  x86_64 | amd64) cpu=x64 ;;
  aarch64 | arm64) cpu=arm64 ;;
  *) echo "No self-contained archive for $(uname -m). Use the plain archive." >&2 && exit 1 ;;
esac
name=$release-$os-$cpu

rm -rf target/self-contained
mkdir target/self-contained
cd target/self-contained
tar -xzf "../$release.tar.gz"
mv "$release" "$name"

# Our own code's modules are computed. The libraries name many that they never use, so theirs are listed: JDBC, Jetty,
# elliptic curves for HTTPS and JWT, and what the semantic add-on's ONNX Runtime needs.
own=$("${jdk}jdeps" --print-module-deps --ignore-missing-deps --no-recursive --multi-release 17 \
  "$name/libexec/memory-mcp-lite.jar" | tr -d '\r')
libraries=java.sql,java.logging,java.naming,java.management,java.security.jgss,java.net.http,jdk.crypto.ec
libraries+=,jdk.net,jdk.unsupported,jdk.zipfs
"${jdk}jlink" --add-modules "$own,$libraries" --strip-java-debug-attributes --no-header-files --no-man-pages \
  --output linked
# npm drops symbolic links, and the runtime's licences are linked.
cp -RL linked "$name/runtime"
chmod -R u+w linked "$name/runtime"
rm -rf linked

# These two speed up a first start, and every start from a read-only folder.
java=$name/runtime/bin/java
"$java" -Xshare:dump >/dev/null
"$java" -cp "$name/libexec/memory-mcp-lite.jar" memorymcp.launch.NativeLibrary "$name/libexec/native"

launcher=bin/memory-mcp-lite
# Keeps macOS's tar from adding ._ files.
export COPYFILE_DISABLE=1
if [[ $os == win32 ]]; then
  launcher+=.cmd
  "${jdk}jar" --create --no-manifest --file "$name.zip" "$name"
else
  tar -czf "$name.tar.gz" "$name"
fi

mv "$name" package
cat >package/package.json <<JSON
{
  "name": "memory-mcp-lite",
  "version": "${release#memory-mcp-lite-}",
  "description": "A small memory server for AI coding assistants",
  "private": true,
  "bin": { "memory-mcp-lite": "$launcher" },
  "os": ["$os"],
  "cpu": ["$cpu"]
}
JSON
tar -czf "$name.tgz" package
rm -rf package
ls "$PWD"/*
