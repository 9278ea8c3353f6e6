import pytest


@pytest.fixture
def saved(tmp_path):
    """Save text, with its line ends as given, and return the path."""

    def save(text, encoding="utf-8", name="table.csv"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return save
