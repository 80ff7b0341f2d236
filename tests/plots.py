"""The plots in a notebook's output, which are images."""

import base64
import re


def with_images_inlined(html):
    image = r'<img [^>]*?src="data:image/svg\+xml;base64,([^"]*)"[^>]*>'
    return re.sub(image, lambda found: base64.b64decode(found[1]).decode(), html)
