"""On the sea, and under it."""

from damier.core.language import _
from damier.maze.themes.pair import Family, ThemePair

_OCTOPUS = ThemePair(
    "pieuvre",
    _("Octopus and treasure"),
    _("Help the octopus find the treasure."),
    """
    purple 7 mirror M20 0 C32 8 44 2 41 -12 M18 6 C26 22 40 24 43 14
    purple 7 mirror M12 8 C14 30 28 42 36 33
    purple 7 mirror M5 8 C6 22 2 40 15 42
    purple M0 -45 C20 -45 30 -30 30 -15 C30 4 18 14 0 14 C-18 14 -30 4 -30 -15
        C-30 -30 -20 -45 0 -45 Z
    lilac inside O 12 -34 3 O 20 -27 1.8 O 3 -38 1.4
    eye mirror E 11.5 -11 3.8 4.6
    cheek mirror E 19 -2 4 3
    line M-6 -2 Q0 6 6 -2
    """,
    """
    brown M-36 0 L-40 -26 C-40 -36 -34 -40 -26 -40 L26 -40 C34 -40 40 -36 40 -26
        L36 0 Z
    tan inside R -31 -32 62 40 5
    yellow O -25 1 8 O -13 -7 9 O 2 -11 10 O 16 -6 9 O 27 1 7 R -25 -4 50 10 0
    line M-19 -1 Q-13 -6 -7 -1 M-3 -8 Q2 -13 7 -8 M10 0 Q16 -5 22 0
    teal M10 -22 L14 -27 L22 -27 L26 -22 L18 -13 Z
    brown R -39 5 78 36 4
    line inside M-40 20 L40 20 M-40 31 L40 31
    gold inside mirror R 22 0 7 44 0
    gold R -41 4 82 6 3
    yellow R -8 8 16 19 5
    ink O 0 15.5 2.8 M-1 16 L1 16 L2.2 23 L-2.2 23 Z
    """,
)
_TURTLE = ThemePair(
    "tortue",
    _("Turtle and island"),
    _("Help the turtle reach the island."),
    """
    green R -19 16 12 16 6 R 9 16 12 16 6
    lime M-36 12 L-47 21 L-34 23 Z R -34 16 15 21 7 R -4 16 15 21 7
    green M-40 14 C-40 -16 -26 -31 -11 -31 C6 -31 19 -14 19 14 Z
    teal inside M-18 -17 L-4 -17 L2 -6 L-4 5 L-18 5 L-24 -6 Z
    line inside M-18 -18 L-24 -29 M-4 -18 L2 -29 M3 -6 L18 -7 M-25 -6 L-39 -7
        M-19 6 L-22 15 M-3 6 L0 15
    lime M10 6 L20 -8 L34 4 Q30 20 12 21 Z E 28 -9 19 18
    yellow R -43 14 62 7 3.5
    eye E 22 -12 3.3 4 E 38 -12 3.3 4
    cheek E 17.5 -3.5 3.4 2.5 E 41.5 -3.5 2.6 2.5
    line M25 -3 Q30 3 35 -3
    """,
    """
    brown M-9 24 Q-8 0 0 -22 L7 -21 Q2 0 4 24 Z
    line inside M-9 10 L4 12 M-7 0 L5 2 M-5 -10 L7 -8
    green M3 -25 C-4 -42 -20 -46 -29 -37 Q-12 -36 3 -25 Z
        M3 -25 C8 -44 24 -48 33 -40 Q16 -36 3 -25 Z
    lime M3 -25 C-14 -36 -34 -24 -34 -7 Q-26 -14 -21 -14 L-19 -19 L-15 -17
        Q-6 -20 3 -25 Z
        M3 -25 C20 -36 40 -26 40 -9 Q32 -16 27 -15 L25 -20 L21 -18 Q12 -20 3 -25 Z
    tan O -1 -19 3.8 O 8 -18 3.8
    yellow M-38 37 C-28 12 28 12 38 37 Z
    ink O -14 27 1 O 12 25 1 O 19 29 1
    blue M-46 34 Q-38 40 -31 34 Q-23 40 -15 34 Q-8 40 0 34 Q8 40 15 34 Q23 40 31 34
        Q38 40 46 34 C46 44 40 46 30 46 L-30 46 C-40 46 -46 44 -46 34 Z
    """,
)
_CRAB = ThemePair(
    "crabe",
    _("Crab and sandcastle"),
    _("Help the crab find the sandcastle."),
    """
    red 3.5 mirror M24 14 Q40 12 44 23 M22 21 Q36 22 37 34 M16 27 Q26 30 26 39
    red 4.5 mirror M22 5 Q35 0 35 -14
    red mirror M35 -12 C20 -14 20 -34 30 -39 L35 -26 L41 -38 C50 -32 50 -14 35 -12 Z
    red 3.5 mirror M9 -4 L10 -14
    red E 0 12 30 20
    white mirror O 10.5 -18 7
    eye mirror O 10 -17.5 4
    tint pink mirror E 18 10 4.5 3.2
    pink M-9 9 Q0 12 9 9 C7 22 -7 22 -9 9 Z
    """,
    """
    red M0 -47 L18 -41 L0 -35 Z
    line M-1 -48 L-1 -24
    yellow M-15 14 L-14 -26 L-8 -26 L-8 -20 L-3 -20 L-3 -26 L3 -26 L3 -20 L8 -20
        L8 -26 L14 -26 L15 14 Z
    yellow R -24 8 48 32 0
    yellow mirror M18 40 L20 -6 L25 -6 L25 0 L28 0 L28 -6 L32 -6 L32 0 L35 0 L35 -6
        L40 -6 L42 40 Z
    brown M-8 40 L-8 27 C-8 16 8 16 8 27 L8 40 Z R -2 -11 4 9 2
    rose S 30 20 6
    ink O -33 12 1 O -27 18 1 O -34 26 1 O -28 31 1
    tan R -47 39 94 7 3.5
    """,
)
_BOAT = ThemePair(
    "bateau",
    _("Boat and lighthouse"),
    _("Help the boat reach the lighthouse."),
    """
    line M0 -47 L0 14
    yellow M-1 -46 L-17 -41 L-1 -36 Z
    white M-1 -29 L-1 5 L-35 5 Q-22 -14 -1 -29 Z
    white M1 -39 C20 -30 34 -12 36 5 L1 5 Z
    teal inside R 0 -22 40 6 0 R 0 -7 40 6 0
    red M-42 12 L44 12 C42 26 34 36 26 41 L-26 41 C-36 34 -40 24 -42 12 Z
    eye E 0 21 3 3.7 E 20 21 3 3.7
    tint pink E -7 27 3.6 2.5 E 27 27 3.6 2.5
    line M5.5 26 Q10 31.5 14.5 26
    blue M-46 35 Q-38 41 -31 35 Q-23 41 -15 35 Q-8 41 0 36 Q8 41 15 36 Q23 41 31 35
        Q38 41 46 35 C46 45 40 47 30 47 L-30 47 C-40 47 -46 45 -46 35 Z
    """,
    """
    yellow mirror M16 -26 L44 -37 Q48 -25 44 -13 L16 -22 Z
    white M-11 -13 L11 -13 L18 40 L-18 40 Z
    red inside M-20 0 L20 -6 L20 3 L-20 9 Z M-20 20 L20 14 L20 23 L-20 29 Z
    blue M-4 40 L-4 33 C-4 27 4 27 4 33 L4 40 Z
    yellow R -9 -32 18 16 0
    line mirror M3.3 -32 L3.3 -16
    red M-13 -33 Q-8 -42 0 -43 Q8 -42 13 -33 Z O 0 -45 2.2 R -15 -17 30 4.5 2
    grey M-34 47 C-34 36 -22 34 -16 40 Q0 38 12 40 C20 32 34 36 35 47 Z
    """,
)

SEA = Family(
    _("Sea"),
    {"octopus": _OCTOPUS, "turtle": _TURTLE, "crab": _CRAB, "boat": _BOAT},
    icons="fish ship droplet star goldfish sailboat anchor",
)
