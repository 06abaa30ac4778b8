"""Keeps whatever is worked out from the hub's state up to date, with nothing for a programmer to remember.

State lives in the fields of `Tracked` objects and in `TrackedDict`s. While a `Derived` value is being worked out, every
field that it reads is noted. Assigning to a field then makes exactly its readers stale:

    class Night(Tracked):
        players: tuple[Player, ...] = ()

    @derived
    def present(night: Night) -> list[Player]:  # worked out again only after `night.players = ...`
        return [player for player in night.players if player.present]

Derived values may read each other. One that comes out equal to what it was disturbs none of its own readers, which is
why a throw that changes nobody's card costs the standings nothing. Nothing is worked out until it is asked for.

Two rules keep this true. A field holds a value that is replaced and never changed in place; `Tracked` refuses any other
declaration. And nobody changes a derived value, because all who ask are given the same one.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, MutableMapping
from contextvars import Context, ContextVar
from functools import partial, wraps
from typing import Any, ClassVar, Concatenate, Final, Generic, ParamSpec, Self, TypeVar, get_origin

Value = TypeVar("Value")
Key = TypeVar("Key", bound=Hashable)
Owner = TypeVar("Owner", bound="Tracked")
Arguments = ParamSpec("Arguments")
Readers = set["Derived[Any]"]

_FRESH = 0
_IN_DOUBT = 1  # a derived value that it read may have changed
_STALE = 2  # something that it read has changed
_NOTHING: Any = object()
_CHANGED_IN_PLACE = (list, dict, set, deque, defaultdict)

_being_worked_out: ContextVar["Derived[Any] | None"] = ContextVar("being_worked_out", default=None)


class Derived(Generic[Value]):
    """A value that is kept until something that it was worked out from changes.

    `on_doubt` is called when it may have changed, and not again until it has been read. That is in the middle of
    somebody's assignment, so it must only note that there is work to do.
    """

    __slots__ = ("_on_doubt", "_parts", "_readers", "_sources", "_state", "_value", "_work_out")

    def __init__(self, work_out: Callable[[], Value], on_doubt: Callable[[], object] | None = None) -> None:
        self._work_out = work_out
        self._on_doubt = on_doubt
        self._state = _STALE
        self._value: Value = _NOTHING
        self._readers: Readers = set()
        self._sources: list[Readers] = []  # the readers, this among them, of each thing that it read
        self._parts: list[Derived[Any]] = []  # those of them that are derived, in the order of reading

    def get(self) -> Value:
        if self._state != _FRESH:
            self._bring_up_to_date()
        reader = _being_worked_out.get()
        if reader is not None and reader not in self._readers:
            reader._join(self._readers)
            reader._parts.append(self)
        return self._value

    def release(self) -> None:
        """Stop following what it read. It is worked out afresh if it is asked for again."""
        for readers in self._sources:
            readers.discard(self)
        self._sources = []
        self._parts = []
        self._state = _STALE

    def _join(self, readers: Readers) -> None:
        if self not in readers:
            readers.add(self)
            self._sources.append(readers)

    def _doubt(self) -> None:
        if self._state == _FRESH:
            self._state = _IN_DOUBT
            for reader in self._readers:
                reader._doubt()
            if self._on_doubt:
                self._on_doubt()

    def _bring_up_to_date(self) -> None:
        for part in self._parts:  # a stale one has none
            if part._state != _FRESH:
                part._bring_up_to_date()  # which makes this one stale, if the part has changed
                if self._state == _STALE:
                    break
        if self._state == _STALE:
            self._work_out_again()
        self._state = _FRESH

    def _work_out_again(self) -> None:
        outer = _being_worked_out.set(self)
        try:
            value = self._work_out()
        except BaseException:
            self.release()
            raise
        finally:
            _being_worked_out.reset(outer)
        if self._value is _NOTHING or value != self._value:
            self._value = value
            _make_stale(self._readers)


def _make_stale(readers: Readers) -> None:
    while readers:
        reader = readers.pop()
        reader._doubt()
        reader.release()


class _Field:
    __slots__ = ("_name",)

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, owner: "Tracked", _class: type | None = None) -> object:
        reader = _being_worked_out.get()
        if reader is not None:
            reader._join(owner._readers[self._name])
        return owner.__dict__[self._name]

    def __set__(self, owner: "Tracked", value: object) -> None:
        readers = owner._readers.get(self._name)
        if readers and value != owner.__dict__[self._name]:
            _make_stale(readers)
        owner.__dict__[self._name] = value


class Tracked:
    """Declare each attribute in the class's body, as for a dataclass. One that is `Final` is not tracked."""

    _declared: ClassVar[frozenset[str]]
    _defaults: ClassVar[dict[str, object]]
    _readers: defaultdict[str, Readers]
    _derived: dict[Hashable, Derived[Any]]

    def __init_subclass__(cls) -> None:
        cls._declared = frozenset(cls.__annotations__)
        cls._defaults = {}
        for name, annotation in cls.__annotations__.items():
            kind: object = get_origin(annotation) or annotation
            if kind in _CHANGED_IN_PLACE:
                raise TypeError(f"{cls.__name__}.{name} could be changed unnoticed. Use a tuple, Mapping or frozenset.")
            if kind is not Final:
                if name in vars(cls):
                    cls._defaults[name] = vars(cls)[name]
                setattr(cls, name, _Field(name))

    def __new__(cls, *_arguments: object, **_keywords: object) -> Self:
        made = super().__new__(cls)
        vars(made).update(cls._defaults, _readers=defaultdict(set), _derived={})
        return made

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self._declared:
            raise AttributeError(f"Declare {name} in the body of {type(self).__name__}, so that it is tracked.")
        object.__setattr__(self, name, value)

    def forget_derived(self) -> None:
        """Free the memory of all that is kept on this object. Its readers will ask again."""
        for kept in self._derived.values():
            _make_stale(kept._readers)
            kept.release()
        self._derived.clear()


class TrackedDict(MutableMapping[Key, Value]):
    """For a mapping that is too large or too busy to replace at each change. Each key is tracked by itself."""

    def __init__(self) -> None:
        self._items: dict[Key, Value] = {}
        self._readers: defaultdict[Key, Readers] = defaultdict(set)
        self._readers_of_the_keys: Readers = set()

    def __getitem__(self, key: Key) -> Value:
        reader = _being_worked_out.get()
        if reader is not None:
            reader._join(self._readers[key])
        return self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())

    def __setitem__(self, key: Key, value: Value) -> None:
        if key not in self._items:
            _make_stale(self._readers_of_the_keys)
        if key in self._readers and value != self._items.get(key, _NOTHING):
            _make_stale(self._readers.pop(key))
        self._items[key] = value

    def __delitem__(self, key: Key) -> None:
        del self._items[key]
        _make_stale(self._readers_of_the_keys)
        _make_stale(self._readers.pop(key, set()))

    def _keys(self) -> dict[Key, Value]:
        reader = _being_worked_out.get()
        if reader is not None:
            reader._join(self._readers_of_the_keys)
        return self._items


def unobserved(make: Callable[[], Value]) -> Value:
    """For a derived value that is built by assigning to tracked fields of its own, which must not make it stale."""
    return Context().run(make)


def derived(work_out: Callable[Concatenate[Owner, Arguments], Value]) -> Callable[Concatenate[Owner, Arguments], Value]:
    """Keeps a function's result on its first argument, one for each value of the others, for as long as that lives."""

    @wraps(work_out)
    def read(owner: Owner, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
        key = (work_out, arguments, *keywords.items())
        kept: Derived[Value] | None = owner._derived.get(key)
        if kept is None:
            kept = owner._derived[key] = Derived(partial(work_out, owner, *arguments, **keywords))
        return kept.get()

    return read
