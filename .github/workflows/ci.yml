name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  all:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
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
      - uses: actions/checkout@v7
      # Some tests start bash, which on Windows must be Git's.
      - run: cargo test --workspace --locked --no-fail-fast
        shell: bash
  asan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install nightly --profile minimal
      - run: cargo install --locked cargo-fuzz
      - run: ci/fuzz --asan
  action:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          target: uci:raydiff serve
          command: fuzz --cases 200
      - name: Find a planted bug
        id: planted
        uses: ./
        continue-on-error: true
        with:
          target: uci:raydiff serve -t mutant:kings-touch
          command: fuzz --cases 200 --seed 1
          artifact-name: planted-${{ matrix.runner }}
      - uses: actions/download-artifact@v8
        with:
          name: planted-${{ matrix.runner }}
          path: uploaded
      - run: test "$OUTCOME" = failure && ls uploaded/report.html uploaded/cases/*.toml
        shell: bash
        env:
          OUTCOME: ${{ steps.planted.outcome }}
