# Copy this into your repository, and put the place of your copy of clrlayout for OWNER/clrlayout.
name: Layouts
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  layouts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Reads clrlayout.json, fails on what it forbids, and annotates the lines at fault.
      - uses: OWNER/clrlayout@main
      - name: Summarize the findings
        if: failure()
        run: |
          "$RUNNER_TEMP/clrlayout/bin/clrlayout" check --format markdown >>"$GITHUB_STEP_SUMMARY" || test $? -eq 1
