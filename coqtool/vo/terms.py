"""The global names that each of many terms mentions. This is the one walk, for every release.

Nothing reachable from a term has a tag as high as `CONST`, except other terms.
So the walk follows every field of every block, and needs to know only the five
constructors that hold a name. No subterm can be overlooked.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from coqtool.vo.container import Malformed
from coqtool.vo.heap import POINTER, Heap, Nodes
from coqtool.vo.layout import CASE, CONST, CONSTRUCT, IND, PROJ, Layout
from coqtool.vo.names import NameReader
from coqtool.vo.skeleton import NameSets

_UNKNOWN = 0  # stands for a block that is no term; an error only if a term reaches it
_NAMES_PER_PASS = 4096  # bounds the memory of the bit sets


def check_term(heap: Heap, layout: Layout, node: int) -> int:
    tag = heap.tag_of(node)
    if tag >= len(layout.term_sizes) or layout.term_sizes[tag] != heap.size_of(node):
        raise Malformed("a term has an unknown shape")
    return node


def name_sets(heap: Heap, layout: Layout, names: NameReader, roots: Sequence[int]) -> NameSets:
    if not roots:
        return NameSets([], [])
    mentions, mentioned, keys = _mentions(heap, layout, names)
    slots, owners, parts, count = _contract(heap, np.array(roots), mentions, mentioned, len(keys))
    root_numbers, members = _propagate(slots, owners, parts, count, len(keys))
    if (members == _UNKNOWN).any():
        raise Malformed("a term has an unknown shape")
    packed = members.astype(np.uint32).tobytes()
    bounds = (4 * root_numbers.searchsorted(np.arange(len(roots) + 1))).tolist()
    return NameSets(keys, list(map(packed.__getitem__, map(slice, bounds, bounds[1:]))))


def _mentions(heap: Heap, layout: Layout, names: NameReader) -> tuple[Nodes, Nodes, list[str]]:
    """The nodes that hold a name, the number of the key in each, and the keys."""
    field = heap.field_of_each
    nodes = np.flatnonzero((heap.tag >= CONST) & (heap.tag < POINTER))
    tags = heap.tag.take(nodes)
    known = np.array([*layout.term_sizes, -1]).take(tags, mode="clip") == heap.size.take(nodes)
    keep = ~known | (tags <= CASE) | (tags == PROJ)
    nodes, tags, known = nodes[keep], tags[keep], known[keep]

    # Two steps down lies a constant, an inductive, a constructor or a projection.
    subject = field(field(np.where(known, nodes, -1), 0), 0)
    is_constructor, is_projection = tags == CONSTRUCT, tags == PROJ
    in_block = (tags == IND) | (tags == CASE) | is_constructor
    inductive = np.where(is_constructor | is_projection, field(subject, 0), subject)
    kernel_name = field(np.where(tags == CONST, subject, field(inductive, 0)), 0)
    module, label = field(kernel_name, 0), field(kernel_name, 1)
    if "label" in layout.projection:
        projected = field(subject[is_projection], layout.projection.index("label"))
    else:
        constant = field(subject[is_projection], layout.projection.index("constant"))
        projected = field(field(constant, 0), 1)
    label[is_projection] = projected
    # 0 marks "no such index" and -1 a wrong shape.
    type_index, constructor = np.zeros((2, len(nodes)), np.intp)
    type_index[in_block] = heap.natural_of_each(field(inductive[in_block], 1))
    constructor[is_constructor] = heap.natural_of_each(field(subject[is_constructor], 1))
    wrong = (module < 0) | (label < 0) | (type_index < 0) | (constructor < 0)
    module[wrong] = -1

    columns = np.stack([constructor, type_index + in_block, label, module])
    order = np.lexsort(columns)
    columns = columns.take(order, axis=1)
    is_first = np.diff(columns, prepend=-2).any(axis=0)
    numbers = {"": _UNKNOWN}
    distinct = [
        numbers.setdefault(_key(names, *row), len(numbers))
        for row in zip(*columns[:, is_first].tolist(), strict=True)
    ]
    mentioned = np.empty(len(nodes), np.intp)
    mentioned[order] = np.array(distinct, np.intp).take(is_first.cumsum() - 1)
    return nodes, mentioned, list(numbers)


def _key(names: NameReader, constructor: int, type_number: int, label: int, module: int) -> str:
    if module < 0:
        return ""
    try:
        path = f"{names.module(module)}/{names.label(label)}"
    except Malformed:
        return ""
    if constructor:
        return f"{path}#{type_number - 1}#{constructor}"
    return f"{path}#{type_number - 1}" if type_number else path


def _contract(
    heap: Heap, roots: Nodes, mentions: Nodes, mentioned: Nodes, key_count: int
) -> tuple[Nodes, list[int], list[int], int]:
    """Shrink the heap to its *anchors*: the roots, and shared blocks that may hold a name.

    Each key has a slot, and then each anchor, after all the anchors that it uses.
    Returns the roots' slots, the edges from owners to their parts in that order,
    and the number of slots.
    """
    total = len(heap.tag)
    slot = np.full(total, -1, np.int32)
    is_leaf = heap.tag.take(mentions) <= CONSTRUCT
    slot[mentions[is_leaf]] = mentioned[is_leaf]

    pointers = np.flatnonzero((heap.tag == POINTER) & (heap.size.take(heap.target) > 0))
    targets = heap.target.take(pointers)
    # Most pointers lead to variables, binders or universes. Drop those that plainly hold no name.
    for _ in range(2):
        marks = np.zeros(total + 1, np.int32)
        marks[mentions + 1] = marks[pointers + 1] = 1
        before = marks.cumsum(out=marks)
        useful = before.take(heap.end.take(targets)) > before.take(targets)
        pointers, targets = pointers[useful], targets[useful]

    is_anchor = np.zeros(total, np.bool_)
    is_anchor[targets[slot.take(targets) < 0]] = is_anchor[roots] = True
    anchors = np.flatnonzero(is_anchor)
    ends = heap.end.take(anchors)
    anchor_slots = np.empty(len(anchors), np.intp)
    anchor_slots[np.lexsort((-anchors, ends))] = np.arange(key_count, key_count + len(anchors))
    slot[anchors] = anchor_slots

    # A token's owner is the last anchor that opened at the token's depth of anchors.
    depth = (is_anchor - np.bincount(ends, minlength=total + 1)[:total]).cumsum()
    anchor_depths = depth.take(anchors)
    by_depth = anchor_depths.argsort(kind="stable")
    openings = (anchor_depths * total + anchors).take(by_depth)
    tokens = np.concatenate([mentions, pointers, anchors])
    depths = np.concatenate([depth.take(mentions), depth.take(pointers), anchor_depths - 1])
    parts = np.concatenate([mentioned, slot.take(targets), anchor_slots])
    owned = depths > 0
    latest = openings.searchsorted((depths * total + tokens)[owned], side="right") - 1
    edges = np.sort(anchor_slots.take(by_depth).take(latest) << 32 | parts[owned])
    edges = edges[np.diff(edges, prepend=-1) != 0]
    return (
        slot.take(roots).astype(np.intp),
        (edges >> 32).tolist(),
        (edges & 0xFFFFFFFF).tolist(),
        key_count + len(anchors),
    )


def _propagate(
    root_slots: Nodes, owners: list[int], parts: list[int], slot_count: int, key_count: int
) -> tuple[Nodes, Nodes]:
    """Pairs of a root's number and a key that it reaches, sorted."""
    found: list[NDArray[np.intp]] = []
    for first in range(0, key_count, _NAMES_PER_PASS):
        width = min(_NAMES_PER_PASS, key_count - first)
        sets = [0] * slot_count
        sets[first : first + width] = [1 << bit for bit in range(width)]
        for owner, part in zip(owners, parts, strict=True):
            sets[owner] |= sets[part]
        row_bytes = (width + 7) // 8
        rows = b"".join([sets[slot].to_bytes(row_bytes, "little") for slot in root_slots.tolist()])
        table = np.frombuffer(rows, np.uint8)
        occupied = np.flatnonzero(table != 0)
        bits = np.flatnonzero(np.unpackbits(table.take(occupied), bitorder="little"))
        row, column = np.divmod(occupied.take(bits >> 3), row_bytes)
        found.append(row << 32 | first + 8 * column + (bits & 7))
    pairs = np.sort(np.concatenate(found), kind="stable")
    return pairs >> 32, pairs & 0xFFFFFFFF
