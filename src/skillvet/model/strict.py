"""Formats that are plain dataclasses. pydantic judges them, but takes longer to import than a check takes to run.

So `plainly` accepts what is obviously right, from the same annotations, and leaves every doubt to pydantic.
"""

import re
from dataclasses import MISSING, fields
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

T = TypeVar("T")
SETTINGS: dict[str, Any] = {"extra": "forbid", "strict": True, "use_attribute_docstrings": True}


class Strict:
    __pydantic_config__: Any = SETTINGS


class Bound(NamedTuple):
    """One of pydantic's constraints, for use in `Annotated`."""

    kind: Literal["ge", "min_length", "pattern"]
    limit: Any

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return handler(source) | {self.kind: self.limit}

    def holds(self, value: Any) -> bool:
        if self.kind == "pattern":
            # The two regular expression engines differ on line ends and on unusual white space.
            return bool(value.isprintable() and re.search(self.limit, value))
        return bool((value if self.kind == "ge" else len(value)) >= self.limit)


class _DoubtError(Exception):
    pass


def plainly(format: type[T], data: object) -> T | None:
    """The data as its format, or None if pydantic has to look at it."""
    try:
        built: T = _build(format, data)
    except _DoubtError:
        return None
    return built


def _build(kind: Any, value: Any) -> Any:
    origin, arguments = _parts(kind)
    if origin is Annotated:
        built = _build(arguments[0], value)
        _require(all(bound.holds(built) for bound in arguments[1:]))
        return built
    if origin in (Union, UnionType):  # always `X | None`
        return None if value is None else _build(arguments[0], value)
    if origin is Literal:
        _require(type(value) is type(arguments[0]) and value in arguments)
        return value
    if origin is tuple:
        _require(type(value) is list)
        return tuple(_build(arguments[0], item) for item in value)
    if origin is dict:
        _require(type(value) is dict)
        return {_build(str, key): _build(arguments[1], item) for key, item in value.items()}
    if kind in (str, int, bool):
        _require(
            type(value) is kind and (kind is not str or value.isascii() or not re.search("[\ud800-\udfff]", value))
        )
        return value
    known, required = _keys(kind)
    _require(type(value) is dict and required <= value.keys() <= known.keys())
    return kind(**{known[key].name: _build(known[key].type, item) for key, item in value.items()})


@cache
def _parts(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


@cache
def _keys(format: Any) -> tuple[dict[str, Any], set[str]]:
    _require(hasattr(format, "__dataclass_fields__"))
    alias = format.__pydantic_config__.get("alias_generator", str)
    known = {alias(field.name): field for field in fields(format)}
    return known, {key for key, field in known.items() if field.default is MISSING is field.default_factory}


def _require(is_plain: bool) -> None:
    if not is_plain:
        raise _DoubtError
