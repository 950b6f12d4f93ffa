import pytest


@pytest.fixture(autouse=True)
def _empty_home(home):
    """`resolve` would otherwise read the developer's own skills."""
