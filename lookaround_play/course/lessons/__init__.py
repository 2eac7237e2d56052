"""Lessons: Markdown in short steps, beside live views of the real games and learners."""
