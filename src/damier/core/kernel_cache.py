"""Compiled kernels on disk, each named by a digest of all that went into it.

Numba's own cache looks only at the date of a kernel's file, so it keeps running
old code after a change to a helper in another, and it fails on a damaged file.
"""

import os
import pickle
import sys
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from damier.core.disk_cache import cache_folder, read_cached, write_cached


class KernelCache(NullCache):  # type: ignore[misc]
    """What a Numba dispatcher asks before it compiles, and tells afterwards."""

    def __init__(self, function: Callable[..., Any], source_digest: str) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._source_digest = source_digest

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Return the kernel as compiled for some types, or `None`.

        Numba's own cache first imports the whole compiler, to start a runtime that
        kernels with no reference counts never call.
        """
        data = read_cached(self._path(signature, context.codegen()))
        return data and CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Keep a kernel, unless it holds addresses that only this process knows."""
        if not compiled.library.has_dynamic_globals:
            path = self._path(signature, compiled.codegen)
            write_cached(path, dumps(compiled._reduce()))

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = sys.version, numba.__version__, np.__version__
        settings = numba.config.BOUNDSCHECK, codegen.magic_tuple()
        key = self._source_digest, [*map(str, signature)], versions, settings
        digest = blake2b(repr(key).encode(), digest_size=12).hexdigest()
        folder = os.environ.get("NUMBA_CACHE_DIR") or cache_folder() / "kernels"
        return Path(folder, f"{self._name}-{digest}.kernel")
