"""A repository's own JSON Schema for frontmatter."""

import re
from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from skillvet.core.errors import ParseError
from skillvet.core.source import Source
from skillvet.core.wording import shorten
from skillvet.parse.json_values import parse_json
from skillvet.parse.node import Node


def checked_schema(source: Source) -> Any:
    """Raises `ParseError` unless the file is a schema that needs nothing from elsewhere."""
    root = parse_json(source)
    schema = root.to_python()
    if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
        raise ParseError(root.span, "This is not a JSON Schema", "Write an object.")
    try:
        _validator_for(schema).check_schema(schema)
    except SchemaError as error:
        raise ParseError(root.at(error.absolute_path).span, f"Not a JSON Schema: {shorten(error.message)}") from None
    resolver = Registry().resolver_with_root(DRAFT202012.create_resource(schema))
    for reference in _references(root):
        try:
            resolver.lookup(reference.text)
        except Unresolvable:
            message = f"`{shorten(reference.text)}` is not in this file, and skillvet fetches nothing"
            raise ParseError(reference.span, message, "Copy that schema under `$defs`.") from None
    return schema


def violations(schema: Any, frontmatter: Node) -> Iterator[ValidationError]:
    # An empty registry, because the default one would fetch a remote `$ref`.
    yield from _validator_for(schema)(schema, registry=Registry()).iter_errors(frontmatter.to_python())


def extra_keys(error: Any) -> list[str]:
    """The keys that an `additionalProperties` error is about. It names them only in its message."""
    named, patterns = error.schema.get("properties", {}), error.schema.get("patternProperties", {})
    return [key for key in error.instance if key not in named and not any(re.search(one, key) for one in patterns)]


def _validator_for(schema: Any) -> Any:
    return validators.validator_for(schema, default=Draft202012Validator)


def _references(node: Node) -> Iterator[Node]:
    if "$ref" in node.fields and node.fields["$ref"].text:
        yield node.fields["$ref"]
    for child in node.items or node.fields.values():
        yield from _references(child)
