"""Feeds the reader mutations of compiled files: `python -m tests.vo.fuzz FOLDER COUNT SEED`.

Most mutants get valid checksums, so that they reach the decoder and the linker.
Any outcome but a result or a refusal ends the run with a traceback.
"""

import faulthandler
import json
import random
import resource
import sys
from collections import Counter
from pathlib import Path

from coqtool.errors import CannotJudge
from coqtool.vo.container import Container, Malformed
from coqtool.vo.decode import decode, read_summary
from coqtool.vo.link import Linker
from coqtool.vo.modules import Unresolved
from tests.vo.marshalling import join_file, split_file, with_header

MEMORY_BYTES = 1 << 30
SECONDS_EACH = 20


def mutate(generator, data):
    data = bytearray(data)
    for _ in range(generator.choice([1, 1, 1, 2, 8])):
        at = generator.randrange(len(data) or 1)
        match generator.randrange(8):
            case 0:
                del data[at : at + generator.randint(1, 40)]
            case 1:
                data[at:at] = generator.randbytes(generator.randint(1, 6))
            case 2:
                data[at : at + 5] = bytes([generator.choice([6, 8, 10]), 255, 255, 255, 0])
            case 3:
                del data[at:]
            case _:  # small changes mostly keep the stream whole, and so get furthest
                data[at : at + 1] = bytes(
                    b ^ 1 << generator.randrange(4) for b in data[at : at + 1]
                )
    return bytes(data)


def mutant(generator, data):
    if generator.random() < 0.1:
        return mutate(generator, data)
    version, segments = split_file(data)
    name = generator.choice([b"library"] * 5 + [b"opaques", b"summary"])
    segments[name] = with_header(mutate(generator, segments[name][20:]))
    return join_file(version, segments)


def read(data, intact):
    read_summary(Container(data))
    skeleton = decode(Container(data))

    def load(name):
        if name != skeleton.name and name not in intact:
            raise CannotJudge(name)
        return skeleton if name == skeleton.name else intact[name]

    linker = Linker(load)
    for key in linker.keys(skeleton.name):
        linker.declaration(key)


def main(folder, count, seed):
    files = [path.read_bytes() for path in sorted(Path(folder).rglob("*.vo"))]
    intact = {skeleton.name: skeleton for skeleton in (decode(Container(f)) for f in files)}
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    generator, outcomes = random.Random(int(seed)), Counter()
    for _ in range(int(count)):
        faulthandler.dump_traceback_later(SECONDS_EACH, exit=True)
        try:
            read(mutant(generator, generator.choice(files)), intact)
            outcomes["read"] += 1
        except (Malformed, Unresolved, CannotJudge) as refusal:
            outcomes[type(refusal).__name__] += 1
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
