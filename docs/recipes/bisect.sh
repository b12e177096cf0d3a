#!/usr/bin/env bash
# Finds the commit that introduced a bug, given the bug's case file.
#
#     git bisect start BAD-COMMIT GOOD-COMMIT
#     git bisect run /path/to/bisect.sh 'make' raydiff-out/cases/NAME.toml -t ./my-engine
#
# The first argument builds the engine. The others go to `raydiff replay`. Keep this script and the
# case file out of git, so that they are still there when an old commit is checked out.
set -uo pipefail
build=$1
shift
# The exit statuses of `git bisect run`.
good=0 bad=1 skip=125 abort=255

bash -c "$build" || exit "$skip"
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
raydiff replay --out "$out" --fail-fast "$@"
case $? in
  0) exit "$good" ;;
  1) exit "$bad" ;;
  2 | 3) exit "$skip" ;; # This commit's engine is missing, or does not start.
  *) exit "$abort" ;;
esac
