"""Pictures as phones and designers save them."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageFile, ImageOps, PngImagePlugin

from table.play.house import logos
from tests.rig.pictures import saved

RED, BLUE, CLEAR = (200, 40, 40, 255), (40, 40, 200, 255), (0, 0, 0, 0)
DISPLAY_P3 = {
    b"rXYZ": (0.51512, 0.24120, -0.00105),
    b"gXYZ": (0.29198, 0.69225, 0.04189),
    b"bXYZ": (0.15710, 0.06657, 0.78407),
}


def flag(mode="RGB"):
    """Blue, with its top left quarter red."""
    image = Image.new("RGBA", (64, 32), BLUE)
    image.paste(RED, (0, 0, 32, 16))
    return image.convert("RGB").quantize() if mode == "P" else image.convert(mode)


def encoded(content):
    logo = Image.open(BytesIO(logos.encode(BytesIO(content))))
    assert (logo.format, logo.n_frames) == ("WEBP", 1)
    return logo.convert("RGBA")


def refusal(content):
    with pytest.raises(ValidationError) as refused:
        encoded(content)
    return refused.value.message


def near(colour):
    return pytest.approx(colour, abs=8)


def assert_is_the_flag(logo):
    assert logo.size == (64, 32)
    assert (logo.getpixel((8, 4)), logo.getpixel((56, 28))) == (near(RED), near(BLUE))


def exif(orientation=1):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation], tags[ExifTags.Base.Model] = orientation, "Mei's phone"
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (22, 11, 0)}
    return tags


def display_p3():
    """It has sRGB's curves, and other primaries."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in DISPLAY_P3.items():
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 2**16) for part in xyz))
    return bytes(profile)


def png(size, depth, colour_type, rows):
    """Of a sort that Pillow does not write."""
    head = struct.pack(">2I5B", *size, depth, colour_type, 0, 0, 0)
    chunks = (b"IHDR" + head, b"IDAT" + zlib.compress(b"".join(b"\0" + r for r in rows)), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


MORE = {"save_all": True, "append_images": [Image.new("RGB", (64, 32), "green")]}
FLAGS = {
    "progressive": saved(flag(), "JPEG", progressive=True),
    "with a depth map": saved(flag(), "MPO", **MORE),
    "a motion photo": saved(flag(), "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(999),
    "CMYK": saved(flag("CMYK"), "JPEG"),
    "a palette": saved(flag("P")),
    "an animated PNG": saved(flag(), **MORE),
    "an animated WebP": saved(flag(), "WEBP", **MORE),
    "a lossless WebP": saved(flag("RGBA"), "WEBP", lossless=True),
    "a profile that is none": saved(flag(), "JPEG", icc_profile=b"not a profile"),
    "another mode's profile": saved(flag("CMYK"), "JPEG", icc_profile=display_p3()),
    "EXIF that is none": saved(flag(), "JPEG", exif=b"Exif\0\0not a directory"),
    "EXIF that is none, in a PNG": saved(flag(), exif=b"Exif\0\0not a directory"),
}


@pytest.mark.parametrize("content", FLAGS.values(), ids=FLAGS)
def test_each_sort_of_file_gives_the_same_picture(content):
    assert_is_the_flag(encoded(content))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_upright_however_the_phone_was_held(kind):
    for orientation in range(1, 9):
        # Each is its own opposite, but for the two quarter turns.
        opposite = exif({6: 8, 8: 6}.get(orientation, orientation))
        held = ImageOps.exif_transpose(Image.open(BytesIO(saved(flag(), exif=opposite))))
        assert_is_the_flag(encoded(saved(held, kind, exif=exif(orientation))))


def test_a_turned_photo_with_a_mistyped_tag_is_upright_too():
    turned = saved(flag().rotate(90, expand=True), "JPEG", exif=exif(6))
    # Some phones write text where a number belongs. Here the model becomes the resolution.
    assert_is_the_flag(encoded(turned.replace(b"\x01\x10\0\x02", b"\x01\x1a\0\x02")))


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("PNG", "P")])
def test_display_p3_keeps_its_colours(kind, mode):
    logo = encoded(saved(flag(mode), kind, icc_profile=display_p3()))
    assert logo.getpixel((8, 4)) == near((218, 3, 27, 255))


def test_sixteen_bits_a_channel_are_not_clipped_to_white():
    for colour_type, levels, colour in (
        (0, [100], (100, 100, 100, 255)),
        (4, [100, 128], (100, 100, 100, 128)),
        (2, RED[:3], RED),
        (6, RED, RED),
    ):
        row = b"".join(struct.pack(">H", level * 257) for level in levels) * 8
        assert encoded(png((8, 8), 16, colour_type, [row] * 8)).getpixel((4, 4)) == near(colour)


def test_what_is_clear_stays_clear(monkeypatch):
    monkeypatch.setattr(logos, "DARK", 0)
    palette, grey = flag("P"), flag("L")
    for content in (
        saved(palette, transparency=palette.getpixel((0, 0))),
        saved(grey, transparency=grey.getpixel((0, 0))),
        saved(flag(), transparency=RED[:3]),
    ):
        logo = encoded(content)
        assert (logo.getpixel((8, 4))[3], logo.getpixel((56, 28))[3]) == (0, 255)


def test_a_mark_on_a_large_clear_page_loses_the_page_and_none_of_its_detail():
    page = Image.new("RGBA", (2000, 1000), CLEAR)
    assert "wholly transparent" in refusal(saved(page))
    page.paste(flag(), (900, 500))
    assert_is_the_flag(encoded(saved(page)))


def test_a_large_photo_is_made_small_in_proportion():
    assert encoded(saved(Image.new("RGB", (2000, 1500)), "JPEG", exif=exif(6))).size == (480, 640)
    assert encoded(saved(Image.new("1", (5000, 1)))).size == (640, 1)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_nothing_but_the_picture_is_kept(kind):
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "Mei's name")
    extras = {"xmp": b"Mei's album", "comment": b"Mei's note", "pnginfo": text}
    given = saved(flag(), kind, exif=exif(), icc_profile=display_p3(), **extras)
    kept = logos.encode(BytesIO(given + b"Mei's trailer"))
    assert not [word for word in (b"Mei's", b"EXIF", b"XMP ", b"ICCP") if word in kept]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [7300, 10_400, 2**31 - 1])
def test_too_many_pixels_are_refused_before_any_is_read(side, monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    assert "at most 52 million pixels" in refusal(png((side, side), 8, 2, []))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "a HEIC picture"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "a HEIC picture"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0isommp42" + bytes(99), "not a PNG, JPEG or WebP"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG, JPEG or WebP"),
        (saved(flag(), "GIF"), "not a PNG, JPEG or WebP"),
    ],
    ids=["HEIC", "HEIF", "a film", "SVG", "GIF"],
)
def test_other_sorts_are_refused_with_what_to_do(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_file_that_is_cut_short_says_so(kind):
    whole = saved(Image.frombytes("RGB", (64, 64), Random(1).randbytes(64 * 64 * 3)), kind)
    for part in (whole[: len(whole) // 2], whole[:-40]):
        assert "cut short" in refusal(part)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_file_is_taken_or_refused_and_never_an_error():
    chance, outcomes = Random(1), set()
    turned = [saved(flag(), kind, exif=exif(6)) for kind in ("JPEG", "PNG", "WEBP")]
    for content in [*FLAGS.values(), *turned * 4] * 8:
        damaged = bytearray(content)
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        try:
            outcomes.add(logos.encode(BytesIO(damaged))[:4])
        except ValidationError:
            outcomes.add("refused")
    assert outcomes == {b"RIFF", "refused"}


@pytest.mark.parametrize(("ink", "plated"), [("#101840", True), ("#f0e0c0", False)])
def test_only_dark_ink_on_a_clear_ground_is_given_a_plate(ink, plated):
    ring = Image.new("RGBA", (120, 120))
    ImageDraw.Draw(ring).ellipse((0, 0, 119, 119), outline=ink, width=12)
    logo = Image.open(BytesIO(logos.encode(BytesIO(saved(ring))))).convert("RGBA")
    *colour, alpha = logo.getpixel((logo.width // 2, logo.height // 2))
    assert (alpha == 255 and min(colour) > 200) == plated
