import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coqtool.vo import terms
from coqtool.vo.container import Malformed
from coqtool.vo.heap import Heap
from coqtool.vo.layout import LAYOUTS
from coqtool.vo.names import NameReader
from tests.vo.marshalling import Block, marshal, same_value, segment, with_header

LAYOUT = LAYOUTS[81601]


def random_value(generator, size):
    made = [0]
    for _ in range(size):
        match generator.randrange(4):
            case 0:
                made.append(
                    generator.randint(-1, 1) * generator.getrandbits(generator.randrange(62))
                )
            case 1:
                made.append(generator.randbytes(generator.choice([0, 5, 31, 32, 300])))
            case _:
                fields = generator.choices(made, k=generator.choice([0, 1, 2, 3, 9]))
                made.append(Block(generator.choice([0, 3, 15, 16, 200]), fields))
    return Block(0, made)


@given(st.integers(0, 10**6), st.sampled_from([1, 10, 200, 3000]))
def test_any_value_is_read_back(seed, size):
    value = random_value(random.Random(seed), size)
    assert same_value(Heap(segment(marshal(value))), 0, value)


def test_long_strings_and_deep_nesting():
    value = b"\x09\x0a" * 200_000
    for _ in range(100_000):
        value = Block(1, [value, 7])
    assert same_value(Heap(segment(marshal(value))), 0, value)


@pytest.mark.parametrize(
    "tokens",
    [
        b"\xa0\x41",  # a pair with one field
        b"\x90\x04\x01",  # a block that holds itself
        b"\x90\x04\x09",  # a pointer to before the start
        b"\x90\x10",  # a code pointer
        b"\x08\xff\xff\xfc\x00\x41",  # four million fields announced
    ],
)
def test_impossible_values_are_refused(tokens):
    with pytest.raises(Malformed):
        Heap(segment(with_header(tokens)))


def constant(label):
    library = Block(0, [Block(0, [b"Lib", 0])])
    name = Block(0, [Block(0, [library, label.encode(), 0])])
    return Block(10, [Block(0, [name, Block(0, [])])])


def names_in_roots(roots):
    heap = Heap(segment(marshal(Block(0, roots))))
    nodes = heap.array(0)
    distinct = list(dict.fromkeys(nodes))
    sets = terms.name_sets(heap, LAYOUT, NameReader(heap), distinct)
    return [{sets.keys[i] for i in sets.indices(distinct.index(node))} for node in nodes]


@given(st.integers(0, 10**6), st.sampled_from([3, 4096]))
def test_shared_terms_give_the_names_that_a_plain_walk_finds(seed, names_per_pass):
    generator = random.Random(seed)
    made = [(Block(0, [1]), set())]
    for _ in range(generator.randrange(1, 120)):
        if generator.random() < 0.3:
            label = f"c{generator.randrange(20)}"
            made.append((constant(label), {f"Lib/{label}"}))
        else:
            (head, names), *arguments = generator.choices(made, k=generator.randint(2, 3))
            term = Block(9, [head, Block(0, [argument for argument, _ in arguments])])
            made.append((term, names.union(*(more for _, more in arguments))))
    roots = generator.choices(made, k=6)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(terms, "_NAMES_PER_PASS", names_per_pass)
        assert names_in_roots([term for term, _ in roots]) == [names for _, names in roots]


@pytest.mark.parametrize("unknown", [Block(25, [0]), Block(10, [0]), Block(13, [0, 0])])
def test_an_unknown_term_is_refused_rather_than_read_as_empty(unknown):
    with pytest.raises(Malformed, match="unknown shape"):
        names_in_roots([Block(9, [constant("f"), Block(0, [unknown])])])
