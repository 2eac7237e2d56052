"""The Textual front end: it maps keys, supplies time and paints scenes."""
