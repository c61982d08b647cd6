"""Fills the graph: whole libraries, and then whatever they reach in others."""

import json
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from coqtool.errors import CannotJudge
from coqtool.files import stored_path
from coqtool.store.catalogue import Catalogue
from coqtool.store.database import REACHED, Library
from coqtool.store.describe import Outlined, describe
from coqtool.store.shelf import Shelf
from coqtool.store.writer import Row, Writer
from coqtool.vo.link import Linker
from coqtool.vo.modules import Unresolved
from coqtool.vo.skeleton import dotted, library_of

_ROWS_PER_INSERT = 2000


class _Ids(dict[str, int]):
    """Numbers keys as they are met. A key keeps its number from one update to the next."""

    def __init__(self, stored: Iterable[tuple[int, str]]) -> None:
        self.keys_by_id = dict(stored)
        super().__init__(zip(self.keys_by_id.values(), self.keys_by_id, strict=True))
        self._fresh = count(max(self.keys_by_id, default=0) + 1)

    def __missing__(self, key: str) -> int:
        number = self[key] = next(self._fresh)
        self.keys_by_id[number] = key
        return number


class Loader:
    def __init__(
        self,
        root: Path,
        writer: Writer,
        catalogue: Catalogue,
        shelf: Shelf,
        stored: dict[str, Library],
        outdated: set[str],
        roles: dict[str, str],
    ) -> None:
        """`roles` names the libraries that are held whole."""
        self._root, self._writer, self._catalogue, self._shelf = root, writer, catalogue, shelf
        self._roles = roles
        self._libraries = {name: lib for name, lib in stored.items() if name not in outdated}
        self._touched: set[str] = set()
        self._library_ids = count(max((lib.id for lib in stored.values()), default=0) + 1)
        self._ids = _Ids(writer.stored_declarations())
        writer.remove_libraries([stored[name].id for name in outdated])
        partial = [lib.id for lib in self._libraries.values() if lib.role == REACHED]
        self._unclaimed = writer.edges_of_libraries(partial)  # kept only if reached again
        self._present = {number for number, _ in writer.stored_declarations()}
        self._present -= self._unclaimed.keys()
        self._wanted: dict[str, set[int]] = {}
        self._needed = set(roles)
        self._rows: list[Row] = []

    def run(self) -> None:
        current = self._roles.keys() & self._libraries.keys()
        for name in self._roles:
            self._want(self._libraries[name].uses if name in current else self._link(name, None))
        while self._wanted:
            name = next(filter(self._shelf.is_ready, self._wanted), next(iter(self._wanted)))
            if missing := self._wanted.pop(name) - self._present:
                self._want(self._link(name, missing))
        self._writer.add_declarations(self._rows)
        self._writer.remove_declarations(self._unclaimed)
        self._needed.update(*[self._libraries[name].borrows for name in self._needed])
        unneeded = self._libraries.keys() - self._needed
        self._writer.remove_libraries([self._libraries[name].id for name in unneeded])
        self._writer.put_libraries([self._libraries[name] for name in self._touched - unneeded])

    def _want(self, ids: set[int]) -> None:
        frontier = ids - self._present
        while frontier:
            following: set[int] = set()
            for number in frontier:
                key = self._ids.keys_by_id[number]
                library = library_of(key)
                self._needed.add(library)
                if number in self._unclaimed:
                    self._present.add(number)
                    following.update(*map(json.loads, self._unclaimed.pop(number)))
                elif library in self._wanted:
                    self._wanted[library].add(number)
                elif library.startswith("("):
                    raise CannotJudge(f"The reference {dotted(key)} cannot be resolved.")
                else:
                    self._wanted[library] = {number}
                    self._shelf.prefetch(library)
            frontier = following - self._present

    def _library(self, name: str) -> Library:
        if name not in self._libraries:
            files, (skeleton, (_, switches)) = self._catalogue.files(name), self._shelf.get(name)
            library = self._libraries[name] = Library(
                next(self._library_ids),
                name,
                self._roles.get(name, REACHED),
                files.compiled,
                skeleton.interface.hex(),
                list(skeleton.theory),
                borrows=set(),
                uses=set(),
                files=files.fingerprints,
            )
            self._touched.add(name)
            paths = self._outlined(name)[1]
            self._writer.add_switches(
                [(library.id, paths[file], *rest) for file, *rest in switches]
            )
        return self._libraries[name]

    def _outlined(self, name: str) -> Outlined:
        files = self._catalogue.files(name)
        paths = {"": files.source, **files.loads} if files.has_source else {}
        stored = {load: stored_path(self._root, path) for load, path in paths.items()}
        return self._shelf.get(name).outline[0], stored

    def _link(self, name: str, only: set[int] | None) -> set[int]:
        """Add a library's declarations: all, or `only` these and what they need of it.

        Returns what they use elsewhere.
        """
        library, ids = self._library(name), self._ids
        linker = Linker(lambda other: self._shelf.get(other).skeleton)
        outlines: dict[str, Outlined] = {}

        def outlined(other: str) -> Outlined:
            if other not in outlines:
                outlines[other] = self._outlined(other)
            return outlines[other]

        added: set[int] = set()
        used: set[int] = set()
        try:
            batch = list(map(ids.__getitem__, linker.keys(name))) if only is None else sorted(only)
            while batch:
                added.update(batch)
                self._present.update(batch)
                found: set[int] = set()
                for number in batch:
                    found.update(*self._add(number, library, linker, outlined))
                used |= found
                absent = (n for n in found - self._present if n not in self._unclaimed)
                batch = sorted(n for n in absent if library_of(ids.keys_by_id[n]) == name)
        except Unresolved as error:
            problem = f"{dotted(str(error))} cannot be resolved"
            raise CannotJudge(f"{library.compiled}: {problem}. Compile it again.") from None
        for other in (linker.loaded.keys() | outlines.keys()) - {name}:
            library.borrows.add(self._library(other).name)
        if library.role != REACHED:
            library.uses |= used - added
        self._touched.add(name)
        return used - added

    def _add(
        self, number: int, library: Library, linker: Linker, outlined: Callable[[str], Outlined]
    ) -> tuple[list[int], list[int]]:
        id_of = self._ids.__getitem__
        linked = linker.declaration(self._ids.keys_by_id[number])
        statement, body = list(map(id_of, linked.statement)), list(map(id_of, linked.body))
        kind, description = describe(linked, outlined)
        self._rows.append(
            (
                number,
                library.id,
                dotted(linked.path),
                kind,
                " ".join(linked.unsafe),
                str(statement),
                str(body),
                linked.key,
                linked.opaque,
                linked.visible,
                linked.in_functor,
                linked.alias_of and id_of(linked.alias_of),
                *description,
            )
        )
        if len(self._rows) >= _ROWS_PER_INSERT:
            self._writer.add_declarations(self._rows)
            self._rows = []
        return statement, body
