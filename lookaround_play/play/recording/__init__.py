"""Recording a match, and playing it back."""
