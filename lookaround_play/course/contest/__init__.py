"""A class's agents against each other. docs/contest.md has the rules."""
