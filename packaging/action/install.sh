#!/usr/bin/env bash
# Leaves a working clrlayout of the version $CACHE_KEY in $RUNNER_TEMP/clrlayout, and builds it unless the cache has.
set -euo pipefail
prefix=$RUNNER_TEMP/clrlayout

# `check` reads headers with Clang's library, Clang's own headers, and those of the C and C++ libraries, which g++
# brings. A build installs all of these, so without them a cache hit could give other verdicts than a miss.
install_packages() {
  local package missing=() as_root=()
  for package in libclang-cpp19 libclang-common-19-dev g++; do
    [[ $(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$package" 2>/dev/null) == "$package installed" ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# The version and the checksum of every installed file.
describe_installation() {
  echo "$CACHE_KEY"
  (cd "$prefix" && find . -type f ! -path ./manifest -print0 | LC_ALL=C sort -z | xargs -0 sha256sum)
}

# The exit status would not do, since a shell runs an empty file as a script that succeeds.
program_runs() {
  [[ -n $("$prefix/bin/clrlayout" --version) ]]
}

# The folder may also hold a restore that broke off, or another version from an earlier step of the same job.
is_installed() {
  [[ -f $prefix/manifest && $(describe_installation) == "$(<"$prefix/manifest")" ]] && program_runs
}

build() {
  rm -rf "$prefix"
  "$GITHUB_ACTION_PATH/dev" run --version
  cmake --install "$GITHUB_ACTION_PATH/build" --strip --prefix "$prefix"
  program_runs
  describe_installation >"$prefix/manifest"
}

install_packages
is_installed || build
