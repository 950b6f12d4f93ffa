"""When two rules are the same rule."""

from collections.abc import Iterable, Iterator

from skillvet.compact.model import Obligation


def with_first_statement(obligations: Iterable[Obligation]) -> Iterator[tuple[Obligation, Obligation]]:
    """Each obligation, with the first one that says the same: itself, unless it is a repeat."""
    first: dict[str, Obligation] = {}
    for obligation in obligations:
        yield obligation, first.setdefault(_identity(obligation.text), obligation)


def without_repeats(obligations: Iterable[Obligation]) -> list[Obligation]:
    return [obligation for obligation, first in with_first_statement(obligations) if obligation is first]


def _identity(text: str) -> str:
    # Letter case matters inside code alone: `-d` is not `-D`.
    parts = " ".join(text.rstrip(".!; ").split()).split("`")
    return "`".join(part if index % 2 else part.casefold() for index, part in enumerate(parts))
