"""Keeps the import paths of earlier releases working. The project's own code never uses them.

An old path gives the very same module as the new one, so there is still one hub, and a patch
reaches the real thing.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import CodeType, ModuleType

from boardgames_compat.table import MODULES, NAMES

_LOST_NAMES = {path.partition(":")[0] for path in NAMES}


def _moved_name(module: str, name: str) -> object:
    if new := NAMES.get(f"{module}:{name}"):
        return resolve_name(new)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _lend_names(module: ModuleType, released_as: str) -> None:
    if released_as in _LOST_NAMES:
        vars(module)["__getattr__"] = partial(_moved_name, released_as)


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        sys.modules[old] = import_module(MODULES[old])
        _lend_names(sys.modules[old], old)

    def get_code(self, old: str) -> CodeType:
        """For `python -m`."""
        source = f"import runpy; runpy.run_module({MODULES[old]!r}, None, '__main__', True)"
        return compile(source, old, "exec")


class _Slimmed(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _lend_names(module, self.name)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Moved())
        if name in _LOST_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _Slimmed(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
