"""The algorithms, one file each. To add one, write its file and give it a line here."""

MODULES = {  # by the name that `--agent` takes
    "q-learning": "q_learning",
    "sarsa": "sarsa",
    "expected-sarsa": "expected_sarsa",
    "double-q": "double_q",
    "n-step-sarsa": "n_step_sarsa",
    "sarsa-lambda": "sarsa_lambda",
    "monte-carlo": "monte_carlo",
    "dyna-q": "dyna_q",
    "approximate-q": "approximate_q",
    "success-learning": "success_learning",
    "policy-gradient": "reinforce",
    "actor-critic": "actor_critic",
    "dqn": "dqn",
}
DEFAULT, DEFAULT_IN_ARCADE = "q-learning", "success-learning"
RACERS = ("policy-gradient", "success-learning", "q-learning", "sarsa")  # `race` without `--agent`
