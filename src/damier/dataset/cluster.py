"""Making batches on a Dask cluster. Rows come back, so no folder is shared."""

import logging
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pkgutil import resolve_name

from distributed import Client
from distributed.versions import VersionMismatchWarning

from damier import __version__
from damier.core.errors import DamierError, OptionError
from damier.core.language import Phrase, _
from damier.core.progress import task
from damier.dataset.draws import Maker, Series, Timed

_CONNECT_SECONDS = 10
_RELEASE = (resolve_name, "damier:__version__")
"""A call that a machine can be sent even if it has no Damier."""
_log = logging.getLogger(__name__)


@contextmanager
def cluster(series: Series, address: str) -> Iterator[tuple[Maker, int]]:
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
        try:
            release = client.run_on_scheduler(*_RELEASE)
        except ImportError:
            release = None
        _check_release(_("the Dask scheduler"), release)
        with task(_("Waiting for a worker")) as work:
            while not (threads := sum(client.nthreads().values())):
                time.sleep(0.2)
                work.advance(0)
        _check_workers(client)
        yield partial(_make, client, series), threads
    finally:
        # Closing a client that lost its scheduler logs a traceback, to no purpose.
        noise = logging.getLogger("distributed.client")
        noise.addFilter(silence := lambda _record: False)
        client.close()
        noise.removeFilter(silence)


def _make(client: Client, series: Series, draws: range) -> Timed:
    try:
        job = client.submit(_make_there, __version__, series, draws, pure=False)
        made: Timed = job.result()
    except DamierError:
        raise
    except Exception as error:  # Anything can happen out there.
        _log.debug("draws %s failed", draws, exc_info=True)
        cause = _(
            "the cluster failed ({reason}); the same command resumes",
            reason=type(error).__name__,
        )
        raise DamierError(cause) from error
    return made


def _make_there(release: str, series: Series, draws: range) -> Timed:
    _check_release(_("a Dask worker"), __version__, release)  # It may have come late.
    return series.make(draws)


def _check_workers(client: Client) -> None:
    for address, release in client.run(*_RELEASE, on_error="return").items():
        if not isinstance(release, OSError):  # That one is only lost.
            _check_release(_("the Dask worker {address}", address=address), release)


def _check_release(machine: Phrase, theirs: object, ours: str = __version__) -> None:
    if theirs != ours:
        cause = _(
            "{machine} has no Damier: install Damier {ours} there",
            machine=machine,
            ours=ours,
        )
        if isinstance(theirs, str):
            cause = _(
                "{machine} runs Damier {theirs}, not {ours}",
                machine=machine,
                theirs=theirs,
                ours=ours,
            )
        raise DamierError(cause)
