"""Policy gradient and success learning: a small network, trained on the episodes that it plays.

Read `network`, `updates` and `training`, in that order.
"""
