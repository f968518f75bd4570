"""Pages that are opened from a file, with the network off."""

import pytest


@pytest.fixture
def open_file(open_page, tmp_path):
    def load(content, **settings):
        path = tmp_path / "page.html"
        path.write_bytes(content)
        page = open_page(path.as_uri(), offline=True, **settings)
        page.wait_for_selector(".board")
        return page

    return load
