name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # The formatter's output and the package names are those of this release.
    container:
      image: debian:12
      # These parts mount /proc in a root of their own.
      options: ${{ contains('next frameworks image', matrix.part) && '--privileged' || '--init' }}
    strategy:
      fail-fast: false
      matrix:
        part: [pg14, pg15, pg16, pg17, pg18, next, assertions, releases, cron, clients, frameworks, image,
               sanitizers, arm64, headers, install, packages, bench, analyzer]
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git make
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the released libraries are built from the history
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory '*' && .ci/run ${{ matrix.part }}
