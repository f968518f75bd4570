"""Among the planets."""

from damier.core.language import _
from damier.maze.themes.pair import Family, ThemePair

_ROCKET = ThemePair(
    "fusée",
    _("Rocket and Moon"),
    _("Help the rocket reach the Moon."),
    """
    yellow S -33 -30 8 S 36 34 6
    at 0 0 42
    orange M-10 28 C-16 42 -6 48 0 60 C6 48 16 42 10 28 Z
    yellow inside M-4 28 Q-7 38 0 46 Q7 38 4 28 Z
    red mirror M14 2 C28 8 31 22 28 36 Q22 26 11 24 Z
    grey R -11 22 22 8 2
    white M0 -56 C22 -38 24 -4 14 24 L-14 24 C-24 -4 -22 -38 0 -56 Z
    red inside E 0 -52 26 19
    blue inside R -22 14 44 4 0
    sky O 0 -11 13
    at 7.4 -8.2 0
    eye mirror E 5.3 -2 2.3 2.9
    cheek mirror E 8.5 3.5 2.3 1.7
    line M-3.5 4 Q0 8.5 3.5 4
    """,
    """
    yellow M6 -44 C-22 -46 -44 -26 -44 0 C-44 26 -24 44 0 44 C18 44 33 34 40 19
        C22 28 -2 20 -7 -2 C-11 -18 -6 -34 6 -44 Z
    gold inside O -22 -25 3.6 O 5 35 3.4 O 18 32 1.6
    line M-31 -5 Q-25 2 -19 -5 M-24 14 Q-16 23 -7 17
    cheek E -31 8 4.5 3.4
    gold S 22 -10 12 S 38 -33 7
    """,
)
_ASTRONAUT = ThemePair(
    "astronaute",
    _("Astronaut and Earth"),
    _("Help the astronaut get back to Earth."),
    """
    grey R -22 6 44 24 5
    white 9 M13 15 Q27 15 32 5 M-13 15 Q-24 17 -28 25 M8 30 L10 40 M-8 30 L-10 40
    orange O 34 1 5.8 O -30 28 5.8
    orange mirror R 4 40 15 7.5 3.7
    white R -15 6 30 29 8
    blue R -7 18 14 9 2
    ink mirror O 3 22.5 1.4
    orange mirror R 25 -24 7 15 3
    white E 0 -17 28 28
    sky R -21 -34 42 36 17
    tan inside E 0 -12 17 17
    brown inside M-18 -17 C-18 -35 18 -35 18 -17 Q8 -19 4 -25 Q-4 -19 -18 -17 Z
    eye mirror E 8 -12 2.9 3.5
    cheek mirror E 12.5 -6 3 2.2
    line M-4 -5.5 Q0 -1 4 -5.5
    """,
    """
    blue O 0 0 41
    lime inside M-44 -22 L-12 -44 C-2 -36 -4 -28 -13 -27 C-20 -26 -16 -18 -24 -16
        C-32 -14 -28 -4 -42 -2 Z
        M14 -42 C8 -32 14 -26 20 -24 C26 -22 22 -12 29 -9 C34 -7 34 2 44 2 L44 -30 Z
        M-32 24 C-24 17 -18 22 -14 26 C-8 30 -2 26 0 33 L-4 46 L-30 40 Z
        M16 40 C12 30 18 24 25 24 C30 24 32 18 40 20 Z
    eye mirror E 12 -2 3.8 4.6
    cheek mirror E 20 8 4.5 3.3
    line M-7 8 Q0 17 7 8
    """,
)
_ALIEN = ThemePair(
    "extraterrestre",
    _("Alien and flying saucer"),
    _("Help the alien find the flying saucer."),
    """
    lime 2.5 mirror M10 -26 Q12 -36 19 -40
    yellow mirror O 21 -41.5 5
    lime 5 M11 22 Q25 24 31 15 M-11 22 Q-22 24 -25 32
    lime mirror E 10 44 8 3.8
    purple M-10 12 L10 12 Q17 26 16 39 L-16 39 Q-17 26 -10 12 Z
    yellow S 0 28 5.5
    lime mirror M26 -14 L42 -17 Q40 -2 26 1 Z
    lime E 0 -7 30 23
    white O 0 -16 6 O -15.5 -11 5 O 15.5 -11 5
    eye O 0 -15.5 3.7 O -15 -10.5 3.1 O 15 -10.5 3.1
    cheek mirror E 19 2 4 3
    rose M-7 2 Q0 4 7 2 C5 12 -5 12 -7 2 Z
    """,
    """
    grey 2.5 mirror M16 16 L25 33
    grey mirror E 26 35 6 2.5
    line M0 -28 L0 -37
    red O 0 -39 3
    purple E 0 15 22 9
    teal E 0 4 46 14
    yellow inside mirror O 0 11 3 O 17 9.5 3 O 33 5 3
    sky M-22 -4 C-24 -38 24 -38 22 -4 C14 3 -14 3 -22 -4 Z
    line M-14 -11 Q-13 -19 -6 -22
    """,
)
_ROBOT = ThemePair(
    "robot",
    _("Robot and battery"),
    _("Help the robot find the battery."),
    """
    grey 4.5 M16 17 Q32 20 35 7 M-16 17 Q-30 17 -32 27 M9 32 L9 42 M-9 32 L-9 42
        M0 4 L0 12
    orange O 36 3 5 O -33 31 5
    orange mirror R 3 41 15 6.5 3
    teal R -18 10 36 25 6
    rose M0 29 C-12 21 -5 13 0 19 C5 13 12 21 0 29 Z
    line M0 -34 L0 -42
    red O 0 -44 3.6
    orange mirror R 24 -22 8 14 3
    teal R -26 -34 52 38 10
    white inside R -19 -27 38 24 7
    eye mirror E 9.5 -17.5 3.4 4.1
    cheek mirror E 14 -9.5 3 2.2
    line M-5 -10.5 Q0 -4.5 5 -10.5
    """,
    """
    at 0 0 14
    grey R -8 -44 16 10 3
    green R -23 -36 46 78 8
    silver inside R -25 -40 50 18 0 R -25 35 50 10 0
    line M-4 -29.5 L4 -29.5 M0 -33.5 L0 -25.5
    yellow M5 -13 L-12 10 L-2 10 L-5 27 L12 3 L2 3 Z
    line mirror M31 -12 L39 -17 M32 2 L42 2 M31 16 L39 21
    """,
)

SPACE = Family(
    _("Space"),
    {"rocket": _ROCKET, "alien": _ALIEN, "astronaut": _ASTRONAUT, "robot": _ROBOT},
    icons="rocket star moon shuttle meteor robot",
)
