"""Prints the variables under which Python reads the copy and leaves the user's environment alone."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path

MANIFESTS = {"pyproject.toml", "setup.py", "setup.cfg"}
SOURCE_FOLDERS = ("src", "lib", "python", "source")
NOT_SHIPPED = {"tests", "test", "docs", "examples", "templates", "build", "node_modules"}
INSTALLS = re.compile(r"\bpip3? +(?:-\S+ +)*(?:install|sync)\b|\b(?:poetry|pdm) +(?:install|sync)\b|\buv\b.* --active\b")


def projects(copy: Path) -> Iterator[Path]:
    for folder, subfolders, files in os.walk(copy):
        if Path(folder) != copy and {"pyvenv.cfg", "__init__.py"} & set(files):
            subfolders.clear()
            continue
        subfolders[:] = sorted(name for name in subfolders if name[0] != "." and name not in NOT_SHIPPED)
        if Path(folder) == copy or MANIFESTS & set(files):
            yield Path(folder)


def hides_standard_library(root: Path) -> bool:
    """PYTHONPATH comes before the standard library, so `src/types.py` would break every tool."""
    modules = {file.stem for file in root.glob("*.py")} | {file.parent.name for file in root.glob("*/__init__.py")}
    standard = {entry.stem for entry in Path(sysconfig.get_path("stdlib")).iterdir()}
    return bool(modules & standard - {"test", "__init__"})


def source_roots(copy: Path) -> Iterator[Path]:
    """They go before any installed wheel, and before an editable install of the original."""
    for project in projects(copy):
        for root in (*(project / name for name in SOURCE_FOLDERS), project):
            is_package = (root / "__init__.py").is_file()
            if not is_package and any(root.rglob("*.py")) and not hides_standard_library(root):
                yield root


def poetry_environment(original: str) -> str:
    """Poetry finds its environment by the project's path, so it would make an empty one for the copy."""
    ask = "poetry env info --path"
    return subprocess.run(ask, shell=True, cwd=original, capture_output=True, text=True, check=False).stdout.strip()


def variables(copy: Path, commands: str) -> dict[str, str]:
    local = copy / ".venv"
    search_path = [*map(str, source_roots(copy)), os.environ.get("PYTHONPATH")]
    found = {"PYTHONPATH": os.pathsep.join(filter(None, search_path))}
    programs = [os.environ.get("PATH", os.defpath)]

    # `uv run` installs the project into this environment.
    if shared := os.environ.get("UV_PROJECT_ENVIRONMENT"):
        if not (copy / shared).resolve().is_relative_to(copy):
            found["UV_PROJECT_ENVIRONMENT"] = str(local)
            programs.insert(0, str(Path(os.environ["ARCHMUTANT_ORIGINAL"], shared, "bin")))

    active = os.environ.get("VIRTUAL_ENV")
    if INSTALLS.search(commands):
        if not (active and Path(active).resolve().is_relative_to(copy)):
            if not local.exists() and not re.search(r"\b(?:venv|virtualenv) ", commands):
                venv.create(local, symlinks=True, with_pip=True)
            found["VIRTUAL_ENV"] = str(local)
            programs.insert(0, str(local / "bin"))
    elif re.search(r"\bpoetry\b", commands) and not active and not local.exists():
        if existing := poetry_environment(os.environ["ARCHMUTANT_ORIGINAL"]):
            found["VIRTUAL_ENV"] = existing
        else:
            found["POETRY_VIRTUALENVS_IN_PROJECT"] = "true"
    return {**found, "PATH": os.pathsep.join(programs)}


if __name__ == "__main__":
    for name, value in variables(Path.cwd(), os.environ["ARCHMUTANT_COMMANDS"]).items():
        sys.stdout.write(f"{name}={value}\n")
