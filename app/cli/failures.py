"""Saying what went wrong in a command, and what it had saved by then."""

import errno
import sys

import click

_SAVED = "questlog.saved"
# Our own files report these with their names, so a nameless one comes from printing.
_OUTPUT_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def mark_saved(sentence: str) -> None:
    """Note what the running command has saved, to be told if it fails from here on."""
    click.get_current_context().meta[_SAVED] = sentence


def what_was_saved(context: click.Context) -> str:
    return str(context.meta.get(_SAVED, ""))


def is_closed_pipe(error: Exception) -> bool:
    """Windows reports a write to one as an invalid argument."""
    codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and not error.filename


def describe(error: Exception) -> str:
    """An error that Questlog did not raise on purpose."""
    if not isinstance(error, OSError) or not error.strerror:
        return f"Questlog has a fault: {error!r}."
    if error.filename:
        return f"{error.filename} cannot be used: {error.strerror}."
    if error.errno in _OUTPUT_ERRORS or is_closed_pipe(error):
        return f"The output cannot be written: {error.strerror}."
    return f"The system refused: {error.strerror}."
