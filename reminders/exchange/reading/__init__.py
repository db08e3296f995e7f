"""What the readers in `formats` are built from. Nothing here touches the database."""
