name: clrlayout
description: Checks the layouts of .NET structs on every platform, and annotates the pull request.
inputs:
  arguments:
    description: Paths and options for `clrlayout check`, split at spaces. Empty uses clrlayout.json.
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
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=$(find CMakeLists.txt cmake docs layout tool -type f -print0 | sort -z | xargs -0 cat /etc/os-release | sha256sum)
        echo "sum=${sum%% *}" >>"$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      id: cache
      with:
        path: ${{ runner.temp }}/clrlayout
        key: clrlayout-${{ runner.arch }}-${{ steps.version.outputs.sum }}
    - name: Build clrlayout
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/dev" run --version
        cmake --install "$GITHUB_ACTION_PATH/build" --strip --prefix "$RUNNER_TEMP/clrlayout"
    - name: Check layouts
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        read -ra arguments <<<"$ARGUMENTS"
        "$RUNNER_TEMP/clrlayout/bin/clrlayout" check "${arguments[@]}" --format github
