"""What the symbols of a maze mean: as documented, as told, or as worked out.

A legend maps symbols to codes. One that is not the documented one is stated, and
where several would fit, none is chosen.
"""

import re
import shlex
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from damier.core.errors import InputError, OptionError
from damier.core.language import Phrase, _
from damier.core.notices import notify
from damier.grid.components import label_components
from damier.grid.shapes import new_grid
from damier.maze.formats.coded import unknown_code
from damier.maze.formats.codes import (
    EMPTY,
    EXIT,
    MAX_CODE,
    START,
    WALL,
    Codes,
    block_maze,
)
from damier.maze.formats.symbols import MAX_GAPS, SPACE, UNKNOWN, Symbols
from damier.maze.legends import role_of, spell_legend, spell_symbol
from damier.maze.model import Maze

Legend = dict[str, int]

MARKS = dict.fromkeys("SAPsap", START) | dict.fromkeys("EGBegb", EXIT)
FLOOR = dict.fromkeys(" .", EMPTY)
_DRAWN = dict.fromkeys("#%█", WALL) | FLOOR | MARKS
_CODED = {str(code): code for code in range(MAX_CODE + 1)}
_CODED |= dict.fromkeys("Ss", START) | dict.fromkeys("Ee", EXIT)
_NEVER_WALL = {*" ._·-"}
_USUAL_PAIRS = "10", "XO", "X0", "xo"  # A wall and its floor.
_LIKELY_WALL = re.compile("[Xx|─-▟]")
# Of two ends, the start is the one that comes first here. `?` is any other symbol.
_START_TO_EXIT = "DPI@MRSA?BEGFTXZO$"
_SYMBOL = r"""['"«]? ?(?P<symbol>-?\d{1,3}|[^\s,;:='"]) ?['"»]?"""
_IS = (
    r"(?: ?(?::|=|->|→) ?| (?:is|for|est|pour|denotes|means|marks) )"
    r"(?:the |an? |une? |l[ae] |l')?"
)
_WORD = r"(?P<word>[^\W\d_]{3,12})"
_SAYINGS = (
    re.compile(rf"(?<![^\s,;(]){_SYMBOL}{_IS}{_WORD}\b(?! ?[:=])", re.IGNORECASE),
    re.compile(
        rf"\b{_WORD}{_IS}{_SYMBOL}(?![^\s,;.)]|[,. ] ?\d(?! ?[:=]))", re.IGNORECASE
    ),
)
_SIGN = re.compile(r"""-?\d{1,3}|[^,;\t"'\[\](){}]""")  # Any other is a slip.
_MIN_SIDE = 3
_MAX_EXITS = 4
_MAX_LISTED = 12


def read_blocks(symbols: Symbols, notes: str, given: Mapping[str, int]) -> Maze:
    """Return the block grid that symbols stand for, believing titles in `notes`."""
    documented = _CODED if symbols.are_numbers else _DRAWN
    told = told_legend(symbols, notes, given, documented)
    legend = overridden(documented, told)
    try:
        maze = _maze(symbols, legend)
        if not _is_misread(symbols, legend, maze, told):
            if told.keys() - given.keys():
                state_legend(symbols, legend)
            return maze
        fault = InputError(_("the meaning of these symbols is unclear"))
    except InputError as error:
        fault = error
    legend = _worked_out(symbols, told)
    if symbols.counts.keys() <= legend.keys() and WALL in legend.values():
        maze = _maze(symbols, legend)
        if _is_sure(symbols, legend, told) or _holds_together(maze, legend):
            state_legend(symbols, legend)
            return maze
    raise with_advice(fault, symbols, legend)


def told_legend(
    symbols: Symbols, notes: str, given: Mapping[str, int], documented: Legend
) -> Legend:
    """Return what `--legend` says and, where they depart from the manual, the notes."""
    for symbol, code in given.items():
        if code != EMPTY and symbol not in symbols.counts:
            cause = _(
                'there is no "{symbol}" in this maze, whose symbols are {found}',
                symbol=symbol,
                found=_listed(symbols),
            )
            raise OptionError("legend", cause)
    said: Legend = {}
    for found in (each for saying in _SAYINGS for each in saying.finditer(notes)):
        symbol, role = found["symbol"], role_of(found["word"])
        if role is None or role in given.values() or documented.get(symbol) == role:
            continue
        count = symbols.counts.get(symbol, 0)
        if count and count <= {START: 1, EXIT: _MAX_EXITS}.get(role, count):
            said.setdefault(symbol, role)
    return said | dict(given)


def overridden(documented: Legend, told: Legend) -> Legend:
    """Return a legend in which a role that is told belongs to no other symbol."""
    taken = {*told.values()} - {EMPTY}
    return {each: code for each, code in documented.items() if code not in taken} | told


def ends_among(symbols: Symbols, candidates: Iterable[str], told: Legend) -> Legend:
    """Return the start and the exit, if the symbols that occur once leave no choice."""
    roles = [role for role in (START, EXIT) if role not in told.values()]
    counts = {each: symbols.counts[each] for each in candidates}
    once = sorted((each for each in counts if counts[each] == 1), key=_rank)
    exits = [
        each for each in counts if each in "BEGFbegf" and counts[each] <= _MAX_EXITS
    ]
    if len(once) == len(roles):
        return dict(zip(once, roles, strict=True))
    if len(once) != 1 or len(roles) != 2 or _rank(once[0])[0] == _rank("?")[0]:
        return {}
    if _rank(once[0]) > _rank("?"):
        return {once[0]: EXIT}
    return {once[0]: START} | dict.fromkeys(exits[:1], EXIT)


def with_advice(fault: InputError, symbols: Symbols, legend: Legend) -> InputError:
    """Add the symbols found to an error, and a `--legend` to copy and correct."""
    if not all(map(_SIGN.fullmatch, symbols.counts)):
        return fault
    guess = {each: code for each, code in legend.items() if each in symbols.counts}
    rest = [each for each in symbols.counts if each not in guess][:_MAX_LISTED]
    once = sorted((each for each in rest if symbols.counts[each] == 1), key=_rank)
    walls = [each for each in rest if each not in _NEVER_WALL]
    if WALL not in guess.values() and max(legend.values(), default=0) <= MAX_CODE:
        guess |= dict.fromkeys(filter(_LIKELY_WALL.fullmatch, rest), WALL)
    for role, choices in ((WALL, walls), (START, once), (EXIT, once[::-1])):
        if role not in guess.values() and not (
            role == WALL and max(legend.values(), default=0) > MAX_CODE
        ):
            guess |= dict.fromkeys(
                [each for each in choices if each not in guess][:1], role
            )
    fault.cause = _(
        "{cause}; the symbols are {found}: say what they mean, as in --legend {legend}",
        cause=fault.cause,
        found=_listed(symbols),
        legend=_quoted(dict.fromkeys(rest, EMPTY) | guess),
    )
    return fault


def known_codes(symbols: Symbols, legend: Legend, manual: Phrase) -> Codes:
    """Return the code of each symbol, or refuse the first that the legend lacks."""
    codes = symbols.coded(legend)
    if codes.max() < UNKNOWN:
        return codes
    row, col = divmod(int(codes.argmax()), codes.shape[1])
    symbol = symbols.names[symbols.ids[row, col]][:20]
    cause = _(
        "unknown character {character}: {legend}", character=repr(symbol), legend=manual
    )
    raise symbols.blame(
        unknown_code(symbol) if symbols.are_numbers else cause, row, col
    )


def state_legend(symbols: Symbols, legend: Legend) -> None:
    """Tell the user how the symbols were read."""
    used = {each: code for each, code in legend.items() if each in symbols.counts}
    notify(_("read with --legend {legend}", legend=_quoted(used)))


def _maze(symbols: Symbols, legend: Legend) -> Maze:
    manual = _("a wall is #, the start S, an exit E, and floor a space or a dot")
    return block_maze(known_codes(symbols, legend, manual), symbols.blame)


def _is_misread(symbols: Symbols, legend: Legend, maze: Maze, told: Legend) -> bool:
    """Tell whether known symbols were plainly meant otherwise."""
    if told and not any(legend[each] == WALL for each in symbols.counts):
        return True
    if (
        maze.start_cell is None and len(maze.exit_cells) == 2 and not told
    ):  # Such as B and E.
        return len({symbols.ids.flat[cell] for cell in maze.exit_cells}) == 2
    outer = _outer_wall(symbols)
    if outer is None or legend[outer] == WALL or outer in told or WALL in told.values():
        return False
    return legend[outer] != EMPTY or _has_walls_of_zeros(symbols)


def _outer_wall(symbols: Symbols) -> str | None:
    """Return what the border is made of, but for its ends and two gaps."""
    commonest, *others = symbols.border
    if min(symbols.ids.shape) < _MIN_SIDE or commonest in _NEVER_WALL:
        return None
    gaps = sum(symbols.border[each] for each in others)
    is_whole = (
        gaps <= MAX_GAPS or max(map(symbols.border.__getitem__, others)) <= MAX_GAPS
    )
    return commonest if is_whole and 3 * gaps <= symbols.border[commonest] else None


def _has_walls_of_zeros(symbols: Symbols) -> bool:
    """Tell 0 for wall, round corridors of 1, from an open field with obstacles of 1."""
    zeros = symbols.ids == ord("0")
    if min(zeros.shape) < 5 or np.count_nonzero(zeros) > 0.72 * zeros.size:
        return False
    is_thin = (zeros[1:, 1:] | zeros[1:, :-1] | zeros[:-1, 1:] | zeros[:-1, :-1]).all()
    inner = zeros[1:-1, 1:-1]
    # A margin of floor round a wall of 1 also has zeros all along its border.
    is_margin = (
        np.count_nonzero(inner) - np.count_nonzero(inner[1:-1, 1:-1]) <= MAX_GAPS
    )
    has_doors = sum(symbols.border.values()) - symbols.border["0"] == 2
    if is_thin and (has_doors or not is_margin) and _components(~zeros)[1] == 1:
        return True
    notify(_("the border of 0 was read as floor: if 0 is wall, give --legend wall=0"))
    return False


def _worked_out(symbols: Symbols, told: Legend) -> Legend:
    """Return the meanings that leave no choice; some symbols may have none."""
    legend = dict(told)

    def unread() -> list[str]:
        found = filter(_SIGN.fullmatch, symbols.counts)
        return [each for each in found if each not in legend]

    if min(symbols.ids.shape) < _MIN_SIDE and not told:
        return legend
    if WALL not in legend.values():
        legend |= dict.fromkeys(_walls(symbols, unread()), WALL)
    legend |= {each: EMPTY for each in unread() if each == SPACE}
    legend |= ends_among(
        symbols, [each for each in unread() if each not in "._"], legend
    )
    if "0" in unread() and (WALL in legend.values() and "1" not in unread()):
        legend["0"] = EMPTY
    else:
        legend |= {each: EMPTY for each in unread() if each in _NEVER_WALL}
    repeated = [each for each in unread() if symbols.counts[each] > 1]
    if not any(legend.get(each) == EMPTY for each in symbols.counts):
        legend |= dict.fromkeys(repeated[:1], EMPTY)
    route = unread()
    if route and WALL in legend.values() and _is_route(symbols, legend, route):
        legend |= dict.fromkeys(route, EMPTY)
    return legend


def _walls(symbols: Symbols, unread: list[str]) -> list[str]:
    """Return the border's symbol, or the usual one, or the only one not floor."""
    usual = [each for each in unread if _DRAWN.get(each) == WALL]
    outer = _outer_wall(symbols)
    is_field = outer == "0" and not _has_walls_of_zeros(symbols)
    is_field |= outer == "O" and symbols.counts.get("X", 0) > 1
    if usual or (outer in unread and not is_field):
        return usual or [str(outer)]
    repeated = [each for each in unread if symbols.counts[each] > 1]
    if pairs := [pair[0] for pair in _USUAL_PAIRS if {*pair} == {*repeated}]:
        return pairs
    solid = [each for each in repeated if each not in _NEVER_WALL]
    has_floor = len(unread) < len(symbols.counts) or len(solid) < len(repeated)
    return solid if len(solid) == 1 and has_floor and solid != ["|"] else []


def _is_route(symbols: Symbols, legend: Legend, route: list[str]) -> bool:
    """Tell whether some symbols alone lead from the start to an exit."""
    alone = {each: code or WALL for each, code in legend.items()}
    try:
        maze = _maze(symbols, alone | dict.fromkeys(route, EMPTY))
    except InputError:
        return False
    is_drawn = any(symbols.counts[each] > 1 for each in route)
    return (
        is_drawn
        and maze.start_cell is not None
        and bool(maze.exit_cells)
        and not _is_cut_off(maze)
    )


def _is_sure(symbols: Symbols, legend: Legend, told: Legend) -> bool:
    """Tell whether a reading is firm enough to call a maze unsolvable."""
    usual = {*told, *_DRAWN, *"DFdf23"}
    if not any(
        legend[each] == EMPTY and each not in _NEVER_WALL | {"0"}
        for each in symbols.counts
    ):
        usual.add(_outer_wall(symbols) or SPACE)  # Else it may be a field's floor.
    return all(code == EMPTY or each in usual for each, code in legend.items())


def _holds_together(maze: Maze, legend: Legend) -> bool:
    """Tell whether a guess leaves a way out or, with no ends, a likely floor."""
    if maze.start_cell is not None and maze.exit_cells:
        return not _is_cut_off(maze)
    is_usual_floor = any(legend.get(each) == EMPTY for each in (*_NEVER_WALL, "0"))
    return is_usual_floor or _components(~maze.solid)[1] == 1


def _is_cut_off(maze: Maze) -> bool:
    if maze.start_cell is None or not maze.exit_cells:
        return False
    labels = _components(~maze.solid)[0]
    return labels[maze.start_cell] not in labels[[*maze.exit_cells]]


def _components(free: NDArray[np.bool_]) -> tuple[NDArray[np.int32], int]:
    grid = new_grid("square", *free.shape)
    return label_components(grid, grid.links(free))


def _rank(symbol: str) -> tuple[int, int, str]:
    known = len(symbol) == 1 and symbol.upper() in _START_TO_EXIT
    return _START_TO_EXIT.index(symbol.upper() if known else "?"), len(symbol), symbol


def _listed(symbols: Symbols) -> str:
    names = [
        f"{spell_symbol(each)} ({count})"
        for each, count in [*symbols.counts.items()][:_MAX_LISTED]
    ]
    return ", ".join(names + ["…"] * (len(symbols.counts) > _MAX_LISTED))


def _quoted(legend: Legend) -> str:
    """Return a legend as a shell takes it."""
    text = spell_legend(legend)
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'
