import subprocess
import sys

SCRIPT = """
from numba.core.dispatcher import Dispatcher
from damier.kinds import KINDS
from damier.studio.warmup import warm_up

warm_up()
Dispatcher.compile = None  # Loading or compiling a kernel would now fail.
for kind in KINDS.values():
    puzzle = kind.generate(seed=5)
    kind.draw(puzzle, kind.solve(puzzle))
"""


def test_once_warm_the_first_previews_need_no_more_kernels():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True, timeout=600)
