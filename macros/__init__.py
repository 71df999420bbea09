"""Build time: turns literate Markdown into checked pages."""
