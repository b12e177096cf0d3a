# Fails a pull request only for the bugs that its base does not have.
# Paste into .github/workflows/ of your engine, and write raydiff's git URL below.
name: no new bug in move generation
on: pull_request
permissions:
  contents: read
env:
  RAYDIFF_GIT: PUT-THE-URL-HERE
  BASE: ${{ github.event.pull_request.base.sha }}
jobs:
  raydiff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: cargo install --locked --git "$RAYDIFF_GIT" raydiff-cli
      - run: git worktree add --detach ../base "$BASE"
      - run: make -C ../base
      - run: make
      - run: raydiff check -t ./my-engine --baseline ../base/my-engine
