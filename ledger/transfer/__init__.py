"""Games on their way in and out: as files, and from one store to another."""
