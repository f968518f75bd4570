"""A drawing traced by Python's turtle, and scaled to its window."""

import cmath
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from damier.core.errors import DamierError
from damier.core.language import _
from damier.core.progress import task
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.fonts import FAMILY
from damier.picture.outline import Outline
from damier.picture.palette import TEAL, WHITE

if TYPE_CHECKING:
    import turtle

_SECONDS = 4
"""How long the turtle takes over a drawing, where it can keep up."""
_PAUSE = 0.03
_STROKES_A_TURTLE = 500
_SHARES = np.linspace(0, 1, 9)[1:, None]
_CURVE = np.hstack(
    [math.comb(3, n) * _SHARES**n * (1 - _SHARES) ** (3 - n) for n in range(4)]
)


class _Stroke(NamedTuple):
    """One line without lifting the pen, or one word. Points are `x + yj`."""

    points: list[complex]
    style: Path | Text
    scale: float


def show_with_turtle(*drawings: Drawing) -> None:
    """Trace drawings side by side, then wait until the window is closed."""
    try:
        import tkinter
        import turtle
    except ImportError as error:
        raise DamierError(_("the turtle needs a Python that has Tkinter")) from error
    try:
        root = tkinter.Tk(className="damier")
    except tkinter.TclError as error:
        raise DamierError(_("the turtle needs a screen: use -o FILE")) from error
    root.title("Damier")
    drawing = _side_by_side(drawings)
    room = 0.8 * root.winfo_screenwidth(), 0.8 * root.winfo_screenheight()
    zoom = min(room[0] / drawing.width, room[1] / drawing.height)
    width, height = (max(240, side * zoom) for side in (drawing.width, drawing.height))
    canvas = tkinter.Canvas(root, width=width, height=height, highlightthickness=0)
    canvas.pack(fill="both", expand=True)
    root.bind("<Escape>", lambda event: root.destroy())
    # Closing the window interrupts whichever call comes next.
    with suppress(tkinter.TclError, turtle.Terminator):
        try:
            _keep_drawn(turtle.TurtleScreen(canvas), drawing)
        finally:
            root.destroy()


def _keep_drawn(screen: "turtle.TurtleScreen", drawing: Drawing) -> None:
    """Trace the drawing, and again, at once, whenever the window is resized."""
    canvas, drawn, seconds = screen.getcanvas(), None, _SECONDS
    while True:
        canvas.update()
        width, height = size = canvas.winfo_width(), canvas.winfo_height()
        if size != drawn:
            canvas.configure(
                scrollregion=(-width / 2, -height / 2, width / 2, height / 2)
            )
            fitted = drawing.fitted(-width / 2, -height / 2, width, height)
            screen.clear()
            screen.tracer(0)
            screen.bgcolor(drawing.background or WHITE)
            _trace(screen, list(_strokes([fitted])), seconds)
            drawn, seconds = size, 0
        time.sleep(_PAUSE)  # Unlike Tk's own loop, this notices Ctrl-C.


def _side_by_side(drawings: Sequence[Drawing]) -> Drawing:
    cols = math.ceil(math.sqrt(len(drawings)))
    width, height = drawings[0].width, drawings[0].height
    shapes = [
        drawing.fitted(index % cols * width, index // cols * height, width, height)
        for index, drawing in enumerate(drawings)
    ]
    rows = math.ceil(len(drawings) / cols)
    return Drawing(cols * width, rows * height, shapes, drawings[0].background)


def _strokes(
    shapes: Sequence[Shape], origin: complex = 0, unit: complex = 1
) -> Iterator[_Stroke]:
    """Yield the lines and words of shapes. A turtle leaves out photos and clips."""
    for shape in shapes:
        if isinstance(shape, Group) and not shape.clip:
            turn = cmath.rect(shape.scale, math.radians(shape.angle))
            place = origin + complex(shape.x, shape.y) * unit
            yield from _strokes(shape.shapes, place, unit * turn)
        elif isinstance(shape, Text):
            yield _Stroke([origin + complex(shape.x, shape.y) * unit], shape, abs(unit))
        elif isinstance(shape, Path):
            for line in _lines(shape.outline, origin, unit):
                yield _Stroke(line, shape, abs(unit))


def _lines(outline: Outline, origin: complex, unit: complex) -> Iterator[list[complex]]:
    """Yield each part of an outline, its curves cut into short lines."""
    points = iter((outline.points @ [1, 1j] * unit + origin).tolist())
    for verbs in outline.verbs.split("M")[1:]:
        line = [next(points)]
        for verb in verbs:
            if verb == "C":
                controls = [line[-1], next(points), next(points), next(points)]
                line += (_CURVE @ controls).tolist()
            else:
                line.append(line[0] if verb == "Z" else next(points))
        yield line


def _trace(
    screen: "turtle.TurtleScreen", strokes: Sequence[_Stroke], seconds: float
) -> None:
    total = sum(len(stroke.points) for stroke in strokes if _is_line(stroke)) or 1
    started = shown = time.monotonic()
    with task(_("Drawing"), total) as work:
        for stroke, pen in _with_pens(screen, strokes):
            for point in _follow(pen, stroke):
                work.advance()
                now = time.monotonic()
                lead = started + seconds * work.done / total - now
                # Showing costs more as the picture fills, so do it ever less often.
                if lead > _PAUSE or now - shown > _PAUSE + (now - started) / 4:
                    pen.setheading(pen.towards(point.real, -point.imag))
                    pen.fillcolor(TEAL)
                    screen.update()
                    time.sleep(max(0, lead))
                    shown = time.monotonic()
    screen.update()


def _with_pens(
    screen: "turtle.TurtleScreen", strokes: Sequence[_Stroke]
) -> Iterator[tuple[_Stroke, "turtle.RawTurtle"]]:
    """Hand strokes to a relay of turtles: each slows with every line that it draws."""
    from turtle import RawTurtle

    for first in range(0, len(strokes), _STROKES_A_TURTLE):
        pen = RawTurtle(screen, "turtle", undobuffersize=0)
        for stroke in strokes[first : first + _STROKES_A_TURTLE]:
            yield stroke, pen
        pen.hideturtle()


def _is_line(stroke: _Stroke) -> bool:
    return isinstance(stroke.style, Path) and not stroke.style.fill


def _follow(pen: "turtle.RawTurtle", stroke: _Stroke) -> Iterator[complex]:
    """Draw a stroke. Along a line, yield each point before going there."""
    style, first = stroke.style, stroke.points[0]
    pen.penup()
    if isinstance(style, Text):
        size = max(1, round(style.size * stroke.scale))
        align = {"start": "left", "middle": "center", "end": "right"}[style.anchor]
        pen.goto(first.real, -first.imag - 0.6 * size)
        pen.pencolor(style.fill)
        font = FAMILY, -size, "bold" if style.bold else "normal"  # Minus: in pixels.
        pen.write(style.text, align=align, font=font)
        return
    pen.goto(first.real, -first.imag)
    if style.fill:
        pen.fillcolor(style.fill)
        pen.begin_fill()
    if style.stroke:
        pen.pen(
            pendown=True,
            pencolor=style.stroke,
            pensize=max(1, round(style.width * stroke.scale)),
        )
    cap, line = "projecting" if style.cap == "square" else style.cap, 0
    for point in stroke.points:
        # A turtle's lines have round ends, and it begins a new one every few steps.
        if style.stroke and line != (line := pen.currentLineItem):  # type: ignore[attr-defined]
            pen.getscreen().getcanvas().itemconfigure(line, capstyle=cap)
        if not style.fill:
            yield point
        pen.goto(point.real, -point.imag)
    if style.fill:
        pen.end_fill()
