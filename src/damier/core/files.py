"""Writing files whole or not at all, and never over an input."""

import glob
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from damier.core.errors import OutputError
from damier.core.language import _
from damier.core.notices import notify
from damier.core.source import PathLike
from damier.core.stamps import STAMPED_SUFFIXES, is_ours, is_stamped, series_name


def output_format(path: PathLike, suffixes: Collection[str]) -> str:
    """Return a path's extension in lower case, if it is one of `suffixes`."""
    suffix = Path(path).suffix.lower()
    if suffix not in suffixes:
        cause = _("the name must end in one of {endings}", endings=" ".join(suffixes))
        raise OutputError(cause, str(path))
    return suffix


def check_outputs(paths: Iterable[Path], inputs: Collection[Path] = ()) -> None:
    """Refuse paths that cannot or must not be written, before the work is done."""
    seen = set()
    for path in paths:
        if path.is_dir():
            raise OutputError(_("this is a folder, not a file"), str(path))
        if not path.parent.is_dir():
            raise OutputError(_("its folder does not exist"), str(path))
        if path.exists() and any(path.samefile(read) for read in inputs):
            raise OutputError(_("this is an input: choose another name"), str(path))
        if path.resolve() in seen:
            raise OutputError(_("two outputs have this name"), str(path))
        seen.add(path.resolve())


def check_replaceable(path: Path) -> None:
    """Refuse a path that the user did not name, if a file of theirs is there."""
    with _blaming(path):
        if path.exists() and not is_ours(path):
            cause = _(
                "this would be replaced, and may be your own work:"
                " move it, or choose another name"
            )
            raise OutputError(cause, str(path))


def write_files(contents: Mapping[Path, bytes], inputs: Collection[Path] = ()) -> None:
    """Write several files; if one cannot be written, none changes.

    Those from `numbered_files` replace only their like, and the rest of an older
    series of the same name is removed.
    """
    check_outputs(contents, inputs)
    numbered = {path for path, data in contents.items() if is_stamped(path, data)}
    for path in sorted(numbered):
        check_replaceable(path)
    series = {p.with_name(series_name(p)) if p in numbered else p for p in contents}
    kept = {path.resolve() for path in [*contents, *inputs]}
    stale = [old for path in series for old in _stale_files(path, kept)]
    with ExitStack() as scratches:
        changes: dict[Path, Path | None] = dict.fromkeys(stale)
        for path, data in contents.items():
            changes[path] = scratch = scratches.enter_context(_scratch(path))
            with _blaming(path):
                scratch.write_bytes(data)
        _commit(changes)
    if stale:
        notify(_("removed from an older series: {names}", names=_span(stale)))


def write_file(path: PathLike, data: bytes) -> None:
    """Write one file."""
    write_files({Path(path): data})


def write_durably(path: Path, data: bytes) -> None:
    """Write one file, so that it outlasts a power cut."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` if the block succeeds."""
    with _scratch(path) as scratch, _blaming(path):
        yield scratch
        _commit({path: scratch})


def _stale_files(path: Path, kept: Collection[Path]) -> list[Path]:
    """Return the numbered files that `path` once stood for, but those `kept`."""
    if path.suffix.lower() not in STAMPED_SUFFIXES:
        return []
    return [
        old
        for old in sorted(path.parent.glob(f"{glob.escape(path.stem)}-[0-9]*"))
        if series_name(old) == path.name
        and not (old.is_symlink() or old.resolve() in kept)
        and os.access(old, os.R_OK)
        and is_ours(old)
    ]


def _span(paths: Sequence[Path]) -> str:
    return " … ".join(dict.fromkeys([paths[0].name, paths[-1].name]))


def _commit(changes: Mapping[Path, Path | None]) -> None:
    """Move each scratch file to its path, or remove the path; undo all on failure."""
    with ExitStack() as backups, ExitStack() as undo:
        for number, (path, scratch) in enumerate(changes.items(), 1):
            target = path.resolve()  # A link stays a link.
            restore: Callable[[], object] = target.unlink
            exists = target.exists()
            with _blaming(path, may_be_open=exists):
                if exists and number < len(changes):
                    backup = backups.enter_context(_scratch(path))
                    shutil.copy2(target, backup)
                    restore = partial(backup.replace, target)
                if scratch:
                    scratch.replace(target)
                else:
                    target.unlink()
            if number < len(changes):  # With the last change, all is done.
                undo.callback(restore)
        undo.pop_all()


@contextmanager
def _scratch(path: Path) -> Iterator[Path]:
    """Give a passing name beside a file, with that file's permissions."""
    scratch = path.resolve().with_name(f".damier-{os.urandom(6).hex()}.part")
    try:
        with _blaming(path):
            if path.exists():
                scratch.touch(path.stat().st_mode & 0o777 | 0o200)
        yield scratch
    finally:
        if scratch.exists():
            with suppress(OSError):  # Windows removes no read-only file.
                scratch.chmod(0o600)
            scratch.unlink()


@contextmanager
def _blaming(path: Path, may_be_open: bool = False) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _("cannot be written ({reason})", reason=error.strerror or error)
        if may_be_open and isinstance(error, PermissionError):
            cause = _(
                "cannot be replaced: close this file if it is open, and try again"
            )
        raise OutputError(cause, str(path)) from error
