"""The moments of a run from the top at which a function is marked, and what it needs by then.

A moment is a number of statements run. docs/confinement.md states the rule.
"""

import builtins
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cached_property

from grader.running.libraries import is_expected
from grader.running.limits import MOST_VERSIONS
from grader.running.names import ANY_NAME
from grader.running.statements import Statement


class Outline:
    """What the histories of all a submission's functions have in common."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.imported = {n for one in statements if one.imported for n in one.names.defines}
        self.declared = {n for one in statements if one.declares for n in one.names.defines}
        self.computations = [i for i, one in enumerate(statements) if not one.declares]
        self.checks = [i for i, one in enumerate(statements) if one.names.checks]
        self.binders: dict[str, list[int]] = {}
        self._looked_up: dict[str, set[str]] = {}
        self._callers: dict[str, set[str]] = {}
        self._with_effects = []
        self.functions = {name for one in statements if one.body for name in one.names.defines}
        code = self.declared - self.imported
        for index, one in enumerate(statements):
            names = one.names
            # An assignment has read its values, but may keep a function: `f = partial(g, 2)`.
            lasting = names.reads if one.declares or names.functions else names.reads & code
            for name in names.defines:
                self.binders.setdefault(name, []).append(index)
                self._looked_up.setdefault(name, set()).update(lasting)
            if one.declares and not one.imported:
                for name in names.reads:
                    self._callers.setdefault(name, set()).update(names.defines)
                if names.alters or names.calls_on:
                    self._with_effects.append(names)

    def used_by(self, function: str) -> set[str]:
        """The global names that a call of the function may look up."""
        return _reachable([function], self._looked_up)

    def writers(self, alterable: set[str], callable_on: set[str]) -> set[str]:
        """The functions whose call may change one of these names."""
        direct = [
            name
            for names in self._with_effects
            if names.alters & alterable or names.calls_on & callable_on
            for name in names.defines
        ]
        return _reachable(direct, self._callers)


class History:
    """What the top level does to one function, and to the names that the function uses."""

    def __init__(self, function: str, outline: Outline) -> None:
        self._function = function
        self._outline, self._statements = outline, outline.statements
        self._binders = outline.binders.get(function, [])
        self.uses = outline.used_by(function)
        self._changes: list[int] = []  # after which the function may answer differently
        self._overwrites: list[int] = []  # those that replace a value
        self._first_bound: dict[str, int] = {}
        self._trace()

    def is_same(self, earlier: int, later: int) -> bool:
        return self._version_at(earlier) == self._version_at(later)

    def definition(self, moment: int) -> int | None:
        """The last statement before then that binds the function's name."""
        count = bisect_left(self._binders, moment)
        return self._binders[count - 1] if count else None

    @cached_property
    def moments(self) -> Sequence[int]:
        """One for each version. The first is the one that the student most likely means."""
        end = len(self._statements)
        checks = [
            index + 1
            for index in self._outline.checks
            if not self._statements[index].names.checks.isdisjoint((self._function, ANY_NAME))
        ]
        settled = max([self._written() + 1, *checks])
        guard = [i for i in range(settled, end) if self._statements[i].guarded][:1]
        later = sorted([*(i for i in self._overwrites if i >= settled), *guard, end])
        corrected = [one for one in later if self._follows_a_def(one, settled)]
        wanted = [
            settled if settled in checks else later[0],
            *checks[-1:],
            *checks[:1],
            end,
            *reversed(corrected),
            *reversed(checks),
            *self._before_broken(checks),
            *[i for i in self._changes if i >= settled][:1],
            *reversed(later),
        ]
        versions: dict[int, int] = {}
        for moment in wanted:
            versions.setdefault(self._version_at(moment), moment)
        return sorted(list(versions.values())[:MOST_VERSIONS], key=self._is_too_early)

    def sources(self, moment: int) -> list[int]:
        """The statements before then from which the function and its values come."""
        names = [one.names for one in self._statements[:moment]]
        made_from: dict[str, set[str]] = {}
        for one in names:
            for name in one.defines:
                made_from.setdefault(name, set()).update(one.reads)
        wanted = _reachable([self._function], made_from)
        return [index for index, one in enumerate(names) if one.defines & wanted]

    def _version_at(self, moment: int) -> int:
        return bisect_left(self._changes, moment)

    def _written(self) -> int:
        """Its last `def`. One under a main guard is an alternative: an import would skip it."""
        written = [
            (not one.guarded, index)
            for index, one in enumerate(self._statements)
            if self._function in one.names.functions
        ]
        return max(written)[1] if written else self._first_bound.get(self._function, -1)

    def _follows_a_def(self, moment: int, since: int) -> bool:
        position = bisect_left(self._overwrites, moment)
        last = self._overwrites[position - 1] if position else -1
        return last >= since and self._statements[last].declares

    def _before_broken(self, checks: Sequence[int]) -> list[int]:
        """A kernel never runs a definition with a syntax error, so a check meets the one before."""
        seen = map(self.definition, checks[-1:])
        return [index for index in seen if index and not self._statements[index].bytecode]

    def _is_too_early(self, moment: int) -> bool:
        """Whether the function, or something that it uses, is only written further down."""
        last = self.definition(moment)
        if last is not None and self._statements[last].body == "untouched":
            return True
        return any(index >= moment for index in self._first_bound.values())

    def _trace(self) -> None:
        outline = self._outline
        # Passing a function on, or calling one of a module's, leaves it as it was.
        callable_on = self.uses - outline.declared
        alterable = self.uses - outline.functions
        writers = outline.writers(alterable, callable_on)
        binders = (outline.binders.get(name, ()) for name in (*self.uses, ANY_NAME))
        meanings = {name: "" for name in self.uses - {self._function} if hasattr(builtins, name)}
        for index in sorted(set(outline.computations).union(*binders)):
            one = self._statements[index]
            names = one.names
            bound = self.uses if ANY_NAME in names.defines else names.defines & self.uses
            if one.imported and all(map(is_expected, names.modules)):
                bound = {name for name in bound if meanings.get(name) != one.imported}
            if not bound.isdisjoint(meanings):
                self._overwrites.append(index)
            for name in bound:
                if name not in meanings:
                    self._first_bound[name] = index
                meanings[name] = one.imported
            touches = names.alters & alterable or names.calls_on & callable_on
            if bound or (not one.declares and (touches or names.reads & writers)):
                self._changes.append(index)


def _reachable(start: Collection[str], edges: dict[str, set[str]]) -> set[str]:
    found, waiting = set(start), list(start)
    while waiting:
        new = edges.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found


def needed_by(names: Collection[str], statements: Sequence[Statement]) -> set[int]:
    """The statements that the named functions may depend on. It errs on the side of more.

    A computation is needed if it defines a needed name, or may change a needed variable: it
    mentions that variable, itself or through a function that it calls.
    """
    declared = {name for one in statements if one.declares for name in one.names.defines}
    variables = {n for one in statements for n in one.names.defines | one.names.alters} - declared
    through: dict[str, set[str]] = {}
    for one in statements:
        for name in one.names.functions:
            through.setdefault(name, set()).update(one.mentions & variables)
    triggers: dict[str, list[int]] = {}
    for index, one in enumerate(statements):
        touched = set(one.names.defines)
        if not one.declares:
            reads = one.names.reads
            touched.update(reads & variables, *(through.get(name, ()) for name in reads))
        for name in touched:
            triggers.setdefault(name, []).append(index)
    needed: set[int] = set()
    wanted = [*names, ANY_NAME]
    while wanted:
        for index in set(triggers.pop(wanted.pop(), ())) - needed:
            needed.add(index)
            wanted.extend(statements[index].names.reads)
    return needed
