"""Bytes to source text."""

import codecs

from skillvet.core.errors import UnreadableError
from skillvet.core.source import Source, whole_file

_SAVE_AS_UTF8 = "Save it as UTF-8."


def decode(path: str, data: bytes) -> Source:
    """Hosts read UTF-8 alone, so any other encoding is named and refused, never guessed at."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise UnreadableError(whole_file(path), "The file is UTF-32, not UTF-8", _SAVE_AS_UTF8)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UnreadableError(whole_file(path), "The file is UTF-16, not UTF-8", _SAVE_AS_UTF8)
    if (at := data.find(b"\0")) >= 0:
        message = "The file holds NUL bytes, so it is binary or UTF-16, not UTF-8 text"
        raise _at_byte(path, data, at, message, "Remove them, or save it as UTF-8.")
    try:
        return Source(path, data.decode("utf-8"))
    except UnicodeDecodeError as error:
        message = f"The file is not UTF-8: byte 0x{data[error.start]:02X} belongs to another encoding, such as Latin-1"
        raise _at_byte(path, data, error.start, message, _SAVE_AS_UTF8) from None


def _at_byte(path: str, data: bytes, at: int, message: str, help: str) -> UnreadableError:
    before = Source(path, data[:at].decode("utf-8", "replace"))
    source = Source(path, data[: at + 400].decode("utf-8", "replace"))
    return UnreadableError(source.span(len(before.text), len(before.text) + 1), message, help)
