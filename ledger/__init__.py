"""The event store: encoding, the hash chain, retries and seats."""
