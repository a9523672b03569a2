#!/usr/bin/env bash
# Runs the golden command-line tests, and those of Windows alone, on BUILD/bin/clrlayout.exe.
set -euo pipefail
python=${1:?usage: test_under_wine.sh PYTHON BUILD}
export WINEPREFIX=$2/wine WINEDEBUG=-all LC_ALL=C.UTF-8 CLRLAYOUT_RUNNER=wine CLRLAYOUT=$2/bin/clrlayout.exe
# Without these two overrides Wine would offer to download its .NET and its browser.
[[ -d $WINEPREFIX ]] || WINEDLLOVERRIDES='mscoree=d;mshtml=d' wineboot -i >/dev/null 2>&1
# Wine's services start once, here, or they would hold the first test's pipes open.
wineserver -k || true
wineserver -w
wineserver -p
trap 'wineserver -k' EXIT
wine cmd /c exit >/dev/null 2>&1

cd "$(dirname "$0")/../.."
"$python" -B -m unittest tests.packages.test_windows tests.cli.test_show.{Text,Json,Options} \
  tests.cli.test_saved_files tests.cli.test_{list,formats,diff}
