# Builds and tries all that a release is made of. docs/releasing.md explains.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A bundle needs a system as new as the one that built it, so these are the oldest.
        system: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install -r requirements/run.txt -r requirements/bundle.txt
      # This builds the client too.
      - run: python -m pip install --no-deps --editable .
      - run: python -m tools.bundle
      - name: Try the unpacked archive
        run: |
          python -c 'import glob, shutil; shutil.unpack_archive(*glob.glob("dist/passgo-*"), "un packed")'
          python -m tools.smoke "un packed/passgo/passgo"
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          path: dist/passgo-*
          if-no-files-found: error

  wheel:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - run: python -m pip install -c requirements/dev.txt dist/*.whl psutil
      - run: python -m tools.smoke --installed passgo
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel
          path: dist/*.whl
          if-no-files-found: error

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Start the compose file, and fetch its first page
        run: |
          docker compose up --build --wait
          curl --fail --silent --show-error --output /dev/null http://127.0.0.1:8000/
          docker compose down --volumes
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - run: >-
          docker buildx build --platform linux/amd64,linux/arm64 --tag passgo
          --output type=oci,dest=passgo-image.tar .
      - uses: actions/upload-artifact@v4
        with:
          name: release-image
          path: passgo-image.tar
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [bundle, wheel, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - name: Draft the release, for a person to publish
        run: |
          sha256sum passgo-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
