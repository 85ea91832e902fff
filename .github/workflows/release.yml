# Builds a wheel and an archive for each system, and leaves them in a draft release. It publishes to no registry.
name: Release

on:
  push:
    tags: ["v*"]
  # A rehearsal, which leaves only artifacts.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: rustup default 1.95

      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: |
          package=$(cargo pkgid --package kata-cli)
          if [ "$GITHUB_REF_NAME" != "v${package##*@}" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has the version ${package##*@}."
            exit 1
          fi

      - run: python -m pip install --requirement .ci/package-requirements.txt
      - run: python .ci/package.py --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist
          if-no-files-found: error

      - name: Try the wheel and the archive
        run: |
          UV_TOOL_BIN_DIR=$RUNNER_TEMP/wheel uv tool install --offline dist/*.whl
          python -c 'import shutil, sys; shutil.unpack_archive(*sys.argv[1:])' dist/kata-* "$RUNNER_TEMP/archive"
          cd "$RUNNER_TEMP"
          "$(echo archive/*/kata*)" --version
          wheel/kata init contest --lang python
          wheel/kata --root contest add poker
          wheel/kata --root contest check
          wheel/kata --root contest judge poker "$GITHUB_WORKSPACE/submissions/poker/counted_ranks.py" | grep accepted

      - name: Use the wheel with no Rust
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y tmux
          .ci/try-wheel dist/*.whl

      - name: Check a kata on glibc 2.17
        if: runner.os == 'Linux'
        run: |
          docker run --rm --volume "$RUNNER_TEMP/archive:/archive:ro" "quay.io/pypa/manylinux2014_$(uname -m)" sh -ec '
            PATH=$(echo /archive/*):$PATH
            mkdir -p /contest/katas
            kata --root /contest add dominoes
            kata --root /contest check'

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum -- kata* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." SHA256SUMS kata*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
