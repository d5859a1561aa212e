"""Portraits are redrawn at a small size, so only a plain image is ever served."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Annotated

from PIL import Image, ImageOps
from pydantic import AfterValidator, Base64Bytes, Field

from forcesheet.campaigns.models import Campaign, Portrait
from forcesheet.rules.errors import BadInput, TooLarge

MOST_BYTES = 15 * 2**20
# These keep a decoding near 300 MB: a pixel takes 4 to 8 bytes, or 17 in a WebP.
MOST_MEGAPIXELS = 50
MOST_WEBP_MEGAPIXELS = 16
LONGEST_SIDE = 65_535
SIDE = 512
MOST_DRAWN_BYTES = 2**20
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
CONTENT_TYPE = "image/webp"
#: An image in a form. Its size is stated here, and checked by `redraw`.
Encoded = Annotated[Base64Bytes, Field(json_schema_extra={"maxLength": MOST_BYTES * 4 // 3})]
_TOO_MANY_PIXELS = f"A portrait can have at most {MOST_MEGAPIXELS} megapixels."

# One image at a time, and on one thread, so that each reuses the memory of the last.
_easel = ThreadPoolExecutor(1, "portraits")


def is_drawn(data: bytes) -> bool:
    """It is as `redraw` makes them: a small, still WebP with no metadata and nothing after it."""
    if len(data) > MOST_DRAWN_BYTES or int.from_bytes(data[4:8], "little") != len(data) - 8:
        return False
    try:
        with Image.open(BytesIO(data), formats=["WEBP"]) as image:
            extras = image.info.keys() & {"exif", "xmp", "icc_profile"}
            if extras or max(image.size) > SIDE or getattr(image, "is_animated", False):
                return False
            image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return True


def redraw(upload: bytes) -> bytes:
    if is_drawn(upload):  # An exported portrait would lose a little on every trip.
        return upload
    if len(upload) > MOST_BYTES:
        raise TooLarge(f"A portrait can be at most {MOST_BYTES // 2**20} MB.")
    return _easel.submit(_draw, upload).result()


def _draw(upload: bytes) -> bytes:
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as image:
            _require_drawable(image)
            if image.mode in ("RGBA", "LA"):
                # Smoothing copies a transparent image whole, so a huge one is thinned out first.
                image.thumbnail((4 * SIDE, 4 * SIDE), Image.Resampling.NEAREST)
            image.thumbnail((SIDE, SIDE))
            drawn = BytesIO()
            ImageOps.exif_transpose(image).convert("RGBA").save(drawn, "WEBP", quality=85)
    except Image.DecompressionBombError:
        raise TooLarge(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("The portrait is not a whole JPEG, PNG, WebP, GIF or BMP image.") from None
    return drawn.getvalue()


def _require_drawable(image: Image.Image) -> None:
    # Rounded down, as cameras do: a 50-megapixel phone takes 8160 × 6144.
    megapixels = image.width * image.height // 10**6
    if megapixels > MOST_MEGAPIXELS:
        raise TooLarge(_TOO_MANY_PIXELS)
    if image.format == "WEBP" and megapixels > MOST_WEBP_MEGAPIXELS:
        raise TooLarge(
            f"A WebP portrait can have at most {MOST_WEBP_MEGAPIXELS} megapixels. "
            "Make it smaller, or save it as a JPEG."
        )
    if max(image.size) > LONGEST_SIDE:
        raise TooLarge(f"A portrait can be at most {LONGEST_SIDE:,} pixels long.")


#: An image in a form, which holds it as `redraw` makes it.
Drawn = Annotated[Encoded, AfterValidator(redraw)]


def store(campaign: Campaign, drawn: bytes) -> Portrait:
    """Keep an image that `redraw` made."""
    digest = hashlib.sha256(drawn).hexdigest()
    return Portrait.objects.get_or_create(
        campaign=campaign, digest=digest, defaults={"image": drawn}
    )[0]
