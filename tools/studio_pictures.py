"""Picture the studio in both languages: `python tools/studio_pictures.py`.

It needs the extra `damier[test]`, and `chromium` on the path.
"""

import io
import shutil
from pathlib import Path
from threading import Thread

from PIL import Image
from playwright.sync_api import sync_playwright

from damier.studio.server import listen, new_server

IMAGES = Path(__file__).parents[1] / "docs" / "images"
VIEWS = {
    "studio": "/maze/make?mask_icon=fish&theme=octopus&size=16&seed=1&lang=en",
    "studio-fr": "/maze/make?mask_icon=cat&theme=mouse&size=16&seed=1&lang=fr",
}


def photograph(address: str) -> None:
    """Save each view of a running studio."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1500, "height": 860})
        for name, view in VIEWS.items():
            page.goto(address + view)
            page.wait_for_selector(".workspace:not([aria-busy])", timeout=120_000)
            page.wait_for_selector('[data-key="mask_icon"] [viewBox="0 0 1 1"] [d]')
            shot = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
            shot.convert("RGB").quantize(256).save(
                IMAGES / f"{name}.png", optimize=True
            )


if __name__ == "__main__":
    with listen(0) as listener:
        server = new_server(listener)
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            photograph(f"http://127.0.0.1:{listener.getsockname()[1]}")
        finally:
            server.should_exit = True
            thread.join()
