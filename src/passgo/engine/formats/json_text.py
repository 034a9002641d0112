"""A file's bytes as JSON, with its faults told by line and column."""

import codecs
import io
import json
import re

import msgspec

from passgo.engine.formats.invalid import Invalid
from passgo.text.phrase import phrase

_CHUNK = 16 * 1024
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_OTHER_FILES = (
    (
        re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp(hei|avif|mif)", re.DOTALL),
        "picture",
    ),
    (re.compile(rb"%PDF-"), "pdf"),
    (re.compile(rb"PK\x03\x04|\x1f\x8b"), "archive"),
    (re.compile(rb"\s*<(!doctype|html)", re.IGNORECASE), "web_page"),
)
_ENDS_EARLY = re.compile("unexpected end|truncated")
#: The start of a value or key that the end of the file has cut off.
_CUT_OFF = re.compile(
    rb'("([^"\\\n]|\\.?)*|\\?u?[0-9a-f]{0,4}|t(ru?)?|f(a(ls?)?)?|n(ul?)?|-|\.)?\s*'
)
_TOO_DEEP = phrase("file.too_deep")


def weight(data: bytes) -> int:
    """About the most bytes of memory that parsing and checking this JSON can take."""
    # Nearly every value follows one of these marks. One wide character widens a whole string.
    values = sum(map(data.count, (b"[", b"{", b",", b":")))
    narrow = data.isascii() and b"\\" not in data
    return 100 * values + (6 if narrow else 16) * len(data)


def as_utf8(data: bytes) -> bytes:
    """From UTF-8, -16 or -32, without holding all the text at once. Raises `Invalid`."""
    for signature, kind in _OTHER_FILES:
        if signature.match(data):
            raise Invalid("", phrase(f"file.is_a.{kind}"))
    encoding = json.detect_encoding(data)
    if encoding == "utf-8" and data.isascii():
        return data
    decoder, text = codecs.getincrementaldecoder(encoding)("surrogatepass"), io.BytesIO()
    for start in range(0, len(data), _CHUNK):
        end = min(start + _CHUNK, len(data))
        try:
            chunk = decoder.decode(data[start:end], final=end == len(data))
        except UnicodeDecodeError as error:
            if (
                end == len(data)
                and error.end == len(error.object)
                and _ENDS_EARLY.search(error.reason)
            ):
                raise Invalid("", phrase("file.cut_short")) from None
            place = phrase("file.byte", count=end - len(error.object) + error.start)
            raise Invalid(place, phrase("file.not_unicode")) from None
        text.write(chunk.encode(errors="surrogatepass"))
    return text.getvalue()


def parse(data: bytes) -> object:
    """Parse UTF-8 whose `weight` the caller has checked. Raises `Invalid`."""
    try:
        return json.loads(data.decode(errors="surrogatepass"))
    except json.JSONDecodeError as error:
        at = len(error.doc[: error.pos].encode(errors="surrogatepass"))
        raise _syntax_fault(data, at, error.msg.removesuffix(" at")) from None
    except RecursionError:
        raise Invalid("", _TOO_DEEP) from None
    except ValueError:
        raise Invalid("", phrase("file.long_number")) from None


def check_syntax(data: bytes) -> None:
    """Check JSON of any size without building its values. Raises `Invalid`."""
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
    except msgspec.DecodeError as error:
        found = re.search(r": (.*) \(byte (\d+)\)", str(error))
        at, fault = (int(found[2]), found[1]) if found else (len(data), str(error))
        # msgspec reports this fault one byte after the character, and the others at it.
        raise _syntax_fault(data, at - (fault == "trailing characters"), fault) from None
    except RecursionError:
        raise Invalid("", _TOO_DEEP) from None


def _syntax_fault(data: bytes, at: int, fault: str) -> Invalid:
    if not data or data.isspace():
        return Invalid("", phrase("file.empty"))
    before, after = data[:at].rstrip(), data[at:]
    if before.endswith(b",") and after.startswith((b"]", b"}")):
        # Most parsers point at the bracket, and not at the comma.
        at = len(before) - 1
        after = data[at:]
    if re.match(rb",\s*[]}]", after):
        cause = phrase("file.trailing_comma")
    elif after.startswith((b"//", b"/*", b"#")):
        cause = phrase("file.comments")
    elif after.startswith(b"```"):
        cause = phrase("file.fence")
    elif after.startswith((b"'", "\u201c".encode(), "\u201d".encode())):
        cause = phrase("file.quotes")
    elif (
        not after
        or (before[-1:] not in b"}" and len(after) < _CHUNK and _CUT_OFF.fullmatch(after))
        or after.isspace()
    ):
        cause = phrase("file.cut_short")
    else:
        cause = phrase("file.not_json", fault=fault)
    line = data.count(b"\n", 0, at) + 1
    column = len(data[data.rfind(b"\n", 0, at) + 1 : at].translate(None, _CONTINUATION_BYTES)) + 1
    return Invalid(phrase("file.line", line=line, column=column), cause)
