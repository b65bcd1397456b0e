"""The types of the files that are served as they are.

Python asks the system, and Windows' registry can call a script `text/plain`, which no browser runs.
"""

import mimetypes

FILE_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def fix_file_types() -> None:
    for ending, kind in FILE_TYPES.items():
        mimetypes.add_type(kind, ending)
