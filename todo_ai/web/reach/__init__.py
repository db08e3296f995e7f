"""Where and how a person is reached, and acting on a message."""
