name: Release

on:
  push:
    tags: ['*']

permissions:
  contents: read

jobs:
  archive:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: build/ulid-*.tar.gz

  package:
    runs-on: ubuntu-24.04
    container: debian:${{ matrix.debian }}
    strategy:
      matrix:
        debian: [12, 13]
        server: [14, 15, 16, 17, 18]
    env:
      PG_CONFIG: /usr/lib/postgresql/${{ matrix.server }}/bin/pg_config
      DEBFULLNAME: ${{ github.actor }}
      DEBEMAIL: ${{ github.actor }}@users.noreply.github.com
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git gnupg make postgresql-common
      - uses: actions/checkout@v5
      - name: Add the PostgreSQL project's repository
        run: /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y && apt-get install -y postgresql-server-dev-${{ matrix.server }}
      - run: make deb
      - uses: actions/upload-artifact@v4
        with:
          name: debian-${{ matrix.debian }}-postgresql-${{ matrix.server }}
          path: build/deb/*.deb
