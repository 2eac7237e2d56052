"""The course: lessons, assignments and grading."""
