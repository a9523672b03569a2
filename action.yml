name: clrlayout
description: Checks the layouts of .NET structs on every platform, and annotates the pull request.
inputs:
  arguments:
    description: >-
      Paths and options for `clrlayout check`, on one line or several. Quotes keep spaces in an argument, and nothing
      is expanded. Empty uses clrlayout.json.
    default: ''
  working-directory:
    description: Where to run it.
    default: .
runs:
  using: composite
  steps:
    - name: Name this version of clrlayout
      id: version
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/cache_key.sh"
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/clrlayout
        key: ${{ steps.version.outputs.key }}
    # This also runs on a cache hit, because the cache holds the program but not the system's packages.
    - name: Install clrlayout
      shell: bash
      env:
        CACHE_KEY: ${{ steps.version.outputs.key }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh"
    # actions/cache would save only after a job that succeeds, so each run of a failing gate would build again.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/clrlayout
        key: ${{ steps.version.outputs.key }}
    # The arguments go through the environment. An expression in `run` would become part of the script.
    - name: Check layouts
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/check.sh"
