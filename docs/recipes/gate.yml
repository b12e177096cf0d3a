# Paste into .github/workflows/ of your engine, and write raydiff's git URL below. It stands in the
# file because a pull request from a fork gets none of the repository's variables.
name: move generation
on: [push, pull_request]
permissions:
  contents: read
env:
  RAYDIFF_GIT: PUT-THE-URL-HERE
jobs:
  raydiff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$RAYDIFF_GIT" raydiff-cli
      - run: make
      - run: raydiff check -t ./my-engine
