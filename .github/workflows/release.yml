# A tag such as v0.1.0 builds the command and the Python package for each platform, and attaches
# them to a draft release. A manual run only builds and tests them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The pages are the same everywhere, so they are built once.
  pages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "v$(cargo pkgid -p minolab | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo xtask web --dist
      - uses: actions/upload-artifact@v7
        with:
          name: pages
          path: crates/pages/site
          if-no-files-found: error
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-source
          path: dist

  build:
    needs: pages
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: minolab-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: pages
          path: crates/pages/site
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: rustup update stable
      - name: Build the command, with its manual and completions
        run: |
          cargo=(cargo)
          # A Linux binary needs the C library that it was linked with, so link with an older one.
          if [ "$RUNNER_OS" = Linux ]; then
            cargo=(docker run --rm --user "$(id -u):$(id -g)" --volume "$HOME:$HOME" --env HOME
              --workdir "$PWD" buildpack-deps:22.04 "$(command -v cargo)")
          fi
          "${cargo[@]}" install --locked --profile dist --no-track --path crates/cli --root "$NAME"
          minolab="$NAME/bin/minolab"
          "$minolab" manual --out "$NAME/share/man/man1"
          mkdir "$NAME/share/completions" dist
          for shell in bash zsh fish powershell; do
            "$minolab" completions "$shell" > "$NAME/share/completions/minolab.$shell"
          done
          cp -r README.md CHANGELOG.md LICENSE-* docs examples "$NAME"
          python -c 'import shutil, sys; shutil.make_archive(f"dist/{sys.argv[1]}", sys.argv[2], ".", sys.argv[1])' \
            "$NAME" "${{ runner.os == 'Windows' && 'zip' || 'gztar' }}"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --locked --out dist --target-dir target/wheel
      - name: Test the wheel
        run: |
          python -m pip install "$(echo dist/*.whl)[pandas,gym,cluster]" pytest ruff
          minolab pc percent --board examples/pc/opener.txt --patterns 'I,*p4' | grep 711/840
          python -m pytest python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum -- * > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
