"""Remembers what each page read of the catalogue, so that a rebuild composes only the pages that an edit touches.

A page is composed against a stand-in for the `Context`, which passes every look-up on and notes it. Nothing is listed
here by name, so whatever is added to the context is recorded too.
"""

from collections.abc import Callable, Iterator, Mapping, Set
from functools import reduce
from types import MethodType
from typing import Any, TypeVar, TypeVarTuple, cast

from catalog.levels import Context
from catalog.scan.publishable import TreeContents
from catalog.site.cache import digest
from catalog.tree.memo import Memo

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Route = tuple[str, ...]  # attribute names, from the context
_PLAIN = (str, int, float, tuple, list, type(None))


class PageMemo(Memo):
    context: Context
    recorded: Context
    _found: dict[Route, Any]
    _latest: tuple[object, object] = (None, None)  # the last thing made, with what it was made by

    def move_to(self, context: Context) -> None:
        self.next_round()
        self.context, self._found, self._latest = context, {}, (None, None)
        self.recorded = cast(Context, _Recorder(self, ()))

    def key(self, make: Callable[[Context, *Arguments], object], *arguments: *Arguments) -> str:
        """The digest of what the function makes. It is not run if all that it read is as it was."""
        return self.once(PageMemo._key, make, arguments)

    def made(self, make: Callable[[Context, *Arguments], T], *arguments: *Arguments) -> T:
        """Only digests are kept, but what `key` has just made need not be made twice."""
        by, value = self._latest
        return cast(T, value) if by == (make, arguments) else make(self.context, *arguments)

    def find(self, route: Route) -> Any:
        if route not in self._found:
            self._found[route] = reduce(getattr, route, self.context)
        return self._found[route]

    def _key(self, make: Callable[..., object], arguments: tuple[Any, ...]) -> str:
        self._latest = (make, arguments), make(self.recorded, *arguments)
        return digest(self._latest[1])

    def _item(self, route: Route, key: object) -> Any:
        """An ellipsis stands for what is absent."""
        table = self.find(route)
        return table.get(key, ...) if isinstance(table, Mapping) else key in table or ...

    def _keys(self, route: Route) -> tuple[object, ...]:
        return tuple(self.find(route))

    def _call(self, route: Route, arguments: tuple[object, ...], options: tuple[tuple[str, object], ...]) -> Any:
        return self.find(route)(*arguments, **dict(options))


class _Recorder:
    """Stands for an object. Its methods run on the stand-in, so only the data that they come to is noted."""

    def __init__(self, memo: PageMemo, route: Route) -> None:
        self.__memo, self.__route = memo, route

    def __getattr__(self, name: str) -> Any:
        memo, route = self.__memo, (*self.__route, name)
        value = memo.find(route)
        if isinstance(value, _PLAIN):
            return memo.observe(PageMemo.find, route)
        if isinstance(value, Mapping | Set):
            stand_in: object = _RecordedTable(memo, route)
        elif isinstance(value, TreeContents):
            stand_in = _RecordedContents(memo, route)
        elif isinstance(value, MethodType):
            stand_in = MethodType(value.__func__, self)
        else:
            stand_in = _Recorder(memo, route)
        setattr(self, name, stand_in)
        return stand_in


class _RecordedTable(Mapping[Any, Any]):
    def __init__(self, memo: PageMemo, route: Route) -> None:
        self._memo, self._route = memo, route

    def __getitem__(self, key: object) -> Any:
        if (value := self.get(key, ...)) is ...:
            raise KeyError(key)
        return value

    def get(self, key: object, default: Any = None) -> Any:
        value = self._memo.observe(PageMemo._item, self._route, key)
        return default if value is ... else value

    def __contains__(self, key: object) -> bool:
        return self.get(key, ...) is not ...

    def __iter__(self) -> Iterator[Any]:
        return iter(self._memo.observe(PageMemo._keys, self._route))

    def __len__(self) -> int:
        return len(self._memo.observe(PageMemo._keys, self._route))


class _RecordedContents:
    """The files themselves. Their answers are noted, but a file's bytes only by their digest."""

    def __init__(self, memo: PageMemo, route: Route) -> None:
        self._memo, self._route = memo, route

    def read(self, path: str) -> bytes:
        self.facts(path)
        return self._memo.context.catalog.contents.read(path)

    def __getattr__(self, name: str) -> Callable[..., object]:
        def call(*arguments: object, **options: object) -> object:
            return self._memo.observe(PageMemo._call, (*self._route, name), arguments, tuple(options.items()))

        return call
