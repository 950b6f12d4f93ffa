"""The base of the formats that are plain dataclasses, so that only validating one pays for importing pydantic."""

from typing import Any

SETTINGS: dict[str, Any] = {"extra": "forbid", "strict": True, "use_attribute_docstrings": True}


class Strict:
    __pydantic_config__: Any = SETTINGS
