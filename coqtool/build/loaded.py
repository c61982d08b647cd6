"""Compares the libraries that the prover really loaded with the plan."""

import os
from functools import cache

from coqtool.build.plan import Unit
from coqtool.project.coqproject import Project
from coqtool.project.loadpath import LoadPath
from coqtool.prover.compiler import Diagnostic
from coqtool.vo.container import open_container, reading


class LoadedLibraries:
    def __init__(self, project: Project, load_path: LoadPath, units: dict[str, Unit]) -> None:
        self._root, self._load_path, self._units = project.root, load_path, units
        self._own_mappings = project.own_mappings()
        self._bits = {unit.library: 1 << number for number, unit in enumerate(units.values())}
        self._may_load: dict[str, int] = {}
        self.external_file = cache(self._external_file)

    def _external_file(self, library: str) -> str | None:
        """The file of a library that is built elsewhere."""
        path = None if library in self._bits else self._load_path.locate(library)
        return path if path and self._load_path.mapping_of(path) not in self._own_mappings else None

    def external_interface(self, library: str) -> str | None:
        path = self.external_file(library)
        if path is None:
            return None
        with reading(path):
            return open_container(path).interface.hex()

    def admit(self, unit: Unit) -> None:
        """Call this in dependency order."""
        allowed = self._bits[unit.library]
        for source in unit.requires:
            allowed |= self._may_load[source]
        self._may_load[unit.source] = allowed

    def review(self, unit: Unit) -> Diagnostic | dict[str, str]:
        """What is wrong with a file just compiled, or else the external interfaces it used."""
        from coqtool.vo.decode import read_summary

        with reading(unit.compiled):
            _, loaded = read_summary(open_container(unit.compiled))
        externals = {}
        for library, interface in loaded.items():
            if self.external_file(library):
                externals[library] = interface.hex()
            elif not self._bits.get(library, 0) & self._may_load[unit.source]:
                return self._unplanned(unit, library)
        return externals

    def _unplanned(self, unit: Unit, library: str) -> Diagnostic:
        # Coq also looks in the folder that it runs in.
        compiled = self._load_path.locate(library) or os.path.join(self._root, library + ".vo")
        if os.path.exists(compiled.removesuffix("o")):
            problem = "but not through a `Require` of a file that is part of the build."
        else:
            problem = f"whose source is gone: {os.path.relpath(compiled, self._root)} is left over."
        message = f"This file loads {library}, {problem}"
        for require in unit.needs.requires:
            if f".{library}".endswith(f".{require.name}"):
                return Diagnostic(require.path, message, require.line)
        return Diagnostic(unit.source, message)
