"""A section's blocks as the few shapes that matter to a reader of rules."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from skillvet.compact.text import CROSSES, TICKS, Text
from skillvet.parse.markdown.blocks import Block
from skillvet.parse.markdown.inline import Inline

_LINE_MARKS = tuple(CROSSES + TICKS + "•☐□")
_LONGEST_LABEL = 120
_SUMMARY = re.compile(r"<summary>\s*(?:<\w+>)?([^<\n]+)")


class Node(NamedTuple):
    kind: Literal["heading", "paragraph", "item", "table", "code", "html", "rule"]
    block: Block
    text: Text | None = None
    children: tuple["Node", ...] = ()
    is_whole_item: bool = False
    """Whether the block is a bullet that holds this text alone."""


def outline(blocks: list[Block]) -> list[Node]:
    """Lists are unwrapped and comments dropped, so a list that a comment splits reads as one."""
    nodes: list[Node] = []
    for block in blocks:
        if block.kind in ("bullet_list", "ordered_list"):
            for item in block.children:
                nodes += _item(item)
        elif block.kind == "blockquote":
            nodes += outline(block.children)
        elif block.kind == "heading" and block.inline:
            nodes.append(Node("heading", block, Text(block.inline)))
        elif block.inline:
            nodes += _paragraphs(block, block.inline)
        elif block.kind == "html_block":
            nodes += _html(block)
        elif block.kind != "definition":
            nodes.append(Node("table" if block.kind == "table" else "rule" if block.kind == "hr" else "code", block))
    return nodes


def _item(item: Block) -> list[Node]:
    inner = outline(item.children)
    # A label typed right under a bullet is part of that bullet to Markdown, but its author meant the next list.
    last_line = item.lines.text.rstrip().rpartition("\n")[2]
    has_label = len(inner) > 0 and not last_line.startswith((" ", "\t", ">")) and "\n" in item.lines.text.rstrip()
    label = _pop_label(inner) if has_label and _is_label(last_line) else []
    first = inner[0] if inner else None
    if first is None or first.text is None or first.block.kind == "list_item":
        return inner + label
    is_whole = len(inner) == 1 == len(item.children) and not label
    return [Node("item", item, first.text, tuple(inner[1:]), is_whole), *label]


def _pop_label(nodes: list[Node]) -> list[Node]:
    last = nodes[-1]
    if last.kind == "paragraph":
        return [nodes.pop()] if len(nodes) > 1 else []
    if last.kind == "item" and last.children:
        children = [last._replace(children=()), *last.children]
        label = _pop_label(children)
        nodes[-1] = last._replace(children=tuple(children[1:]))
        return label
    return []


def _is_label(line: str) -> bool:
    line = line.strip().lstrip(CROSSES + TICKS + "\ufe0f ")
    if len(line) > _LONGEST_LABEL or not line.lstrip("*_")[:1].isupper():
        return False
    return line.rstrip("*_").endswith(":") or (line.startswith("**") and line.find("**", 2) == len(line) - 2)


def _paragraphs(block: Block, inline: Inline) -> Iterator[Node]:
    """Lines that open with a tick, a cross or a label are separate, though no blank line parts them."""
    start = position = 0
    previous = ""
    lines = inline.content.split("\n")
    for line in lines:
        bare = line.lstrip("*_ ")
        is_fresh = previous.rstrip("*_ ").endswith((".", ":", "!")) or previous.startswith("**")
        opens = bare.startswith(_LINE_MARKS) or (
            is_fresh and line.startswith("**") and (":**" in line or "**:" in line)
        )
        ends = position + len(line) == len(inline.content) and _is_label(line)
        if position and (opens or (ends and (is_fresh or len(line.split()) <= 5)) or previous.startswith("[!")):
            yield from _paragraph(block, Text(inline, start, position - 1))
            start = position
        position += len(line) + 1
        previous = line
    yield from _paragraph(block, Text(inline, start))


def _paragraph(block: Block, text: Text) -> Iterator[Node]:
    is_alert = text.words.startswith("[!") and text.words.endswith("]")
    if (text.words or text.mark) and not is_alert:
        yield Node("item" if text.typed.startswith("•") else "paragraph", block, text)


def _html(block: Block) -> Iterator[Node]:
    """Markdown takes the whole of a line that opens with a comment for HTML, words and all."""
    content = block.content.strip()
    if content.startswith("<!--"):
        rest = content.partition("-->")[2].strip()
        if rest and (at := block.lines.text.rfind(rest)) >= 0:
            span = block.lines.source.span(block.lines.start + at, block.lines.start + at + len(rest))
            yield from _paragraph(block, Text(Inline(rest, span, ends_its_lines=True)))
        return
    # A summary heads what it folds away, up to the closing tag.
    if content.startswith("</details>"):
        yield Node("rule", block)
    if summary := _SUMMARY.search(block.lines.text):
        span = block.lines.source.span(block.lines.start + summary.start(1), block.lines.start + summary.end(1))
        yield Node("heading", block, Text(Inline(summary[1], span, ends_its_lines=True)))
    if any(not line.lstrip().startswith("<") for line in content.split("\n")) or "<li" in content:
        yield Node("html", block)
