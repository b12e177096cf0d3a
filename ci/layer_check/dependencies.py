"""Crates depend only on crates of a lower layer, and the public one stays light."""

import re

from .problem import Place, Problem
from .workspace import Crate

CORE = "raydiff-core"
PUBLIC = "raydiff"

# From the bottom to the top. Crates of one layer do not depend on each other.
LAYERS = [
    {"raydiff-board"},
    {"raydiff-naive", "raydiff-kindergarten", "raydiff-magic", "raydiff-movegen"},
    {"raydiff-incremental", "raydiff-mutants", "raydiff-mailbox"},
    {CORE},
    {"raydiff-campaign", "raydiff-corpus"},
    {"raydiff-engines", "raydiff-files", "raydiff-store"},
    {PUBLIC},
    {"raydiff-commands"},
    {"raydiff-cli", "raydiff-bench"},
]
LAYER_OF = {name: height for height, layer in enumerate(LAYERS) for name in layer}

# The crates below the core. Their files import names from lib.rs, which re-exports them.
GENERATOR_CRATES = {name for name, height in LAYER_OF.items() if height < LAYER_OF[CORE]}

# Whoever calls `assert_agrees` should not have to compile processes, HTML or XML.
NOT_FOR_PUBLIC = {"raydiff-engines", "raydiff-files"}


def check_direction(crate: Crate) -> list[Problem]:
    """The dependencies of a crate that the layers forbid."""
    if crate.name not in LAYER_OF:
        message = f"{crate.name} has no layer: add it to ci/layer_check/dependencies.py"
        return [Problem(Place(crate.manifest), message)]
    problems = []
    for dependency in crate.dependencies:
        # It is not ours, or else it is reported for having no layer.
        if dependency not in LAYER_OF:
            continue
        objection = why_forbidden(crate.name, dependency)
        if objection is not None:
            message = f"{crate.name} depends on {dependency}, {objection}"
            problems.append(Problem(place_of_dependency(crate, dependency), message))
    return problems


def why_forbidden(name: str, dependency: str) -> str | None:
    """The end of a sentence that says why, or None if the dependency is allowed."""
    if LAYER_OF[dependency] > LAYER_OF[name]:
        return "which is in a higher layer"
    if LAYER_OF[dependency] == LAYER_OF[name]:
        return "which is in the same layer"
    if name == PUBLIC and dependency in NOT_FOR_PUBLIC:
        return "which its users should not have to compile"
    return None


def place_of_dependency(crate: Crate, dependency: str) -> Place:
    """The first line of the manifest that names the dependency."""
    whole_name = re.compile(rf"^[^#]*(?<![\w-]){re.escape(dependency)}(\.|\"|]|\s*=)")
    for number, line in enumerate(crate.manifest.read_text(encoding="utf-8").splitlines(), 1):
        if whole_name.match(line):
            return Place(crate.manifest, number)
    return Place(crate.manifest)
