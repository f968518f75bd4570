"""Making batches on a Dask cluster. Rows come back, so no folder is shared."""

import logging
import time
from typing import Self

from damier.core.errors import DamierError, OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.dataset.draws import Batch, Series, make_batch
from damier.dataset.extras import require

_CONNECT_SECONDS = 10
_log = logging.getLogger(__name__)


class Cluster:
    """A connection to a scheduler, which gives a lost worker's batches to others."""

    def __init__(self, series: Series, address: str) -> None:
        require("cluster")
        from distributed import Client

        self._series = series
        try:
            if not address.strip():
                raise ValueError(address)  # Dask would start a cluster of its own.
            self._client = Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            cause = _('no Dask scheduler answers at "{address}"', address=address)
            raise OptionError("scheduler", cause) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        # Closing a client that lost its scheduler logs a traceback, to no purpose.
        noise = logging.getLogger("distributed.client")
        noise.addFilter(_silence)
        try:
            self._client.close()
        finally:
            noise.removeFilter(_silence)

    def threads(self) -> int:
        """Return how many batches the cluster makes at once, as soon as it can any."""
        with task(_("Waiting for a worker")) as work:
            while not (threads := sum(self._client.nthreads().values())):
                time.sleep(0.2)
                work.advance(0)
        return int(threads)

    def make(self, draws: range) -> Batch:
        """Return the rows of some draws."""
        try:
            job = self._client.submit(make_batch, self._series, draws, pure=False)
            batch: Batch = job.result()
        except DamierError:
            raise
        except Exception as error:  # Anything can happen out there.
            _log.debug("draws %s failed", draws, exc_info=True)
            cause = _(
                "the cluster failed ({reason}); the same command resumes",
                reason=type(error).__name__,
            )
            raise DamierError(cause) from error
        return batch


def _silence(_record: logging.LogRecord) -> bool:
    return False
