"""What a build tells its caller."""

from dataclasses import dataclass, field

from coqtool.prover.compiler import Compilation, Diagnostic


@dataclass
class BuildReport:
    """Sources, relative to the project's root."""

    compiled: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # they require a file that failed
    unchanged: list[str] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)

    @property
    def succeeded(self) -> bool:
        return not self.failed


class BuildListener:
    """Override these to follow a build. They are called on the thread that runs it."""

    def started(self, source: str, done: int, total: int) -> None:
        """`done` of the project's `total` files need no more work."""

    def finished(self, source: str, outcome: Compilation, seconds: float) -> None:
        """Also called for a file that fails before it is started, as in a cycle."""
