"""How people break JSON. `‸` marks where the fault must be reported."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillvet.core.errors import ParseError, UnreadableError
from skillvet.core.source import Source
from skillvet.parse.json_values import parse_json


def parse(text):
    return parse_json(Source("a.json", text))


def fault(text):
    with pytest.raises(ParseError) as caught:
        parse(text)
    return caught.value.finding


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("‸ \n", "empty"),
        ('{"a": 1‸,\n}', "no comma before the closing `}`"),
        ("[1‸, ]", "no comma before the closing `]`"),
        ('{"a": ‸1\n "b": 2}', "comma is missing"),
        ("[{‸}\n{}]", "comma is missing"),
        ("[tru‸e false]", "comma is missing"),
        ("[1,‸,2]", "Found `,` where a value belongs"),
        ('{"a": "say ‸"hi" now"}', "ends the string early"),
        ('{"a": ‸"x,\n"b": 1}', "not closed on its line"),
        ('{‸"a: "x"}', "no closing quote"),
        ("{‸a: 1}", "a key in double quotes"),
        ("{‸'a': 1}", "straight double quotes"),
        ('{"a": ‸“x”}', "straight double quotes"),
        ('{"a" ‸= 1}', "a colon belongs"),
        ('{"a"‸：1}', "full-width"),
        ('{"a": ‸}', "a value belongs"),
        ('{"a":\n[1‸}', "The `[` on line 2 is not closed"),
        ('{"a": ["x",\n‸"b": 1}', "The `[` on line 1 is not closed"),
        ('[{"a": 1,\n‸{"a": 2}]', "The `{` on line 1 is not closed"),
        ('{"a": 1}‸}', "after the end"),
        ('{"a": [1‸]\n', "The file ends"),
        ('{"a": ‸True}', "Found `True`"),
        ('{"a": ‸NaN}', "Found `NaN`"),
        ('{"a": ‸02}', "Found `02`"),
        ('{"a": 1, ‸// why\n"b": 2}', "no comments"),
        ("‸```json\n{}\n```", "code fence"),
        ('{"a": "references‸\\a.md"}', "backslash"),
        ('{"a": "x‸\ty"}', "tab"),
        ('{"a":‸\u00a01}', "U+00A0"),
        ("{\n‸<<<<<<< HEAD\n}", "merge conflict"),
        ('{"a": 1,\n‸"\\u0061": 2}', "repeated, so the one on line 1 is lost"),
    ],
)
def test_cause_and_position(text, cause):
    finding = fault(text.replace("‸", ""))
    assert cause in finding.message
    assert finding.span.start == text.index("‸")
    assert finding.help


@pytest.mark.parametrize(("text", "fixed"), [("[1,\n]", "[1\n]"), ("[1\n2]", "[1,\n2]"), ("[1，2]", "[1,2]")])
def test_fix(text, fixed):
    fix = fault(text).fix
    assert text[: fix.start] + fix.replacement + text[fix.end :] == fixed


def test_no_comma_is_added_inside_a_line():
    assert fault('["say " "hi"]').fix is None


def test_positions():
    node = parse('{"a": [1, {"é": "x"}]}').at(["a", 1, "é"])
    assert (node.key.text, node.span.text, node.span.start) == ('"é"', '"x"', 16)


def test_depth_is_limited():
    with pytest.raises(UnreadableError):
        parse("[" * 10_000)


SCALARS = st.none() | st.booleans() | st.integers() | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10)


@given(VALUES, st.sampled_from([None, 2]))
def test_reads_what_the_standard_library_writes(value, indent):
    assert parse(json.dumps(value, indent=indent)).to_python() == value


@given(st.lists(st.sampled_from([*'{}[],:"\\ \n1-.e', '"a"', "true"]), max_size=10).map("".join))
def test_accepts_what_the_standard_library_accepts(text):
    try:
        expected = json.loads(text)
    except ValueError:
        fault(text)
    else:
        assert parse(text).to_python() == expected
