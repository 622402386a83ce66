"""Pictures, as files to upload."""

from io import BytesIO

from PIL import Image


def saved(image, kind="PNG", **how):
    image.save(file := BytesIO(), kind, **how)
    return file.getvalue()


def picture(size=(60, 30), colour=(250, 200, 40)):
    return saved(Image.new("RGB", size, colour))


def padded(content, size):
    """Readers pass over whatever follows a picture's end."""
    return content.ljust(size, b"\0")


class Upload:
    """For Django's test client. It can be sent any number of times."""

    name = "logo.png"

    def __init__(self, content):
        self.content = content

    def read(self):
        return self.content
