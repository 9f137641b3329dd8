#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh
export CARGO_HOME=$PWD/cargo CARGO_TARGET_DIR=$TOP/build/cargo CARGO_PROFILE_DEV_DEBUG=false

# The crates are those of Debian's packages.
mkdir cargo
printf '[source.crates-io]\nreplace-with = "debian"\n[source.debian]\ndirectory = "/usr/share/cargo/registry"\n' >cargo/config.toml
psql -Xq -v ON_ERROR_STOP=1 -f "$TOP/examples/drivers.sql"
for driver in tokio-postgres sqlx; do
    cp -R "$TOP/examples/$driver" .
    rustfmt --edition 2021 --check "$driver/src/main.rs"
    expect $'^1\n2$' cargo run --quiet --offline --manifest-path "$driver/Cargo.toml"
done
