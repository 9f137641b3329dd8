name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # The formatter's output and the package names are those of this release.
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        part: [pg14, pg15, pg16, pg17, pg18, upgrade, clients, sanitizers, arm64, install, bench, lint]
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git make
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory '*' && .ci/run ${{ matrix.part }}
