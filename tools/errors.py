class DeclarationError(Exception):
    """A tool is badly declared, or has changed since it was published. It stops the start."""
