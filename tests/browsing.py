"""What tests do with a page in Chromium. The fixtures are in the conftest files."""

from playwright.sync_api import expect

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}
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


def on_screen(page, x, y):
    script = """(board, [x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
      return [point.x, point.y];
    }"""
    return page.locator(".board > svg").evaluate(script, [x, y])


def expect_moves(page, moves):
    expect(page.locator(".figures dd").first).to_have_text(str(moves))


def swipe(page, start, by):
    """Draw a finger across the screen. Only Chromium can."""
    session = page.context.new_cdp_session(page)
    shares = [0, 0.2, 0.4, 0.6, 0.8, 1]
    for index, share in enumerate(shares):
        point = {"x": start[0] + by[0] * share, "y": start[1] + by[1] * share}
        phase = "touchMove" if index else "touchStart"
        session.send(
            "Input.dispatchTouchEvent", {"type": phase, "touchPoints": [point]}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def choose(page, key, files):
    """Give a field files, as their contents by name."""
    chosen = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        for name, content in files.items()
    ]
    field(page, key).locator("input").set_input_files(chosen)
