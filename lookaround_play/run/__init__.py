"""From options as typed to an environment and a learner; training, evaluating and saving."""
