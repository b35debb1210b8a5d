# A GitHub Actions workflow. Copy it to .github/workflows/, and pull-request to ci/. Set the
# repository variable HOLEDOX_URL to the address of a git repository with the source of holedox.
name: holedox

on: pull_request

permissions:
  contents: read

jobs:
  check-and-gate:
    runs-on: ubuntu-latest
    steps:
      # This checks out the merge of the pull request, whose first parent is the base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive

      - name: Build holedox
        env:
          HOLEDOX_URL: ${{ vars.HOLEDOX_URL }}
        run: |
          git clone --depth 1 "$HOLEDOX_URL" "$RUNNER_TEMP/holedox"
          "$RUNNER_TEMP/holedox/quickstart" build
          echo "$RUNNER_TEMP/holedox/build" >>"$GITHUB_PATH"

      - name: Check and gate
        env:
          BUILD: make
          BUILT: ./solver
        run: ci/pull-request HEAD^1

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: holedox-reports
          path: holedox-reports
