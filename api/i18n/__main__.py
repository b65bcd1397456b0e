"""`make translations`."""

from api.i18n.catalogue import update_catalogue
from api.i18n.extraction import sentences
from api.i18n.languages import TRANSLATED

if __name__ == "__main__":
    found = sentences()
    for code in TRANSLATED:
        update_catalogue(code, found)
