import pytest

from tests.gate.traces import ROUTES


@pytest.fixture
def routed(repo):
    """A repository with the skill `migrate`."""
    repo.routed_skill("migrate", *ROUTES)
    return repo
