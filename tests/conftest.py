from pathlib import Path

import pytest

import radspan


@pytest.fixture(scope="session")
def nlp():
    return radspan.load()


@pytest.fixture(scope="session")
def shared():
    """Third-party data beside the checkout, which users need not have."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared folder")
    return folder
