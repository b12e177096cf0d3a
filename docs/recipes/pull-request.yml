# Fails a pull request only for new bugs. Copy this file into .github/workflows/ of your engine.
# Write the owner of raydiff's repository, your build command and your engine's path below.
name: no new bug in move generation
on: pull_request
permissions:
  contents: read
env:
  BASE: ${{ github.event.pull_request.base.sha }}
jobs:
  raydiff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: git worktree add --detach ../base "$BASE"
      - run: make -C ../base
      - run: make
      - uses: PUT_THE_OWNER_HERE/raydiff@main
        with:
          target: ./my-engine
          baseline: ../base/my-engine
