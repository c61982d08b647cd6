"""Evaluates modules: what lies at a path once functors are applied and seals removed.

A module is a stack of *layers*. The first is the signature that users see, and
each further one is the implementation of the one before: the fields behind a
seal, or the body of the functor that was applied. The stack may end in an
*original*, another module of which this one is only a second name.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from coqtool.vo.skeleton import MAX_MODULE_DEPTH, Module, Skeleton, Structure

Substitution = dict[str, str]


class Unresolved(Exception):
    """No module or declaration lies at this path."""


def substitute(substitution: Substitution, path: str) -> str:
    """Replace the longest prefix of `path` that the substitution knows."""
    prefix = path
    while prefix:
        if prefix in substitution:
            return substitution[prefix] + path[len(prefix) :]
        prefix = prefix.rpartition("/")[0]
    return path


class Context(NamedTuple):
    """How to read something that is stored in one place and used in another."""

    skeleton: Skeleton
    stored_at: str
    renaming: Substitution
    is_parameter: bool  # it comes from the signature of a functor's parameter


class Contents(NamedTuple):
    layers: list[tuple[Structure, Context]]
    original: str | None


class _Definitions(NamedTuple):
    """A module as each layer of its parent defines it, the outermost first."""

    views: list[tuple[Module, Context]]
    original: str | None


class Modules:
    def __init__(self, load: Callable[[str], Skeleton]) -> None:
        self._load = load
        self._contents: dict[str, Contents] = {}
        self._depth = 0

    def contents(self, path: str) -> Contents:
        """A functor is opened as if applied to its own parameters, which lie at `path/(X)`."""
        found = self._contents.get(path)
        if found is None:
            found = self._contents[path] = self._instantiate(path, path, None)
        return found

    def is_functor(self, path: str) -> bool:
        return bool(self._definitions(path).views[0][0][0])

    def is_copy(self, path: str) -> bool:
        """Whether its fields are written elsewhere, and are here through an alias or a functor."""
        views, original = self._definitions(path)
        module, context = views[-1]
        return original is not None or module[3] is not None or context.stored_at != path

    def _definitions(self, path: str) -> _Definitions:
        parent, _, label = path.rpartition("/")
        if not parent:
            if label.startswith("("):
                raise Unresolved(path)
            skeleton = self._load(label)
            return _Definitions([(skeleton.root, Context(skeleton, path, {}, False))], None)
        if label.startswith("("):
            return self._parameter(parent, path)
        layers, original = self.contents(parent)
        views = [
            (structure[2][label], context._replace(stored_at=f"{context.stored_at}/{label}"))
            for structure, context in layers
            if label in structure[2]
        ]
        if not views or (original is None and label not in layers[-1][0][2]):
            raise Unresolved(path)
        return _Definitions(views, original and f"{original}/{label}")

    def _parameter(self, functor: str, path: str) -> _Definitions:
        module = self._definitions(functor).views[0][0]
        context = self.contents(functor).layers[0][1]
        for bound, signature in module[0]:
            if context.renaming[bound] == path:
                inner = context._replace(stored_at=bound, is_parameter=True)
                return _Definitions([(signature, inner)], None)
        raise Unresolved(path)

    def _instantiate(self, path: str, target: str, arguments: Sequence[str] | None) -> Contents:
        """The module at `path`, applied to `arguments` and placed at `target`."""
        self._depth += 1
        try:
            if self._depth > 2 * MAX_MODULE_DEPTH:
                raise Unresolved(path)
            views, original = self._definitions(path)
            if arguments is None:
                arguments = _own_parameters(path, views[0][0])
            layers = [(view[0][1], _bind(*view, target, arguments)) for view in views]
            _, _, hidden, expression = views[-1][0]
            context = layers[-1][1]
            if original is None and hidden is not None:
                layers.append((hidden, context))
            elif original is None and expression is not None:
                arity, head, given = expression
                original = substitute(context.renaming, head)
                arguments = [*(substitute(context.renaming, a) for a in given), *arguments[arity:]]
            if original is not None and arguments:
                deeper, original = self._instantiate(original, target, arguments)
                layers += deeper
            return Contents(layers, original)
        finally:
            self._depth -= 1


def _own_parameters(path: str, module: Module) -> list[str]:
    paths: list[str] = []
    for bound, _ in module[0]:
        name = f"{path}/{bound.partition(' ')[0]}"
        while name in paths:
            name += "'"
        paths.append(name)
    return paths


def _bind(module: Module, context: Context, target: str, arguments: Sequence[str]) -> Context:
    if len(module[0]) != len(arguments):
        raise Unresolved(target)
    bound = {name: argument for (name, _), argument in zip(module[0], arguments, strict=True)}
    if substitute(context.renaming, context.stored_at) != target:
        bound[context.stored_at] = target
    return context._replace(renaming=context.renaming | bound) if bound else context
