"""The words around a game in a browser, under the names by which scripts know them."""

from damier.core.language import _, plural

SCREEN_WORDS = {
    "moves": _("Moves made"),
    "clock": _("Clock"),
    "model": _("The goal"),
    "howToPlay": _("How to play"),
    "zoomIn": _("Zoom in"),
    "zoomOut": _("Zoom out"),
    "close": _("Close"),
}

OFFLINE_WORDS = {
    "undo": _("Undo"),
    "redo": _("Redo"),
    "hint": _("Hint"),
    "solution": _("Solution"),
    "stop": _("Stop"),
    "restart": _("Restart"),
    "confirmRestart": _("Give up these moves? Choose “Restart” again."),
    "moveCount": plural("{count} move", "{count} moves", 0),
    "hintCount": plural("{count} hint", "{count} hints", 0),
    "solved": _("Solved in {moves} and {clock}."),
    "solvedWithHints": _("Solved in {moves} and {clock}, with {hints}."),
    "solvedForYou": _("Here is the solution: {moves} in all."),
    "wellDone": _("Well done!"),
    "allDone": _("You have solved them all!"),
    "secret": _("The secret"),
    "levels": _("All the puzzles"),
    "level": _("Puzzle {number} of {total}"),
    "nextLevel": _("Next puzzle"),
    "wonLevel": _("solved"),
    "lockedLevel": _("locked"),
    "startOver": _("Start everything over"),
    "confirmStartOver": _("Forget every move and every win?"),
}
