"""A compiled kernel is used again only while all of its source is the same."""

import os
import shutil
import subprocess
import sys

import pytest

from damier.core.source_digest import PACKAGE

KERNEL = """
from damier.core.jit import kernel
from damier.core.rng import random_word

@kernel
def draw(stream):
    return random_word(stream)
"""
PROGRAM = """
import sys
from damier.core.rng import new_stream
from damier.dice import draw
print(draw(new_stream(1)), len(draw.entry.stats.cache_hits))
compiler_loaded = "numba.np.arraymath" in sys.modules
assert compiler_loaded != bool(draw.entry.stats.cache_hits)
"""


@pytest.fixture
def draw(tmp_path):
    """Run a kernel of a copy of `core`; return its word, and whether it was cached."""
    shutil.copytree(PACKAGE / "core", tmp_path / "damier/core")
    (tmp_path / "damier/__init__.py").touch()
    (tmp_path / "damier/dice.py").write_text(KERNEL)

    def run(folder="kernels"):
        settings = {"NUMBA_CACHE_DIR": folder, "PYTHONDONTWRITEBYTECODE": "1"}
        words = [sys.executable, "-c", PROGRAM]
        out = subprocess.check_output(words, cwd=tmp_path, env=os.environ | settings)
        return tuple(map(int, out.split()))

    return run


def test_a_change_to_a_helper_in_another_file_is_compiled(draw, tmp_path):
    word, cached = draw()
    assert (cached, draw()) == (0, (word, 1))
    helper = tmp_path / "damier/core/rng.py"
    helper.write_text(helper.read_text().replace("uint64(31)", "uint64(29)"))
    other, cached = draw()
    assert (other != word, cached) == (True, 0)


def test_a_damaged_or_unwritable_cache_only_costs_time(draw, tmp_path):
    word, _ = draw()
    (kept,) = (tmp_path / "kernels").iterdir()
    for length in (kept.stat().st_size // 2, 0):
        os.truncate(kept, length)
        assert draw() == (word, 0)
    assert draw() == (word, 1)
    assert draw(folder="damier/dice.py/kernels") == (word, 0)
