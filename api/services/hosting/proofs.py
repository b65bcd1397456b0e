"""How a server shows a program on its own computer that both have the same host key."""

import hmac

CHALLENGE_HEADER = "Boardbank-Challenge"
PROOF_HEADER = "Boardbank-Proof"


def proof(host_key: str, challenge: str, address: str, port: int) -> str:
    """It names where it was asked, so a program at another address cannot pass it on as its own."""
    statement = f"proof at {address} {port} for {challenge}".encode(errors="replace")
    return hmac.digest(host_key.encode(errors="replace"), statement, "sha256").hex()
