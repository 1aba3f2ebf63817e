name: download

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include: # Linux is the oldest on offer, since a build needs a system at least as new as its own
          - { os: windows-latest, name: windows }
          - { os: macos-latest, name: macos-apple-silicon }
          - { os: ubuntu-22.04, name: linux }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python run.py download
      - if: runner.os != 'Windows' # an artifact loses links, and the right to run a program
        run: tar -C dist -czf dist/crowdfight.tar.gz crowdfight
      - uses: actions/upload-artifact@v4
        with:
          name: crowdfight-${{ matrix.name }}
          path: ${{ runner.os == 'Windows' && 'dist/crowdfight' || 'dist/crowdfight.tar.gz' }}
