from collections.abc import Callable

import pytest

from skillvet.compact.extract import extract_obligations
from skillvet.compact.model import Extraction
from skillvet.core.source import Source
from skillvet.model.config import Sections
from skillvet.parse.markdown.document import Document


@pytest.fixture
def extract() -> Callable[..., Extraction]:
    return lambda text, **headings: extract_obligations(Document(Source("SKILL.md", text)), Sections(**headings))


@pytest.fixture
def lines(extract: Callable[..., Extraction]) -> Callable[..., list[str]]:
    return lambda text, **headings: [obligation.text for obligation in extract(text, **headings).obligations]
