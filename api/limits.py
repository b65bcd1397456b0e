"""How large a request or a file may be."""

KIB = 1024

MIB = 1024 * KIB

ACTION_LIMIT = 64 * KIB

EDITION_LIMIT = MIB

IMPORT_LIMIT = 64 * MIB
