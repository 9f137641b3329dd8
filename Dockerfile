# The official postgres image, with the extension's files. The compiler stays in the first stage.
ARG VERSION=18
ARG BASE=postgres:${VERSION}

FROM ${BASE} AS build
ARG VERSION
RUN apt-get update && apt-get install -y --no-install-recommends g++ make pkg-config libsodium-dev "postgresql-server-dev-${VERSION}"
COPY . /source
RUN make -C /source -j"$(nproc)" PG_CONFIG="/usr/lib/postgresql/${VERSION}/bin/pg_config" DESTDIR=/staged install

FROM ${BASE}
# The package's name has the library's version in it, which differs between releases of Debian.
RUN apt-get update && apt-get install -y --no-install-recommends '?name(^libsodium[0-9]+$) !?virtual' && rm -rf /var/lib/apt/lists/*
COPY --from=build /staged/ /
