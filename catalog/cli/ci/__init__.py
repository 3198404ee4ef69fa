"""The GitHub Action's script, and the workflows that `catalog init --ci` writes."""
