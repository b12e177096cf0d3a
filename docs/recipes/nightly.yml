# A nightly campaign in four shards. Write raydiff's git URL below.
name: nightly move generation
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
env:
  RAYDIFF_GIT: PUT-THE-URL-HERE
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$RAYDIFF_GIT" raydiff-cli
      - run: make
      # The run's number is a new seed each night, and the same one for every shard.
      - run: raydiff fuzz -t ./my-engine --time 1h --seed ${{ github.run_number }} --shard ${{ matrix.shard }}/4
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: raydiff-out
  report:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "$RAYDIFF_GIT" raydiff-cli
      - uses: actions/download-artifact@v4
        with:
          path: shards
      - run: raydiff report shards --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.html
