from django.utils.crypto import salted_hmac


def digest(purpose: str, secret: str) -> str:
    """What is stored in a secret's place. Keyed, so a copy of the database cannot be searched."""
    return salted_hmac(f"schoolgames.{purpose}", secret, algorithm="sha256").hexdigest()
