"""Games as Markov decision processes: enumeration, noise injection and the exact solver."""
