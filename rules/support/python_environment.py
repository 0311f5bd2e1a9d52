"""Prepares a copy, so that Python reads it and no command changes the user's environment."""

from __future__ import annotations

import os
import re
import subprocess
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path

MANIFESTS = {"pyproject.toml", "setup.py", "setup.cfg"}
SOURCE_FOLDERS = ("src", "lib", "python", "source")
NOT_SHIPPED = {"tests", "test", "docs", "examples", "templates", "build", "node_modules"}
INSTALLS = re.compile(r"\b(?:pip3?|poetry|pdm|uv) +(?:-\S+ +)*(?:install|sync)\b|\buv .*--active\b")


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


def poetry_environment(poetry: str, original: Path) -> str:
    """Poetry finds its environment by the project's path, so it would make an empty one for the copy."""
    ask = f"{poetry} env info --path"
    return subprocess.run(ask, shell=True, cwd=original, capture_output=True, text=True, check=False).stdout.strip()


def lies_outside(path: Path, copy: Path) -> bool:
    return not (copy / path).resolve().is_relative_to(copy)


def own_environment(copy: Path, commands: str) -> dict[str, str]:
    """For commands that install: whatever they install into is a part of the copy."""
    for link in copy.iterdir():
        if (link / "pyvenv.cfg").is_file() and lies_outside(link, copy):
            link.unlink()
    active = Path(os.environ.get("VIRTUAL_ENV") or ".venv")
    own = copy / (".venv" if lies_outside(active, copy) else active)
    if not own.exists() and re.search(r"\bpip3? ", commands) and not re.search(r"\b(?:venv|virtualenv) ", commands):
        venv.create(own, symlinks=True, with_pip=True)
    return {
        # Poetry would reject a VIRTUAL_ENV that doesn't exist yet.
        "VIRTUAL_ENV": str(own) if own.exists() else "",
        "POETRY_VIRTUALENVS_IN_PROJECT": "true",
        "UV_PROJECT_ENVIRONMENT": str(own),
        "PATH": f"{own / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }


def borrowed_environment(copy: Path, original: Path, commands: str) -> dict[str, str]:
    """For commands that only run: an environment outside the copy is used as it is."""
    found = {}
    for_uv = Path(os.environ.get("UV_PROJECT_ENVIRONMENT") or ".venv")
    if lies_outside(for_uv, copy):
        found["UV_NO_SYNC"] = "1"  # Or `uv run` would install the copy there.
    poetry = re.search(r"(?:python3? -m |[\w./~-]*)\bpoetry(?= )", commands)
    if poetry and not os.environ.get("VIRTUAL_ENV") and not (copy / ".venv").exists():
        found["VIRTUAL_ENV"] = poetry_environment(poetry[0], original)
        found["POETRY_VIRTUALENVS_IN_PROJECT"] = "true"
    return found


def main() -> None:
    copy, original = Path.cwd(), Path(os.environ["ARCHMUTANT_ORIGINAL"])
    commands = os.environ["ARCHMUTANT_COMMANDS"]
    installs = INSTALLS.search(commands)
    found = own_environment(copy, commands) if installs else borrowed_environment(copy, original, commands)
    search_path = [*map(str, source_roots(copy)), os.environ.get("PYTHONPATH")]
    found["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    with open(os.environ["ARCHMUTANT_ENV"], "a", encoding="utf-8") as file:
        file.writelines(f"{name}={value}\n" for name, value in found.items())


if __name__ == "__main__":
    main()
