"""`damier KIND solve FILE --queries FILE`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from damier.cli.inputs import inputs_of, read_input
from damier.cli.parameters import CommandFlag
from damier.core.documents import json_lines
from damier.core.errors import OptionError
from damier.core.files import check_outputs, output_format, write_files
from damier.core.language import _
from damier.core.options import Options
from damier.core.source import Source
from damier.puzzle.kind import AnyKind
from damier.puzzle.queries import Query, queries_csv

QueryFile = Annotated[
    str | None,
    CommandFlag(
        "--queries",
        metavar="FILE",
        about=_(
            "Give the shortest length between each pair of ends: a .scen or a CSV."
        ),
    ),
]


def answer_queries(
    kind: AnyKind,
    source: Source,
    puzzles: Sequence[Any],
    file: str,
    options: Options,
    paths: Sequence[Path],
    as_json: bool,
) -> int:
    """Print or write the lengths, and return 1 if some pair has no route."""
    if len(puzzles) > 1 or not kind.querying:
        raise OptionError("queries", _("this needs a file that holds one puzzle"))
    asked = read_input(file)
    inputs = inputs_of(source, asked)
    in_json = {
        path: output_format(path, (".csv", ".json")) == ".json" for path in paths
    }
    check_outputs(paths, inputs)
    queries = kind.querying(puzzles[0], asked, options)

    def text(json: bool) -> str:
        return json_lines(map(Query.to_json, queries)) if json else queries_csv(queries)

    write_files({path: text(json).encode() for path, json in in_json.items()}, inputs)
    if as_json or not paths:
        print(text(as_json), end="")
    return int(any(query.length is None for query in queries))
