"""The columns of a kind that defines none: the puzzle as it is saved, and its grade."""

import json

import numpy as np

from damier.core.documents import Document, json_lines
from damier.puzzle.columns import Columns, Row
from damier.puzzle.kind import AnyKind


def columns_of(kind: AnyKind) -> Columns:
    """Return a graded kind's own columns, or else the default ones."""
    assert kind.grading
    formats, solve, measure = kind.formats, kind.solve, kind.grading.stats

    def to_row(puzzle: object) -> Row:
        stats = measure(puzzle)
        return {
            "puzzle": json_lines([formats.to_json(puzzle)]).strip(),
            "solution": formats.to_text([(puzzle, solve(puzzle))]),
            "score": np.float64(stats.score),
            "difficulty": stats.difficulty or "",
        }

    def from_row(row: Row, _options: object) -> object:
        return formats.from_json(Document(json.loads(row["puzzle"])))

    return kind.columns or Columns(from_row, to_row)
