"""Checking an answer, typed or dropped, to the puzzle in the preview."""

from damier.core.status import Status
from damier.play.painting import picture
from damier.studio.jobs import Answer
from damier.studio.requests import Request


def prompt(request: Request) -> Answer:
    """Return the puzzle as a prompt, whose reply `check` takes."""
    solving = request.options(request.groups.solve)
    puzzle = request.kind.as_solved(request.origin.puzzle(), solving)
    return {"prompt": request.kind.prompt(puzzle, request.lang)}


def check(request: Request) -> Answer:
    """Return the verdict on an `answer`, or on an uploaded `file`, and its picture."""
    kind, details = request.kind, request.details
    token = details.get("file", str, "")
    answer = request.uploads.sources(token)[0] if token else details.get("answer", str)
    # The fields for solving also say where a maze ends, and how moves are written.
    solving = request.options(request.groups.solve)
    puzzle = kind.as_solved(request.origin.puzzle(), solving)
    known = kind.check_options.declared()
    options = {key: value for key, value in solving.changed().items() if key in known}
    verdict = kind.check(puzzle, answer, **options)
    draw_options = request.options(request.groups.draw_options).changed()
    drawing = kind.draw(puzzle, verdict if kind.checking else None, **draw_options)
    return {
        "picture": picture(drawing),
        "verdict": {
            "status": Status.SOLVED if verdict.correct else None,
            "summary": request.say(verdict.summary),
            "reason": request.say(verdict.reason),
        },
    }
