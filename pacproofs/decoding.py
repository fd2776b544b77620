"""Which encoding a user's file has."""

import codecs

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def encoding_of(content: bytes) -> str | None:
    """None, if it is not text."""
    start = content[:4096]
    candidates = [encoding for mark, encoding in _BYTE_ORDER_MARKS if start.startswith(mark)][:1]
    if not candidates and start.count(0) > len(start) / 4:
        candidates = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    # Latin-1 reads any other code page with its digits right and its labels still distinct.
    for encoding in candidates or ["utf-8", "cp1252", "latin-1"]:
        try:
            if "\0" not in content.decode(encoding):
                return encoding
        except UnicodeError:
            continue
    return None
