# Builds the wheel and the command for each system, and attaches them to a draft release.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          # Zig links against glibc 2.17, so these run on any Linux since 2014.
          - { os: ubuntu-24.04, options: --zig --compatibility manylinux2014 }
          - { os: ubuntu-24.04-arm, options: --zig --compatibility manylinux2014 }
          - { os: macos-15, options: "" }
          - { os: macos-15-intel, options: "" }
          - { os: windows-2025, options: "" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable && pip install 'maturin[zig]>=1.9,<2'
      - name: Build the wheel
        working-directory: src/python
        run: maturin build --release --locked ${{ matrix.options }} --out ../../dist
      - name: Build the command alone
        run: |
          maturin build --release --locked --bindings bin ${{ matrix.options }} --out command
          python -m zipfile --extract command/*.whl command
          mv command/*.data/scripts command/bin
          chmod +x command/bin/*
          tar -czf "dist/outflank-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C command/bin .
      - name: Try both
        run: pip install dist/*.whl && outflank replay && command/bin/outflank replay
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
