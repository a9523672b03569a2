#!/usr/bin/env bash
# Sets the step's output `key`, which changes whenever a build would give another program.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

# Every file counts, with its name, unless it is listed here. A new folder of source therefore cannot be forgotten.
sources=$(find . \( -path ./.git -o -path './build*' -o -path ./samples -o -path ./tests \) -prune -o -type f -print0 |
  LC_ALL=C sort -z | xargs -0 sha256sum)
# The program needs the libraries of the system that built it.
sum=$(cat /etc/os-release - <<<"$sources" | sha256sum)
echo "key=clrlayout-$RUNNER_ARCH-${sum%% *}" >>"$GITHUB_OUTPUT"
