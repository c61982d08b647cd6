"""Kernel names, read as paths (see `skeleton`)."""

import re

from coqtool.vo.container import Malformed
from coqtool.vo.heap import Heap
from coqtool.vo.skeleton import MAX_MODULE_DEPTH

MAX_NAME_BYTES = 10_000
_FILE, _BOUND, _DOT = range(3)
_NOT_A_LABEL = re.compile(r"[\x00-\x20\x7f./#()\ufffd]")


class NameReader:
    def __init__(self, heap: Heap) -> None:
        self._heap = heap
        self._labels: dict[int, str] = {}
        self._paths: dict[int, str] = {}
        self._libraries: dict[int, str] = {}

    def label(self, node: int) -> str:
        label = self._labels.get(node)
        if label is None:
            raw = self._heap.raw_string(node)
            label = str(raw[:MAX_NAME_BYTES], "utf-8", "replace")
            if not 0 < len(raw) <= MAX_NAME_BYTES or _NOT_A_LABEL.search(label):
                raise Malformed("a name is not an identifier")
            self._labels[node] = label
        return label

    def library(self, node: int, depth: int = 0) -> str:
        """Stored as a list of labels, the last first."""
        name = self._libraries.get(node)
        if name is None:
            if depth > MAX_MODULE_DEPTH:
                raise Malformed(f"folders nest deeper than the limit of {MAX_MODULE_DEPTH}")
            label, folder = self._heap.fields(node, 2)
            name = self.label(label)
            if not self._heap.is_empty(folder):
                name = f"{self.library(folder, depth + 1)}.{name}"
            self._libraries[node] = name
        return name

    def parameter(self, node: int) -> str:
        number, label, library = self._heap.fields(node, 3)
        return f"({self.label(label)}) {self._heap.integer(number)} {self.library(library)}"

    def module(self, node: int, depth: int = 0) -> str:
        path = self._paths.get(node)
        if path is None:
            tag = self._heap.tag_of(node)
            if tag == _FILE:
                path = self.library(self._heap.only_field(node))
            elif tag == _BOUND:
                path = self.parameter(self._heap.only_field(node))
            elif depth < MAX_MODULE_DEPTH:
                parent, label = self._heap.fields(node, 2, _DOT)
                path = f"{self.module(parent, depth + 1)}/{self.label(label)}"
            else:
                raise Malformed(f"modules nest deeper than the limit of {MAX_MODULE_DEPTH}")
            self._paths[node] = path
        return path

    def kernel_name(self, node: int) -> str:
        module, label, _ = self._heap.fields(node, 3)
        return f"{self.module(module)}/{self.label(label)}"

    def user_name(self, node: int) -> str:
        """Of a constant, which is stored with a second, canonical name if it has one."""
        dual = self._heap.tag_of(node) == 1
        return self.kernel_name(self._heap.fields(node, 1 + dual, dual)[0])

    def dependencies(self, node: int) -> dict[str, bytes]:
        heap, found = self._heap, {}
        for entry in heap.array(node):
            library, digest = heap.fields(entry, 2)
            found[self.library(library)] = bytes(heap.raw_string(heap.only_field(digest))[:16])
        return found
