"""One small module for each text output."""
