"""From a picture as a phone or a designer saves it, to a night's logo."""

import struct
from contextlib import suppress
from io import BytesIO
from typing import IO, Final

from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, ImageDraw, ImageOps, ImageStat, UnidentifiedImageError

FORMATS: Final = ("PNG", "JPEG", "WEBP")
# A 50-megapixel camera's, with a little over. Decoding takes four bytes for each.
MOST_PIXELS: Final = 52_000_000
LONGEST_SIDE: Final = 640
# Of 255.
DARK, HALF, NEARLY_ALL = 100, 127, 240
PLATE: Final = "#f7f1e2"
SIXTEEN_BIT_GREY: Final = ("I", "I;16")
HEIC_SIGNATURES: Final = (b"ftypheic", b"ftypheix", b"ftypmif1")


def encode(file: IO[bytes]) -> bytes:
    """Upright, in sRGB, small, and with nothing else of the file's, such as where it was taken."""
    too_many = f"A logo may have at most {MOST_PIXELS // 10**6} million pixels. Save it smaller."
    try:
        with Image.open(file, formats=FORMATS) as given:
            if given.width * given.height > MOST_PIXELS:
                raise ValidationError(too_many)
            logo = _redrawn(given)
    except UnidentifiedImageError:
        raise ValidationError(_what_it_is(file)) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValidationError(too_many) from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError("That picture is damaged or cut short. Save it again.") from None
    logo.save(encoded := BytesIO(), "WEBP", quality=90)
    return encoded.getvalue()


def _what_it_is(file: IO[bytes]) -> str:
    file.seek(4)
    if file.read(8) in HEIC_SIGNATURES:
        return "That is a HEIC picture, as iPhones save them. Export it as a JPEG, and try again."
    return "That is not a PNG, JPEG or WebP picture. Export it as one, and try again."


def _redrawn(given: Image.Image) -> Image.Image:
    given.draft(None, (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
    given.load()
    profile, picture = given.info.get("icc_profile"), given
    if picture.mode in SIXTEEN_BIT_GREY:
        # Pillow's own conversion clips them to white.
        picture = picture.point(lambda level: level / 257).convert("L")
    if picture.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    if picture.mode == "RGBA":
        picture = _without_clear_margin(picture)
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    logo = (_in_srgb(picture, profile) if profile else picture).convert("RGBA")
    logo.info = {}
    # That tag alone: Pillow writes the others back as it turns a picture, and fails on odd ones.
    with suppress(SyntaxError, ValueError, struct.error):
        logo.getexif()[ExifTags.Base.Orientation] = given.getexif().get(ExifTags.Base.Orientation)
    return _readable_on_felt(ImageOps.exif_transpose(logo))


def _readable_on_felt(logo: Image.Image) -> Image.Image:
    """Dark ink on a clear ground is given a light plate."""
    ink = logo.getchannel("A").point(lambda alpha: 255 * (alpha > HALF))
    is_cut_out = ImageStat.Stat(ink).mean[0] < NEARLY_ALL
    if not (ink.getbbox() and is_cut_out) or ImageStat.Stat(logo.convert("L"), ink).mean[0] > DARK:
        return logo
    margin = min(logo.size) // 6 + 1
    plate = Image.new("RGBA", (logo.width + 2 * margin, logo.height + 2 * margin))
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), margin, fill=PLATE)
    plate.alpha_composite(logo, (margin, margin))
    plate.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return plate


def _without_clear_margin(picture: Image.Image) -> Image.Image:
    """It would only make the logo look small."""
    if not (drawn := picture.getbbox()):
        raise ValidationError("That picture is wholly transparent.")
    return picture if drawn == (0, 0, *picture.size) else picture.crop(drawn)


def _in_srgb(picture: Image.Image, profile: bytes) -> Image.Image:
    """Phones save Display P3, and printers CMYK."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    try:
        srgb = ImageCms.createProfile("sRGB")
        return (
            ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
        )
    except ImageCms.PyCMSError:
        return picture  # A browser, too, ignores a profile that does not fit the picture.
