"""A skill's name, without parsing the rest of it."""

from collections.abc import Collection

from skillvet.core.errors import ParseError
from skillvet.model.files import Location
from skillvet.parse.frontmatter import parse_fields, split_frontmatter
from skillvet.workspace.reading import read_source

_WORTH_A_SEARCH = 20


def declared_name(location: Location, wanted: Collection[str] | None = None) -> str:
    """Nothing if it has none, or if a look at the text shows that it is none of those wanted."""
    try:
        source = read_source(location.path)
        if wanted and len(wanted) < _WORTH_A_SEARCH and not any(name in source.text for name in wanted):
            return ""
        return parse_fields(split_frontmatter(source)[0]).at(["name"]).text.strip()
    except ParseError:
        return ""
