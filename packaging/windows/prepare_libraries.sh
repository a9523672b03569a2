#!/usr/bin/env bash
# Fills FOLDER with the libraries for the Windows build, apart from the host's own C headers.
set -euo pipefail
folder=${1:?usage: prepare_libraries.sh FOLDER}
here=$(cd "$(dirname "$0")" && pwd)
[[ ! -e $folder/ready ]] || exit 0
mkdir -p "$folder"/apt/{sources,lists/partial,download}

# These are used as headers only, so Debian's files serve any target.
dpkg -L libcli11-dev libfmt-dev libutfcpp-dev nlohmann-json3-dev | while read -r file; do
  [[ ! -f $file ]] || cp --parents "$file" "$folder"
done
# fmt's CMake package insists that its shared library be there, although it goes unused.
cp --parents /usr/lib/*/libfmt.so.* "$folder"

# pugixml and Mbed TLS are compiled from Debian's source packages. A private list of sources leaves the machine's own as
# it is.
# shellcheck disable=SC2016 # apt fills these in.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Identifier: Packages' |
  sort -u >"$folder/apt/sources/debian.list"
private=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$folder/apt/sources"
  -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt")
cd "$folder/apt/download"
apt-get "${private[@]}" update
apt-get "${private[@]}" source pugixml mbedtls
for library in pugixml mbedtls; do
  cmake -S "$library"-*/ -B "$library.build" -G Ninja --toolchain "$here/mingw.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_INSTALL_PREFIX="$folder/usr" -DCMAKE_INSTALL_LIBDIR=lib --no-warn-unused-cli \
    -DENABLE_PROGRAMS=OFF -DENABLE_TESTING=OFF -DMBEDTLS_FATAL_WARNINGS=OFF
  cmake --build "$library.build" --target install
done

# Debian has zlib for MinGW.
cp /usr/x86_64-w64-mingw32/include/{zlib,zconf}.h "$folder/usr/include"
cp /usr/x86_64-w64-mingw32/lib/libz.a "$folder/usr/lib"
touch "$folder/ready"
