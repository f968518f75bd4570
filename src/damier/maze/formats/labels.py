"""The `labels` of a maze's JSON object: its message, letters and questions."""

from collections.abc import Callable
from typing import Any

from damier.core.documents import Document
from damier.core.errors import DamierError
from damier.core.language import _
from damier.maze.labels import Labels, Question
from damier.maze.model import Maze


def labels_to_json(labels: Labels, place: Callable[[int], Any]) -> dict[str, Any]:
    """Return labels, with each cell as a row and a column."""
    return {
        "message": labels.message,
        "letters": [[*place(cell), letter] for cell, letter in labels.letters],
        "questions": [
            {
                "question": [*place(each.cell), each.text],
                "answers": [[*place(cell), text] for cell, text in each.answers],
                "right": [*place(each.right)],
            }
            for each in labels.questions
        ],
    }


def labels_from_json(document: Document, maze: Maze) -> Labels | None:
    """Return the labels in a maze's object, if it has any."""
    saved = Document(document.get("labels", dict, {}))
    damaged = saved.error(_("the letters or the questions are damaged"))

    def text_at(value: Any) -> tuple[int, str]:
        match value:
            case [int(row), int(col), str(text)]:
                return maze.cell((row, col)), text
        raise damaged

    def question(value: Any) -> Question:
        match value:
            case {"question": asked, "answers": [*answers], "right": [*right]}:
                cell, _text = text_at([*right, ""])
                return Question(*text_at(asked), tuple(map(text_at, answers)), cell)
        raise damaged

    try:
        labels = Labels(
            saved.get("message", str, ""),
            tuple(map(text_at, saved.get("letters", list, []))),
            tuple(map(question, saved.get("questions", list, []))),
        )
    except DamierError as error:
        cause = _("{place}: {cause}", place='"labels"', cause=error.cause)
        raise document.error(cause) from error
    return labels if labels.letters or labels.questions else None
