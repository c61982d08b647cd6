"""Finds each library's files, and refuses those that are foreign or stale."""

from functools import cache

from coqtool.errors import CannotJudge
from coqtool.files import Fingerprint, fingerprint
from coqtool.project.loadpath import LoadPath, Mapping
from coqtool.project.staleness import is_older_than_source
from coqtool.store.database import Library
from coqtool.store.extract import LibraryFiles
from coqtool.vo.container import open_container, reading
from coqtool.vo.layout import release_name
from coqtool.vo.skeleton import Skeleton


class Catalogue:
    def __init__(
        self,
        load_path: LoadPath,
        installed: list[Mapping],
        version: int,
        built: dict[str, LibraryFiles],
        known: dict[str, Fingerprint],
    ) -> None:
        """A build vouches for the files in `built`. `known` saves hashing files again."""
        self._load_path, self._installed, self._version = load_path, installed, version
        self._files, self._known = dict(built), known
        self._interfaces: dict[str, bytes] = {}
        self.locate = cache(self._locate)

    def _locate(self, library: str) -> str | None:
        files = self._files.get(library)
        return files.compiled if files else self._load_path.locate(library)

    def is_installed(self, compiled: str) -> bool:
        return self._load_path.mapping_of(compiled) in self._installed

    def files(self, library: str) -> LibraryFiles:
        if library not in self._files:
            compiled = self.locate(library)
            if compiled is None:
                raise CannotJudge(f"The library {library} is needed, but has no .vo file.")
            source = compiled.removesuffix("o")
            found = {path: fingerprint(path, self._known.get(path)) for path in (compiled, source)}
            files = LibraryFiles(compiled, source, {}, found)
            is_new = any(known != self._known.get(path) for path, known in found.items())
            # Installing copies files in any order.
            trust_times = not self.is_installed(compiled)
            if (
                is_new
                and files.has_source
                and is_older_than_source(compiled, source, trust_times=trust_times)
            ):
                raise CannotJudge(f"{compiled} is older than its source. Compile it again.")
            self._files[library] = files
        return self._files[library]

    def check(self, library: str, skeleton: Skeleton) -> None:
        compiled = self.files(library).compiled
        self._check_version(compiled, skeleton.version)
        if skeleton.name != library:
            raise CannotJudge(f"{compiled} holds the library {skeleton.name}, and not {library}.")
        if skeleton.dependencies.items() <= self._interfaces.items():
            return
        for required, interface in skeleton.dependencies.items():
            path = self.locate(required)
            if path is None:
                raise CannotJudge(f"{compiled} requires {required}, which has no .vo file.")
            if self._interface(required, path) != interface:
                raise CannotJudge(
                    f"{compiled} is stale: it was compiled against another {path}."
                    " Compile it again."
                )

    def has_interface(self, library: Library) -> bool:
        """Whether the library on disk still looks the same to those that require it."""
        path = self.locate(library.name)
        try:
            return bool(path and self._interface(library.name, path).hex() == library.interface)
        except CannotJudge:
            return False

    def _interface(self, library: str, path: str) -> bytes:
        if library not in self._interfaces:
            with reading(path):
                container = open_container(path)
                self._check_version(path, container.version)
                self._interfaces[library] = container.interface
        return self._interfaces[library]

    def _check_version(self, path: str, version: int) -> None:
        if version != self._version:
            raise CannotJudge(
                f"{path} was compiled by {release_name(version)}, but the prover is"
                f" {release_name(self._version)}. Compile it again, or set COQBIN."
            )
