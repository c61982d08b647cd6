"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

COQTOOL = str(Path(sys.executable).with_name("coqtool"))


@dataclass
class Cost:
    seconds: float
    megabytes: float  # the peak of any one process
    finished: bool = True

    def __add__(self, other):
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))

    def __str__(self):
        return f"{'' if self.finished else 'over '}{self.seconds:,.2f} s, {self.megabytes:,.0f} MB"


def measure(command, folder, limit=3600, **environment):
    start = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | environment,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        timer = threading.Timer(limit, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode and seconds < limit:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode()[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / 1024, seconds < limit)


def median(costs):
    seconds = statistics.median(cost.seconds for cost in costs)
    return Cost(seconds, max(c.megabytes for c in costs), all(c.finished for c in costs))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(*cells):
    print_row(*cells)
    print_row(*["---"] * len(cells))
