"""However a file was saved it reads the same, or is refused with the cause."""

import codecs

import pytest

from bot.importers.files import MAX_BYTES, decode, parse_json
from rules.refusals import Refusal

TEXT = "Björn’s axe\n\tsecond line \n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_change_nothing(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_doubled_mark_and_a_dos_end_of_file_are_dropped():
    assert decode(codecs.BOM_UTF8 * 2 + b"a\x1a") == "a"


def test_one_stray_byte_does_not_garble_the_rest_of_a_utf8_file():
    with pytest.raises(Refusal, match="line 3"):
        decode(TEXT.encode() + b"caf\xe9")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (b"." * (MAX_BYTES + 1), "10 MB"),
        (b"\x89PNG\r\n", "a picture"),
        (b"%PDF-1.7", "a PDF"),
        (bytes(range(256)), "not text"),
        (bytes(64), "not text"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        (b'\n\n{"a":\n 1,}', "line 4"),
        (b'{"a": [1, 2', "not valid JSON"),
        (b"[" * 200 + b"]" * 200, "nested"),
        (b"[" * 1_000_000, "nested"),
        (b"[" + b"[]," * 800_000 + b"1]", "1,500,000 values"),
        (b"[NaN]", "impossible number"),
        (b"[1e999]", "impossible number"),
        (b"9" * 100_000, "impossible number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        parse_json(decode(data))


def test_half_an_emoji_becomes_a_character_that_can_be_stored():
    assert parse_json(decode(rb'{"name": ["A\ud83d", "\ud83d\ude00"]}')) == {
        "name": ["A\ufffd", "😀"]
    }
