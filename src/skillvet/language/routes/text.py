"""A route as the language checks see it."""

from typing import NamedTuple


class RouteText(NamedTuple):
    """The prose of one route. Any field may be empty."""

    id: str = ""
    question: str = ""
    trigger: str = ""
    method_step: str = ""
    artifacts: tuple[str, ...] = ()
    stop: str = ""
    separate_when: str = ""
    references: tuple[str, ...] = ()
