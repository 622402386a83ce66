"""QR codes for pages."""

import segno


def qr_code(link: str) -> str:
    """An image source for the link."""
    return str(segno.make(link, micro=False).svg_data_uri(light="#fff", border=3, omitsize=True))
