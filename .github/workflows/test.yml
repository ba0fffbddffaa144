name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
env:
  CARGO_INCREMENTAL: 0

jobs:
  # The runner's own Rust is the latest stable one.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: cargo test --locked --no-fail-fast
      - run: target/debug/queenset check --require-expected

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: |
          oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
          rustup toolchain install "$oldest" --profile minimal
          cargo "+$oldest" test --locked --no-fail-fast

  # Lints, the library's features, and the tests that drive outside programs.
  all-checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      # A later clippy has new warnings, which are no fault of the change.
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
      - run: .ci/run
        env:
          RUSTUP_TOOLCHAIN: 1.95.0
