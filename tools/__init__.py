"""What a model or a program may do with to-dos."""
