"""What dialects are built from. Nothing here is about one host."""
