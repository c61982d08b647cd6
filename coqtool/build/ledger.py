"""What earlier builds made, and from what. Only these files are trusted or deleted."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from coqtool.files import ABSENT, Fingerprint, fingerprint, write_atomically
from coqtool.project.coqproject import STATE_FOLDER
from coqtool.prover.compiler import outputs_of


@dataclass
class Ledger:
    """Paths are stored relative to the root, so that a checkout can be moved."""

    root: Path
    keys: dict[str, str] = field(default_factory=dict)  # source: digest of all that went in
    outputs: dict[str, Fingerprint] = field(default_factory=dict)
    externals: dict[str, str] = field(default_factory=dict)  # library: its interface

    @property
    def _path(self) -> Path:
        return self.root / STATE_FOLDER / "build.json"

    @classmethod
    def load(cls, root: Path) -> "Ledger":
        try:
            keys, outputs, externals = json.loads(cls(root)._path.read_bytes())
            return cls(
                root,
                {os.path.normpath(root / path): key for path, key in keys.items()},
                {os.path.normpath(root / p): Fingerprint(*made) for p, made in outputs.items()},
                dict(externals),
            )
        except (FileNotFoundError, ValueError, TypeError, AttributeError):
            return cls(root)

    def save(self) -> None:
        keys, outputs = (
            {os.path.relpath(path, self.root): value for path, value in table.items()}
            for table in (self.keys, self.outputs)
        )
        write_atomically(self._path, json.dumps([keys, outputs, self.externals]).encode())

    def is_current(self, source: str, key: str) -> bool:
        return self.keys.get(source) == key and self._is_ours(outputs_of(source)[0])

    def _is_ours(self, output: str) -> bool:
        made = self.outputs.get(output)
        if made is None or (found := fingerprint(output, made)).digest != made.digest:
            return False
        self.outputs[output] = found
        return True

    def record(self, source: str, key: str, outputs: list[str]) -> None:
        self.keys[source] = key
        for output in outputs:
            if (made := fingerprint(output)).digest != ABSENT:
                self.outputs[output] = made

    def discard(self, source: str) -> None:
        """Delete the outputs of a source, except those that something else has replaced."""
        for output in outputs_of(source):
            if self._is_ours(output):
                os.unlink(output)
            self.outputs.pop(output, None)
        self.keys.pop(source, None)
