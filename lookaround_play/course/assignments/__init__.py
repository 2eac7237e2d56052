"""Assignments: checking, diagnosing and grading students' code. docs/grading.md is the guide."""
