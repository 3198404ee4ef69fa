"""Results that remember what they were made from, so that after an edit only those that it touches are made again.

A result is made by a function of the memo and some hashable arguments. The function must learn everything through the
memo, and nobody may change what it returns.
"""

from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_FORGOTTEN: Any = NotImplemented  # no function gives it, and it is the same object in every process


class _Result:
    __slots__ = ("arguments", "asked", "changed_in", "checked_in", "function", "is_observed", "value")

    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...], is_observed: bool) -> None:
        self.function = function
        self.arguments = arguments
        self.is_observed = is_observed
        self.value: Any = _FORGOTTEN
        self.asked: tuple[_Result, ...] = ()
        self.changed_in = self.checked_in = 0  # rounds count from 1


class Memo:
    def __init__(self) -> None:
        self._results: dict[Hashable, _Result] = {}
        self._round = 1
        self.results_made = 0  # in this process, observations aside
        self._asking: dict[_Result, None] | None = None  # what the function that is running has asked for, in order

    def once(self, function: Callable[[Self, *Arguments], T], *arguments: *Arguments) -> T:
        """The function's result, which is kept until something that it asked for changes."""
        value: T = self._value(function, arguments, False)
        return value

    def observe(self, function: Callable[[Self, *Arguments], T], *arguments: *Arguments) -> T:
        """A fact about the world outside, which is looked up again in every round."""
        value: T = function(self, *arguments) if self._asking is None else self._value(function, arguments, True)
        return value

    def next_round(self) -> None:
        """The world may have changed. What the last round did not need is dropped."""
        for key in [key for key, result in self._results.items() if result.checked_in != self._round]:
            del self._results[key]
        self._round += 1

    def __getstate__(self) -> object:
        """The results of this round, in flat rows, which load far sooner than the objects would."""
        results = [result for result in self._results.values() if result.checked_in == self._round]
        numbers = {result: number for number, result in enumerate(results)}
        return self._round, [
            (
                result.function,
                result.arguments,
                result.is_observed,
                result.value if self.is_worth_storing(result.value) else _FORGOTTEN,
                result.changed_in,
                tuple([numbers.get(asked, -1) for asked in result.asked]),
            )
            for result in results
        ]

    def __setstate__(self, state: tuple[int, list[tuple[Any, ...]]]) -> None:
        Memo.__init__(self)
        self._round, rows = state
        results = [_Result(row[0], row[1], row[2]) for row in rows]
        for result, (function, arguments, _, value, changed_in, asked) in zip(results, rows, strict=True):
            result.value, result.changed_in = value, changed_in
            if -1 not in asked:  # otherwise something that it asked for has raised, and it is made again
                result.asked, result.checked_in = tuple([results[number] for number in asked]), self._round
            self._results[function, arguments] = result

    def is_worth_storing(self, value: object) -> bool:
        return True

    def was_needed(self, function: Callable[..., object], *arguments: Hashable) -> bool:
        result = self._results.get((function, arguments))
        return result is not None and result.checked_in == self._round

    def release(self, function: Callable[..., object], *arguments: Hashable) -> None:
        """Frees a value. What was made from it stays."""
        if result := self._results.get((function, arguments)):
            result.value = _FORGOTTEN

    def _value(self, function: Callable[..., Any], arguments: tuple[Any, ...], is_observed: bool) -> Any:
        key = function, arguments
        if (result := self._results.get(key)) is None:
            result = self._results[key] = _Result(function, arguments, is_observed)
        if self._asking is not None:
            self._asking[result] = None
        if result.checked_in != self._round:
            self._refresh(result)
        if result.value is _FORGOTTEN:
            result.value = self._run(result)
        return result.value

    def _refresh(self, result: _Result) -> None:
        if not result.checked_in or result.is_observed or not self._still_holds(result):
            # So that a function that raises is tried again, and its next value counts as a change.
            before, result.value, result.checked_in = result.value, _FORGOTTEN, 0
            result.value = self._run(result)
            self.results_made += not result.is_observed
            if not is_same(before, result.value):
                result.changed_in = self._round
        result.checked_in = self._round

    def _still_holds(self, result: _Result) -> bool:
        # In order, since a later question may make no sense once an earlier answer has changed.
        for asked in result.asked:
            if asked.checked_in != self._round:
                try:
                    self._refresh(asked)
                except Exception:  # it raises again for the function that asks for it
                    return False
            if asked.changed_in > result.checked_in:
                return False
        return True

    def _run(self, result: _Result) -> Any:
        if result.is_observed:  # it asks nothing of the memo
            return result.function(self, *result.arguments)
        outer, self._asking = self._asking, {}
        try:
            return result.function(self, *result.arguments)
        finally:
            result.asked, self._asking = tuple(self._asking), outer


def is_same(old: Any, new: Any) -> bool:
    """`==` alone takes `true` for `1`, and ignores the order of keys."""
    if old is new:
        return True
    if type(old) is not type(new):
        return False
    if isinstance(old, tuple | list):
        return len(old) == len(new) and all(map(is_same, old, new))
    if isinstance(old, dict):
        return is_same([*old.items()], [*new.items()])
    if hasattr(old, "__dataclass_fields__"):
        return all(is_same(getattr(old, name), getattr(new, name)) for name in old.__dataclass_fields__)
    return bool(old == new)
