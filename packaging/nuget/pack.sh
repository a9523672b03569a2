#!/usr/bin/env bash
# Makes the two NuGet packages from a Linux and a Windows build.
set -euo pipefail
linux=${1:?usage: pack.sh LINUX_BUILD WINDOWS_BUILD OUTPUT} windows=$2 output=$3
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

target=linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
cmake --install "$linux" --strip --prefix "$work/tree" >/dev/null
mkdir -p "$work/native/$target/lib" "$work/native/win-x64/bin"
cp -r "$work/tree/bin" "$work/native/$target"
cp -r "$work/tree/lib/clrlayout" "$work/native/$target/lib"
cp "$windows/bin/clrlayout.exe" "$work/native/win-x64/bin"

version=$("$linux/bin/clrlayout" --version | cut -d ' ' -f 2)
for project in tool/Tool.csproj build/Build.csproj; do
  dotnet pack "$here/$project" --disable-build-servers --nologo -v quiet -o "$output" --artifacts-path "$work/artifacts" \
    -p:Version="$version" -p:Native="$work/native"
done
