"""Animals, and what each likes best."""

from damier.core.language import _
from damier.maze.themes.pair import Family, ThemePair

_MOUSE = ThemePair(
    "souris",
    _("Mouse and cheese"),
    _("Help the mouse find the cheese."),
    """
    pink 3 M-14 38 C-34 46 -46 36 -41 26 C-38 20 -31 22 -33 15
    grey mirror O 26 -29 18
    pink inside mirror O 25 -28 10.5
    grey E 0 27 19 18
    white inside E 0 32 9.5 12
    pink mirror E 12 44 8 3.6
    grey mirror E 17 24 4.5 8 -35
    grey M0 -31 C17 -31 26 -18 27 -7 C28 7 13 15 0 15 C-13 15 -28 7 -27 -7
        C-26 -18 -17 -31 0 -31 Z
    eye mirror E 11 -10 3.6 4.3
    cheek mirror E 17 1 4 3
    line mirror M0 0 L0 3 Q3 8.5 7.5 4.5 M24 -3 L38 -5 M24 2 L37 5
    rose E 0 -2 2.8 1.8
    """,
    """
    yellow M-44 -2 L42 -10 L42 28 L-44 37 L-44 25 C-34 24 -34 9 -44 10 Z
    gold inside O -15 16 6.5 O 15 6 4.5 O 31 16 3.5 O 8 32 8 O 44 1 5
    yellow M-44 -2 L10 -35 C26 -33 39 -23 42 -10 Z
    tint cream inside M-44 -2 L10 -35 L15 -34 L-35 -3 Z
    gold inside E 15 -21 6.5 3 E -7 -12 4 1.8
    """,
)
_RABBIT = ThemePair(
    "lapin",
    _("Rabbit and carrot"),
    _("Help the rabbit find the carrot."),
    """
    white O -22 35 7
    cream mirror E 12 -28 8 20 10
    pink inside mirror E 12 -27 2.8 12 10
    cream E 0 31 18 15
    cream mirror E 13 43.5 9 4.2 -8
    line mirror M13 25 C11 33 3 33 5 26 M15 44 L16 47
    cream M0 -19 C15 -19 22 -10 25 0 C29 14 14 21 0 21 C-14 21 -29 14 -25 0
        C-22 -10 -15 -19 0 -19 Z
    eye mirror E 11 -1 3.5 4.2
    cheek mirror E 17 8 4 3
    white M-2.2 11 L0 9.5 L2.2 11 L2.2 15 L-2.2 15 Z
    line mirror M0 5 L0 8 Q3 13 7.5 9
    rose E 0 3.5 2.4 1.4
    """,
    """
    at 0 2 38
    green mirror E 12 -37 5.5 14 35
    lime E 0 -41 6.5 16
    orange M0 -27 C12 -27 18 -22 17 -11 C16 10 8 42 3 53 Q0 58 -3 53
        C-8 42 -16 10 -17 -11 C-18 -22 -12 -27 0 -27 Z
    line inside M-18 -9 L-5 -9 M16 2 L4 2 M-14 14 L-3 14 M11 26 L2 26 M-8 38 L-1 38
    tint cream E 9 -15 2.2 5.5 -10
    """,
)
_DOG = ThemePair(
    "chien",
    _("Dog and bone"),
    _("Help the dog find the bone."),
    """
    brown M-16 40 C-32 40 -41 28 -38 15 C-32 24 -26 28 -15 28 Z
    tan mirror E 17 37 9 9.5
    tan M-12 5 L12 5 C17 18 18 32 17 44 L-17 44 C-18 32 -17 18 -12 5 Z
    line M0 30 L0 44
    cream mirror E 8.5 43.5 7 4.2
    red R -15 6 30 8 4
    yellow O 0 19 3.6
    tan M0 -44 C18 -44 26 -32 27 -15 C28 2 15 9 0 9 C-15 9 -28 2 -27 -15
        C-26 -32 -18 -44 0 -44 Z
    cream inside M-3 -47 L3 -47 C2 -30 4 -20 8 -15 C20 -10 18 6 12 12 L-12 12
        C-18 6 -20 -10 -8 -15 C-4 -20 -2 -30 -3 -47 Z
    brown mirror M17 -41 C30 -46 43 -28 42 -12 C41 -2 30 0 27 -10
        C24 -20 24 -32 17 -41 Z
    eye mirror E 13 -22 3.6 4.3
    rose M-3 -2 L3 -2 L3 2 C3 6 -3 6 -3 2 Z
    line mirror M0 -9 L0 -5 Q4 0 9.5 -5
    eye E 0 -11 5.2 3.7
    """,
    """
    at 0 0 -32
    cream mirror R -9 -8 43 16 0 O 34 -10 11 O 34 10 11
    tint white mirror E 35 -14 5 2.5
    line M-16 3 L4 3 M10 3 L13 3
    """,
)
_CAT = ThemePair(
    "chat",
    _("Cat and wool"),
    _("Help the cat find the ball of wool."),
    """
    orange 7 M-14 40 C-36 44 -40 32 -36 22 C-34 17 -36 13 -40 12
    orange M-11 4 L11 4 C19 16 24 34 18 44 L-18 44 C-24 34 -19 16 -11 4 Z
    cream inside E 0 14 8 13
    line mirror M21 27 L15 29 M22 34 L16 35
    cream mirror E 8 43 6.5 4.5
    orange mirror M6 -33 L25 -46 Q28 -47 28.5 -44 L29 -18 Z
    pink inside mirror M15 -31 L23.5 -38 L24 -25 Z
    orange E 0 -12 31 24
    tint cream inside mirror E 6 4 12 10
    line mirror M0 -35 L0 -27 M7 -34.5 L6 -29 M25 -7 L40 -10 M25 -2 L39 1
    eye mirror E 12.5 -14 3.7 4.5
    cheek mirror E 19 -3 4 3
    line mirror M0 -5 L0 -2 Q3 3.5 7.5 -.5
    rose M-2.5 -7.5 L2.5 -7.5 L0 -5 Z
    """,
    """
    purple 2.5 M0 26 C14 42 26 24 36 28 C48 33 40 46 26 43
    purple O -6 -4 35
    line inside M-40 -20 Q-12 -18 22 16 M-35 -29 Q-5 -26 28 8 M-26 -36 Q2 -32 32 -3
        M-14 -41 Q10 -35 32 -15
    lilac inside M-44 -10 Q-14 -10 16 26 L-20 44 L-50 20 Z
    line inside M-28 -8 Q-35 2 -35 16 M-18 -4 Q-28 10 -27 25 M-9 2 Q-18 14 -18 30
        M-1 8 Q-8 19 -8 32 M6 14 Q2 22 2 31
    """,
)
_BEE = ThemePair(
    "abeille",
    _("Bee and flower"),
    _("Help the bee find the flower."),
    """
    sky E -3 -24 10 18 12
    sky E -21 -21 11 18 -28
    line M-13 -6 L-23 -25 M-15 32 L-17 40 L-13 41 M0 31 L1 40 L5 40
    ink M-38 8 L-49 17 L-36 20 Z
    yellow E -7 12 31 21
    brown inside M-27 -12 Q-35 12 -26 36 L-21 36 Q-30 12 -22 -12 Z
        M-10 -12 Q-18 12 -9 36 L-4 36 Q-13 12 -5 -12 Z
    line M18 -16 Q16 -25 19 -31 M31 -15 Q33 -25 39 -28
    rose O 20 -33 2.6 O 41 -29 2.6
    yellow O 23 5 22
    eye E 16 1 3.4 4.1 E 34 1 3.4 4.1
    cheek E 11 10 3.8 2.8 E 39 10 3.2 2.8
    line M19.5 10 Q25 17 30.5 10
    """,
    """
    green 3.5 M0 10 L0 42
    green mirror M1 44 C4 30 16 25 30 27 C28 41 16 47 1 44 Z
    line mirror M4 42.5 L19 34
    pink O 0 -35 12 O 20 -21 12 O 12.5 3 12 O -12.5 3 12 O -20 -21 12 O 0 -14 18
    line mirror M0 -14 L12.5 -31.5 M0 -14 L20.5 -7.3 M0 -14 L0 7
    yellow O 0 -14 13.5
    eye mirror E 5.5 -16.5 2.2 2.7
    cheek mirror E 9 -11 2.4 1.8
    line M-4 -10 Q0 -5 4 -10
    """,
)
_MONKEY = ThemePair(
    "singe",
    _("Monkey and banana"),
    _("Help the monkey find the banana."),
    """
    brown 3.5 M-14 38 C-38 46 -48 28 -40 20 C-34 15 -27 22 -32 26
    brown 6 M12 19 Q30 22 36 9 M-12 17 Q-21 22 -20 30
    cream O 37.5 6 4.8
    brown E 0 28 16 17
    cream inside E 0 30 8 10
    cream mirror E 12 44 8 3.8
    brown mirror O 29 -15 10
    cream inside mirror O 29.5 -15 4.5
    brown E 0 -15 27 25 M-7 -38 Q-7 -45 -2 -47 L0 -42 Q3 -46 8 -46 L6 -38 Z
    cream inside mirror O 9 -19 10.5 E 0 -4 19 11
    eye mirror E 9 -18 3.4 4.1
    cheek mirror E 14 -6 3.5 2.6
    ink mirror O 2 -10 1.1
    line M-8 -4 Q0 5 8 -4
    """,
    """
    brown M24 -32 L24 -44 L32 -45 L33 -30 Z
    yellow M23 -34 L34 -34 C52 -8 38 36 -4 39 C-22 40 -38 32 -44 20 L-42 14
        C-10 22 24 8 23 -34 Z
    tint gold inside M-44 18 C-5 42 44 16 29 -34 L60 -20 L40 50 L-40 50 Z
    line M-36 21.5 C-2 36 38 14 31 -22
    brown inside O -45 16 5
    """,
)
_BEAR = ThemePair(
    "ours",
    _("Bear and honey"),
    _("Help the bear find the honey."),
    """
    brown mirror E 23 20 7 12 -50
    brown E 0 26 21 19
    tan inside E 0 28 10.5 11
    brown mirror O 19 38.5 9
    cream inside mirror O 19 39 3.8
    brown mirror O 22 -36 10.5
    cream inside mirror O 21.5 -35.5 4.6
    brown E 0 -15 29 25
    cream E 0 -4.5 11 8.5
    eye mirror E 13 -18 3.5 4.2
    cheek mirror E 20 -7 4 3
    eye E 0 -8.5 4.4 3.1
    line mirror M0 -7 L0 -3 Q2.5 1 6 -2
    """,
    """
    tan 4 M8 -22 L22 -41
    tan O 24 -43 4
    blue M-22 -20 L22 -20 C44 -4 40 32 22 44 L-22 44 C-40 32 -44 -4 -22 -20 Z
    cream inside E 0 21 19 13
    gold M0 13 L7 17 L7 25 L0 29 L-7 25 L-7 17 Z
    gold M-24 -20 L24 -20 C30 -14 28 -6 22 -8 C18 -10 17 -6 16 -2 C14 4 6 3 6 -4
        C6 -12 -4 -12 -6 -7 C-8 -3 -13 -4 -14 -8 C-16 -12 -19 -8 -19 -3
        C-20 4 -29 2 -28 -6 Z
    sky R -28 -28 56 10 5
    """,
)
_FROG = ThemePair(
    "grenouille",
    _("Frog and water lily"),
    _("Help the frog find the water lily."),
    """
    green mirror E 28 24 11 17 30
    green mirror M22 36 Q34 32 45 36 L39 39 L43 43 L22 43 Z
    green E 0 19 24 22
    cream inside E 0 23 11 15
    green mirror M13 18 L21 16 L19 36 L24 43 L17 42 L14 45 L11 42 L6 43 L12 36 Z
    green mirror O 18 -29 13 E 0 -9 35 21
    white mirror O 18 -29 7
    eye mirror O 17.5 -28.5 4.2
    cheek mirror E 25 -6 4.5 3.3
    ink mirror O 3 -16 1.1
    rose M-15 -8 Q0 -4 15 -8 C11 7 -11 7 -15 -8 Z
    """,
    """
    green M0 6 C26 6 46 13 46 24 C46 32 36 38 24 40 L10 29 L10 42 C-20 44 -46 37 -46 24
        C-46 13 -26 6 0 6 Z
    line M-14 27 L-30 32 M24 24 L37 26 M-3 30 L-7 37
    rose mirror M0 18 C-2 -2 6 -22 22 -29 C30 -12 22 10 0 18 Z
    pink mirror M0 19 C6 2 22 -10 39 -8 C36 10 20 22 0 19 Z
    pink M0 19 C-18 8 -16 -20 0 -36 C16 -20 18 8 0 19 Z
    line M0 12 L0 -6
    """,
)

ANIMALS = Family(
    _("Animals"),
    {
        "mouse": _MOUSE,
        "rabbit": _RABBIT,
        "bee": _BEE,
        "dog": _DOG,
        "frog": _FROG,
        "cat": _CAT,
        "monkey": _MONKEY,
        "bear": _BEAR,
    },
    icons="cat fish heart hippo dog apple frog pig tree horse"
    " egg kiwi bone leaf dove house pony goldfish",
)
