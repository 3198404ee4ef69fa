"""The MkDocs theme: templates, styles and scripts."""
