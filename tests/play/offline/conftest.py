"""Pages that are opened from a file, with the network off."""

import pytest


@pytest.fixture
def open_file(open_page, tmp_path):
    def load(content, **settings):
        path = tmp_path / "page.html"
        path.write_bytes(content)
        return open_page(path.as_uri(), offline=True, **settings)

    return load
