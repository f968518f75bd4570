"""What tests do with a page in Chromium. The fixtures are in the conftest files."""

from playwright.sync_api import expect

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
PATIENCE = 120_000  # Milliseconds: the first puzzle of a kind may have to compile.

expect.set_options(timeout=PATIENCE)


def settled(page):
    page.wait_for_selector(".workspace:not([aria-busy])")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, key):
    return page.locator(f'[data-key="{key}"]')


def drop(page, files, on=".desk"):
    """Drop files, given as their contents by name."""
    script = """(target, files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      const settings = { dataTransfer, bubbles: true, cancelable: true };
      target.dispatchEvent(new DragEvent("drop", settings));
    }"""
    contents = [
        [name, list(content.encode() if isinstance(content, str) else content)]
        for name, content in files.items()
    ]
    page.locator(on).evaluate(script, contents)
