name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  all:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - run: PATH=$PATH:$(go env GOPATH)/bin ci/all
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      # Some tests start bash, which on Windows must be Git's.
      - run: cargo test --workspace --locked --no-fail-fast
        shell: bash
  asan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install nightly --profile minimal
      - run: cargo install --locked cargo-fuzz
      - run: ci/fuzz --asan
