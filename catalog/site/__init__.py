"""The static site: pages as plain data, rendered in parallel. MkDocs stays outside, in `catalog.plugin`."""
