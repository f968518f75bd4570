"""Making batches on a Dask cluster. Rows come back, so no folder is shared."""

import logging
import pickle
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pkgutil import resolve_name
from typing import Any

import cloudpickle
from distributed import Client
from distributed.versions import VersionMismatchWarning

from damier import __version__
from damier.core.errors import DamierError, OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.dataset.mixture import Maker, Mixture, Timed

_CONNECT_SECONDS = 10
_RELEASE = (resolve_name, "damier:__version__")
"""A call that a machine can be sent even if it has no Damier."""
_log = logging.getLogger(__name__)


@contextmanager
def cluster(mixture: Mixture, address: str) -> Iterator[tuple[Maker, int]]:
    """Give a function that makes a batch on a cluster, and how many threads that has.

    The scheduler gives a lost worker's batches to others.
    """
    try:
        if not address.strip():
            raise ValueError(address)  # Dask would start a cluster of its own.
        # Dask's table of libraries that differ would bury what matters: our release.
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = _('no Dask scheduler answers at "{address}"', address=address)
        raise OptionError("scheduler", cause) from error
    try:
        _check_releases(client)
        with task(_("Waiting for a worker")) as work:
            while not (threads := sum(client.nthreads().values())):
                time.sleep(0.2)
                work.advance(0)
        yield partial(_make, client, mixture), threads
    finally:
        # Closing a client that lost its scheduler logs a traceback, to no purpose.
        noise = logging.getLogger("distributed.client")
        noise.addFilter(silence := lambda _record: False)
        client.close()
        noise.removeFilter(silence)


class _Call(partial[Timed]):
    """A call made by unpickling it.

    A worker that cannot import a task's function dies; sent this way, it answers.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return self.func, self.args


def _make(client: Client, mixture: Mixture, draws: range) -> Timed:
    call = cloudpickle.dumps(_Call(_make_there, __version__, mixture, draws))
    try:
        made: Timed = client.submit(pickle.loads, call, pure=False).result()
    except DamierError:
        raise
    except Exception as error:  # Anything can happen out there.
        _log.debug("draws %s failed", draws, exc_info=True)
        if isinstance(error, ImportError | AttributeError):
            _check_releases(client)  # A worker may have joined since the start.
        cause = _(
            "the cluster failed ({reason}); the same command resumes",
            reason=type(error).__name__,
        )
        raise DamierError(cause) from error
    return made


def _make_there(release: str, mixture: Mixture, draws: range) -> Timed:
    if release != __version__:
        raise ImportError(f"Damier {release}")
    return mixture.make(draws)


def _check_releases(client: Client) -> None:
    """Refuse a scheduler or a worker that lacks this release of Damier."""
    try:
        found = {_("the Dask scheduler"): client.run_on_scheduler(*_RELEASE)}
    except ImportError as error:
        found = {_("the Dask scheduler"): error}
    for address, answer in client.run(*_RELEASE, on_error="return").items():
        found[_("the Dask worker {address}", address=address)] = answer
    for machine, answer in found.items():
        names = {"machine": machine, "ours": __version__, "theirs": answer}
        if isinstance(answer, ImportError):
            cause = _("{machine} has no Damier: install Damier {ours} there", **names)
            raise DamierError(cause)
        if isinstance(answer, str) and answer != __version__:
            raise DamierError(_("{machine} runs Damier {theirs}, not {ours}", **names))
