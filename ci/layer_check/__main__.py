"""Runs every check on the workspace that holds the current folder, and prints what fails."""

import sys

from . import circles, core_io, dependencies, module_names
from .problem import Problem
from .workspace import Workspace, read_workspace


def find_problems(workspace: Workspace) -> list[Problem]:
    """All that is wrong with the workspace."""
    problems = []
    for crate in workspace.crates:
        problems += dependencies.check_direction(crate)
        problems += module_names.check(crate.folder)
        follow_reexports = crate.name in dependencies.GENERATOR_CRATES
        for root in crate.roots:
            problems += circles.check(root, follow_reexports=follow_reexports)
    problems += core_io.check(workspace.crate(dependencies.CORE).folder / "src")
    return problems


def main() -> int:
    """Returns the exit code."""
    workspace = read_workspace()
    problems = find_problems(workspace)
    for problem in problems:
        print(problem.described(workspace.folder), file=sys.stderr)
    if problems:
        return 1
    print(f"all {len(workspace.crates)} crates keep to their layers")
    return 0


sys.exit(main())
