"""Python's stand-in for a compiler: changed files must parse, and their imports must resolve.

Nothing of the project is run. Where only running it could tell, the import is taken to be good.
"""

from __future__ import annotations

import ast
import importlib.util
import os
import re
import symtable
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

SOURCES = (".py", ".pyi")
COMPILED = (".pyx", ".so", ".pyd")
# A module that mentions one of these may bind names that its text doesn't show.
BINDS_ANYTHING = re.compile(rb"^def __getattr__|^__getattr__|globals\(\)|sys\.modules\[__name__\]", re.M)


@dataclass(frozen=True)
class Import:
    """`from <level dots><module> import <name>`, or `import <module>` when there is no name."""

    module: str
    name: str | None = None
    level: int = 0


@dataclass(frozen=True)
class Module:
    """A namespace package has no file, and a plain module has no folders."""

    file: Path | None
    folders: tuple[Path, ...]


def imports_in(tree: ast.AST) -> Iterator[tuple[int, Import]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, Import(alias.name)) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield node.lineno, Import(node.module or "", alias.name, node.level)
        elif isinstance(node, ast.Call) and (module := imported_by_call(node)):
            yield node.lineno, Import(module)


def imported_by_call(call: ast.Call) -> str | None:
    if ast.unparse(call.func) not in ("importlib.import_module", "import_module", "__import__"):
        return None
    if len(call.args) != 1 or not isinstance(call.args[0], ast.Constant):
        return None
    name = str(call.args[0].value)
    return name if all(name.split(".")) else None


def child(parent: Module, name: str) -> Module | None:
    """Looks a name up as Python's path finder does: a package, a module, then a bare folder."""
    portions = []
    for folder in parent.folders:
        package = folder / name
        for suffix in SOURCES:
            if (file := package / f"__init__{suffix}").is_file():
                return Module(file, (package,))
            if (file := folder / f"{name}{suffix}").is_file():
                return Module(file, ())
        for file in folder.glob(f"{name}.*"):
            if file.suffix in COMPILED:
                return Module(file, ())
        if package.is_dir():
            portions.append(package)
    return Module(None, tuple(portions)) if portions else None


def may_define(module: Module, name: str) -> bool:
    if module.file is None:
        return False
    if module.file.suffix in COMPILED or name.startswith("__"):
        return True
    source = module.file.read_bytes()
    try:
        table = symtable.symtable(importlib.util.decode_source(source), str(module.file), "exec")
        stars = any(used.name == "*" for _, used in imports_in(ast.parse(source)))
    except (SyntaxError, ValueError):
        return True  # It may be written for a newer Python than this one.
    if stars or BINDS_ANYTHING.search(source):
        return True
    if name not in table.get_identifiers():
        return False
    symbol = table.lookup(name)
    return symbol.is_assigned() or symbol.is_imported() or symbol.is_declared_global()


def extends_path(module: Module) -> bool:
    return module.file is not None and bool(module.folders) and b"__path__" in module.file.read_bytes()


def is_installed(name: str) -> bool:
    spec = importlib.util.find_spec(name)
    # A bare folder is no proof: the project's own namespace package looks the same.
    return spec is not None and spec.origin is not None


def package_root(file: Path) -> Path:
    """The folder that Python, or pytest, puts on the path when it starts from this file."""
    folder = file.parent
    while (folder / "__init__.py").is_file() and folder != folder.parent:
        folder = folder.parent
    return folder


class Project:
    def __init__(self, changed: list[Path]) -> None:
        self.changed = set(changed)
        self.copy = Path.cwd()
        self.original = Path(os.environ["ARCHMUTANT_ORIGINAL"])
        self.external = os.environ.get("ARCHMUTANT_EXTERNAL", "").split()
        search_path = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        self.roots = [Path(entry).resolve() for entry in search_path if entry] + [self.copy]

    def problems(self, file: Path) -> Iterator[tuple[int, str]]:
        source = file.read_bytes()
        try:
            compile(source, str(file), "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            yield getattr(error, "lineno", None) or 1, f"syntax error: {error.args[0]}"
            return
        before = self.imports_before(file)
        for line, used in imports_in(ast.parse(source)):
            if used not in before and (problem := self.resolve(file, used)):
                yield line, problem

    def imports_before(self, file: Path) -> set[Import]:
        """What an edited file always imported is not the mutant's doing, and may be optional."""
        try:
            tree = ast.parse((self.original / file.relative_to(self.copy)).read_bytes())
        except (OSError, SyntaxError, ValueError):
            return set()
        return {used for _, used in imports_in(tree)}

    def resolve(self, file: Path, used: Import) -> str | None:
        spelled = "." * used.level + used.module
        parts = used.module.split(".") if used.module else []
        if used.level:
            start = self.enclosing_package(file, used.level)
            if start is None:
                return f"'{spelled}' lies beyond the top-level package"
            module = start
        else:
            module = Module(None, (*self.roots, package_root(file)))
            if child(module, parts[0]) is None and not is_installed(parts[0]):
                module = Module(None, self.possible_roots(file))
        first_party = bool(used.level)
        for depth, part in enumerate(parts, start=1):
            found = child(module, part)
            if found is None:
                if extends_path(module) or (not first_party and self.is_external(parts[:depth])):
                    return None
                return f"no module named '{spelled}'"
            module = found
            first_party |= module.file is not None
        if used.name is None or used.name == "*":
            return None
        if child(module, used.name) or may_define(module, used.name) or extends_path(module):
            return None
        if not first_party and self.is_external([*parts, used.name]):
            return None
        return f"cannot import name '{used.name}' from '{spelled}'"

    def enclosing_package(self, file: Path, level: int) -> Module | None:
        if level > len(file.relative_to(self.copy).parents):
            return None
        folder = file.parents[level - 1]
        if (init := folder / "__init__.py").is_file():
            return Module(init, (folder,))
        return None if folder in self.roots else Module(None, (folder,))

    def is_external(self, parts: list[str]) -> bool:
        """Checkers are often run without the dependencies, so being installed is not required."""
        name = ".".join(parts)
        return (
            any(f"{external}.".startswith(f"{name}.") for external in self.external)
            or is_installed(parts[0])
            or any(f"{other}.".startswith(f"{name}.") for other in self.imported_elsewhere)
        )

    @cached_property
    def sources(self) -> list[Path]:
        found: list[Path] = []
        for folder, subfolders, files in os.walk(self.copy):
            if "pyvenv.cfg" in files:
                subfolders.clear()
            found.extend(Path(folder, name) for name in files if name.endswith(".py"))
        return found

    def possible_roots(self, user: Path) -> tuple[Path, ...]:
        """The check may put any folder above a package on its path, and the file itself any at all."""
        if b"sys.path" in user.read_bytes():
            return tuple(sorted({file.parent for file in self.sources}))
        return tuple(sorted({package_root(file) for file in self.sources if file.name == "__init__.py"}))

    @cached_property
    def imported_elsewhere(self) -> set[str]:
        statement = re.compile(rb"^\s*(?:from|import)\s+([\w.]+)(?:\s+import\s+(\w+))?", re.M)
        others = (file for file in self.sources if file not in self.changed and file.is_file())
        return {b".".join(names).decode() for file in others for names in statement.findall(file.read_bytes())}


def main() -> int:
    warnings.simplefilter("ignore")
    listed = Path(os.environ["ARCHMUTANT_CHANGED"]).read_text(encoding="utf-8").splitlines()
    files = {Path.cwd() / path: path for path in listed if path.endswith(SOURCES)}
    project = Project(list(files))
    failed = False
    for file, path in files.items():
        for line, problem in project.problems(file) if file.is_file() else ():
            print(f"{path}:{line}: error: {problem}")
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
