"""The one definition of a trace, version 1, and of the fixture that `replay` compares it with."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from skillvet.gate.machine import Basis, Exemption

# `true` would pass for 1.
Version = Annotated[Literal[1], BeforeValidator(lambda value: "true" if value is True else value)]


class _Event(BaseModel):
    # A recorder may add fields of its own, such as a time.
    model_config = ConfigDict(extra="allow", strict=True, use_attribute_docstrings=True)


class RouteEvent(_Event):
    """Opens a judgment."""

    version: Version
    event: Literal["route"]
    skill: str
    """The skill's name, or the path of its folder."""
    question: str | None = None
    policy_sha256: str | None = None


class LoadEvent(_Event):
    """One reference was loaded."""

    event: Literal["load"]
    reference_route: str
    path: str
    reason: str = ""
    """The trigger that was observed."""
    sha256: str | None = None
    source_trace: str | None = None


class JudgmentEvent(_Event):
    """Closes a judgment."""

    event: Literal["judgment"]
    reference_basis: tuple[Basis, ...] | None = None
    reference_exemption: Exemption | None = None
    result: str | None = None
    """The judgment in words."""


Event = RouteEvent | LoadEvent | JudgmentEvent
EVENTS: dict[str, type[Event]] = {"route": RouteEvent, "load": LoadEvent, "judgment": JudgmentEvent}
Term = Annotated[str, Field(pattern=r"\S")]


class Fixture(BaseModel):
    """What a judgment is expected to be."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)

    version: Version = 1
    description: str | None = None
    """A note for people; it is not compared."""
    skill: str | None = None
    routes: list[str] | None = None
    """Exactly these routes are selected. An empty list expects an exemption."""
    paths: list[str] | None = None
    """Exactly these references are loaded."""
    must_contain: list[Term] = []
    """Terms that the judgment holds, in any letter case."""
    must_not_contain: list[Term] = []
    """Terms that it does not hold."""
