"""Marking other people's programs. This is not a sandbox.

Each runs in a process of its own, which sends back only its moves or its answer.
The verdict is computed here, from those alone.
"""

from damier.marking.marker import mark
from damier.marking.marks import Marks

__all__ = ["Marks", "mark"]
