# Tests the engine on every push. Copy this file into .github/workflows/ of your engine.
# Write the owner of raydiff's repository, your build command and your engine's path below.
name: move generation
on: [push, pull_request]
permissions:
  contents: read
jobs:
  raydiff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: make
      - uses: PUT_THE_OWNER_HERE/raydiff@main
        with:
          target: ./my-engine
