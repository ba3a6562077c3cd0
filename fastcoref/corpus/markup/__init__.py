"""Readers of formats with markup. Each gives the `Prose` of a document, and where it stands in the file."""
