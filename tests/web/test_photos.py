import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from rules.engine.refusal import Refusal
from tests.pictures import BLUE, RED, is_about, saved, sideways
from web.photos import MB, Frame, develop

CARD = Frame(640, 800, small=240, crops=True)


def opened(content):
    return Image.open(BytesIO(content))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_sideways_photo_is_turned_cropped_and_says_nothing_of_where_it_was_taken(kind):
    prints = develop(sideways(kind, (1100, 700)), CARD)

    large, small = opened(prints.large), opened(prints.small)
    assert (large.size, small.size) == ((640, 800), (240, 300))
    assert is_about(large.getpixel((320, 100)), RED)
    assert is_about(large.getpixel((320, 700)), BLUE)
    assert (dict(large.getexif()), dict(small.getexif())) == ({}, {})
    assert b"A phone" not in prints.large + prints.small


def test_a_crop_keeps_the_part_that_is_asked_for():
    banner = opened(develop(sideways(), Frame(900, 300, small=90, crops=True), "top").large)

    assert is_about(banner.getpixel((450, 290)), RED)


def test_even_noise_is_at_most_30_kb_on_a_roster():
    noise = Image.frombytes("RGB", (840, 280), Random(1).randbytes(840 * 280 * 3))

    assert len(develop(saved(noise, "PNG"), Frame(1500, 500, 840, crops=True)).small) <= 30_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "colour", "kind", "seen"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("LA", (90, 255), "PNG", (90, 90, 90)),
    ],
)
def test_a_scan_or_a_drawing_keeps_its_colours_and_is_not_enlarged(mode, colour, kind, seen):
    large = opened(develop(saved(Image.new(mode, (80, 100), colour), kind), CARD).large)

    assert large.size == (80, 100)
    assert is_about(large.getpixel((40, 50)), seen)


@pytest.mark.slow
def test_the_largest_that_a_phone_takes_is_taken():
    assert develop(saved(Image.new("L", (16320, 12240))), CARD).height == 800


def png_that_claims(width, height):
    raw = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + raw[24:29]
    return raw[:12] + header + struct.pack(">I", zlib.crc32(header)) + raw[33:]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG, PNG, WebP or HEIC"),
        (lambda: saved(Image.new("P", (9, 9)), "GIF"), "not a JPEG"),
        (lambda: sideways()[:4000], "only part of it arrived"),
        (lambda: png_that_claims(50_000, 50_000), "50,000 × 50,000 pixels. .* 65 megapixels"),
        (lambda: bytes(40 * MB + 1), "at most 40 MB"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_the_cause(raw, cause):
    with pytest.raises(Refusal, match=cause):
        develop(raw(), CARD)
