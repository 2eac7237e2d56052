"""What every other package needs: errors, names, files, randomness and compiling."""
