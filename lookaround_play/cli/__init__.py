"""The command line. Commands import heavy packages only when they run, to keep help quick."""
