"""The creatures of fairy tales."""

from damier.core.language import _
from damier.maze.themes.pair import Family, ThemePair

_DRAGON = ThemePair(
    "dragon",
    _("Dragon and castle"),
    _("Help the dragon find the castle."),
    """
    orange M-33 40 L-31 31 L-26 38 L-22 30 L-17 37 Z
    green M-12 34 C-22 41 -34 41 -44 32 C-42 46 -24 48 -8 44 Z
    orange mirror M12 18 Q24 0 42 -4 Q48 6 46 17 Q40 12 36 20 Q29 16 25 25 Z
    line mirror M41 -3 L36 19 M41 -3 L25 23
    green E 0 27 18 18
    yellow inside E 0 29 9.5 16
    line M-9 22 L9 22 M-10 29 L10 29 M-9 36 L9 36
    green mirror E 14 43.5 8 4.2
    cream mirror M11 -33 Q15 -42 23 -47 Q25 -36 20 -27 Z
    orange M-6 -35 L0 -45 L6 -35 Z
    green mirror M20 -25 L35 -27 Q33 -15 22 -13 Z
    green E 0 -16 24 21
    lime E 0 -1 21 12
    eye mirror E 10.5 -20 3.5 4.2
    ink mirror E 6 -6 1.5 1.9
    cheek mirror E 17 -14 3.4 2.4
    line M-11 1 Q0 8 11 1
    """,
    """
    yellow M0 -48 L13 -44.5 L0 -41 Z
    line M-1 -48 L-1 -36
    silver R -11 -18 22 34 0
    rose M-15 -17 L-1 -38 L15 -17 Z
    silver M-24 46 L-24 8 L-13 8 L-13 14 L-5 14 L-5 8 L5 8 L5 14 L13 14 L13 8 L24 8
        L24 46 Z
    silver mirror R 22 -4 19 50 0
    purple mirror M18 -3 L31.5 -29 L45 -3 Z
    blue mirror R 29 7 5 10 2.5 R -2.5 -9 5 10 2.5
    brown M-10 46 L-10 33 C-10 20 10 20 10 33 L10 46 Z
    line mirror M0 23 L0 46 M27 30 L33 30 M31 36 L37 36
    """,
)
_UNICORN = ThemePair(
    "licorne",
    _("Unicorn and rainbow"),
    _("Help the unicorn find the rainbow."),
    """
    purple M-28 14 C-38 2 -50 12 -45 24 C-43 30 -44 34 -47 37 C-34 38 -32 28 -30 22 Z
    white R -29 20 10 26 3 R 3 20 10 26 3 E -8 20 23 14 R -2 -4 18 26 6
    gold inside R -32 41 50 8 0
    rose S -17 19 5
    purple O -7 -19 9 O -10 -6 8 O -5 5 7
    white M-2 -24 Q-6 -36 -1 -41 Q8 -36 9 -27 Z
    yellow M16 -28 L29 -48 L27 -24 Z
    line M21 -35 L27 -33
    white E 17 -11 22 19 E 31 -3 15 12.5
    pink inside E 38 -1 12 15 15
    rose M0 -22 C0 -34 16 -36 24 -28 C20 -20 8 -17 0 -22 Z
    eye E 16 -10 3.6 4.4
    cheek E 11 -1 4 3
    ink O 39 -7 1.5
    line M30 0 Q34 5.5 40 2
    """,
    """
    red M-44 20 C-44 -48 44 -48 44 20 L14 20 C14 -7 -14 -7 -14 20 Z
    yellow inside E 0 20 35.5 42
    green inside E 0 20 28 34.5
    blue inside E 0 20 20.5 27
    white mirror O 17 24 8 O 28 18 10 O 39 24 8 R 17 22 22 10 0
    """,
)
_GHOST = ThemePair(
    "fantôme",
    _("Ghost and pumpkin"),
    _("Help the ghost find the pumpkin."),
    """
    white M0 -44 C20 -44 29 -28 29 -10 Q36 -12 40 -17 C48 -18 46 0 30 8 Q30 26 35 38
        Q28 46 20 38 Q12 48 3 39 Q-6 48 -15 39 Q-26 48 -37 39 Q-30 26 -30 10
        C-46 6 -48 -10 -41 -11 Q-36 -7 -29 -7 C-29 -28 -20 -44 0 -44 Z
    tint sky inside M-50 22 Q-10 44 40 24 L40 50 L-50 50 Z
    eye mirror E 11 -17 4 5.2
    cheek mirror E 18 -7 4.2 3.1
    rose M-6 -6 Q0 -4 6 -6 C5 6 -5 6 -6 -6 Z
    """,
    """
    green M-5 -22 Q-5 -34 1 -42 L9 -38 Q4 -32 5 -22 Z
    lime M-6 -28 C-12 -40 -24 -40 -31 -34 C-24 -25 -14 -24 -6 -28 Z
    line M6 -29 C14 -36 24 -36 22 -30 C20 -26 16 -34 29 -38
    orange mirror E 24 9 21 29
    orange mirror E 12 9 19 32
    orange E 0 9 22 33
    eye mirror E 10 2 3.8 4.6
    cheek mirror E 15 12 4 3
    yellow M-9 15 Q0 18 9 15 C7 28 -7 28 -9 15 Z
    """,
)
_OWL = ThemePair(
    "chouette",
    _("Owl and book of spells"),
    _("Help the owl find the book of spells."),
    """
    gold mirror E 10 44 6.5 3.5
    brown mirror M24 0 C40 4 44 22 38 34 Q28 30 22 22 Z
    tan E 0 10 30 32
    cream inside E 0 35 18 16
    line mirror M-3 27 Q0 31 3 27 M4 34 Q7 38 10 34
    white mirror O 12 3 10
    eye mirror O 11.5 3 5.4
    cheek mirror E 22 16 3.8 2.8
    orange M-3.5 10.5 L3.5 10.5 L0 17 Z
    purple M-16 -22 Q-9 -37 2 -46 Q14 -50 23 -41 Q14 -43 11 -38 L16 -22 Z
    yellow S 0 -32 4
    purple M-30 -16 Q0 -32 30 -16 Q30 -13 25 -14 Q0 -21 -25 -14 Q-30 -13 -30 -16 Z
    """,
    """
    at 0 2 -8
    purple R -30 -38 60 76 6
    cream inside R -24 20 60 12 4
    red M10 30 L18 30 L18 45 L14 41 L10 45 Z
    blue R -30 -39 60 61 5
    purple inside R -32 -42 11 70 0
    gold inside O 31 -39 10 O 31 22 10
    yellow S 5 -7 16
    tint white O -11 -28 1.8 O 22 -21 1.5 O -10 13 1.5
    """,
)

TALES = Family(
    _("Fairy tales"),
    {"dragon": _DRAGON, "unicorn": _UNICORN, "ghost": _GHOST, "owl": _OWL},
    icons="crown ghost shield dragon tower gem wizard-hat heart knight key",
)
