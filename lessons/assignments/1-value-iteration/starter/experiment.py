"""How near the cliff should one walk? Run this when every question passes."""

from pathlib import Path

from value_iteration import best_actions, cautious_values, value_iteration

from lookaround_play.course.assignments.calling import as_checked
from lookaround_play.course.assignments.worlds import SmallWorld

value_iteration = as_checked(value_iteration)
best_actions = as_checked(best_actions)
cautious_values = as_checked(cautious_values)

BOARD = Path(__file__).with_name("cliff.lay")
GAMMA = 0.9
SLIPS = [0.0, 0.05, 0.3]
CAUTIONS = [0.0, 0.05, 0.2, 0.5]
SWEEPS = 100


def show(title: str, world: SmallWorld, values: dict[str, float]) -> None:
    arrows = {state: "".join(best_actions(world.mdp, state, values, GAMMA)) for state in world.mdp}
    print(f"\n{title}: the start is worth {values[world.start]:.1f}")
    print(world.draw(arrows))


for slip in SLIPS:
    world = SmallWorld(BOARD, slip)
    show(f"Slip {slip}", world, value_iteration(world.mdp, GAMMA, SWEEPS))

world = SmallWorld(BOARD, slip=0.05)
print("\nSlip 0.05: what the start is worth after each number of sweeps")
for sweeps in (4, 8, 9, 10, 12, 16, 32):
    print(f"{sweeps:6} {value_iteration(world.mdp, GAMMA, sweeps)[world.start]:8.1f}")

for caution in CAUTIONS:
    values = cautious_values(world.mdp, GAMMA, caution, SWEEPS)
    print(f"\nSlip 0.05, caution {caution}: the cautious values")
    print(world.draw({state: f"{value:.1f}" for state, value in values.items()}))
