"""What cargo knows about our crates."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Cargo's kinds of target that hold no code of the product.
TEST_TARGETS = {"test", "bench", "example"}


@dataclass(frozen=True)
class Crate:
    """One member of the workspace."""

    name: str
    manifest: Path
    # The first file of its library and of each of its binaries.
    roots: list[Path]
    # The names of its normal and build dependencies, on every platform.
    dependencies: list[str]

    @property
    def folder(self) -> Path:
        """The folder of its manifest."""
        return self.manifest.parent


@dataclass(frozen=True)
class Workspace:
    """All our crates."""

    folder: Path
    crates: list[Crate]

    def crate(self, name: str) -> Crate:
        """The crate of this name. The check cannot go on without it."""
        for crate in self.crates:
            if crate.name == name:
                return crate
        sys.exit(f"the workspace has no crate {name}")


def read_workspace() -> Workspace:
    """The workspace that holds the current folder."""
    metadata = json.loads(cargo("metadata", "--format-version=1", "--no-deps"))
    crates = [read_crate(package) for package in metadata["packages"]]
    return Workspace(Path(metadata["workspace_root"]), crates)


def read_crate(package: dict[str, Any]) -> Crate:
    """A crate, from its entry in `cargo metadata`."""
    roots = [
        Path(target["src_path"])
        for target in package["targets"]
        if TEST_TARGETS.isdisjoint(target["kind"])
    ]
    dependencies = {entry["name"] for entry in package["dependencies"] if entry["kind"] != "dev"}
    return Crate(package["name"], Path(package["manifest_path"]), roots, sorted(dependencies))


def cargo(*arguments: str) -> str:
    """What cargo prints. If it fails, its own message has been shown, and the check ends."""
    result = subprocess.run(["cargo", *arguments], stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"`cargo {arguments[0]}` failed, so the layers were not checked")
    return result.stdout
