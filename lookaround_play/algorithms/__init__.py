"""The algorithms, one file each. To add one, write its file and give it a line here."""

MODULES = {  # by the name that `--agent` takes
    "q-learning": "q_learning",
    "sarsa": "sarsa",
    "approximate-q": "approximate_q",
    "success-learning": "success_learning",
    "policy-gradient": "reinforce",
}
DEFAULT, DEFAULT_IN_ARCADE = "q-learning", "success-learning"
RACERS = ("policy-gradient", "success-learning", "q-learning", "sarsa")  # `race` without `--agent`
