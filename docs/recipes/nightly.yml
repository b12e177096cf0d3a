# A nightly campaign in four shards. Copy this file into .github/workflows/ of your engine.
# Write the owner of raydiff's repository, your build command and your engine's path below.
name: nightly move generation
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - run: make
      - uses: PUT_THE_OWNER_HERE/raydiff@main
        with:
          target: ./my-engine
          # The run's number gives a new seed each night, and the same seed to every shard.
          command: fuzz --time 1h --seed ${{ github.run_number }} --shard ${{ matrix.shard }}/4
          artifact-name: shard-${{ matrix.shard }}
          always-upload: true
  report:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - uses: PUT_THE_OWNER_HERE/raydiff@main
        with:
          command: report shards
          artifact-name: report
          always-upload: true
