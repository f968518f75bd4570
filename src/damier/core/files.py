"""Writing files whole or not at all, and never over an input."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from damier.core.errors import OutputError
from damier.core.language import _
from damier.core.source import PathLike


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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` if the block succeeds."""
    target = path.resolve()  # A link stays a link.
    scratch = target.with_name(f".damier-{os.urandom(6).hex()}.part")
    try:
        if target.exists():
            scratch.touch(target.stat().st_mode & 0o777 | 0o200)
        yield scratch
        scratch.replace(target)
    except OSError as error:
        cause = _("cannot be written ({reason})", reason=error.strerror or error)
        raise OutputError(cause, str(path)) from error
    finally:
        if scratch.exists():
            scratch.unlink()


def write_files(contents: Mapping[Path, bytes], inputs: Collection[Path] = ()) -> None:
    """Write several files; if one cannot be written, none changes."""
    check_outputs(contents, inputs)
    with ExitStack() as stack:
        for path, data in contents.items():
            stack.enter_context(replacing(path)).write_bytes(data)


def write_file(path: PathLike, data: bytes) -> None:
    """Write one file."""
    write_files({Path(path): data})
