"""A gas of hard discs, measured against theory. It fails if the two disagree.

All start at one speed. Their impacts spread that into the Maxwell-Boltzmann distribution, and
their blows on the walls add up to the pressure that Henderson's equation of state predicts.
"""

import sys

import numpy as np

import carom

ROWS, RADIUS, FILL = 100, 0.5, 0.2
STEP, SETTLING_STEPS, MEASURED_STEPS = 1.0, 40, 200

count = ROWS**2
side = np.sqrt(count * np.pi * RADIUS**2 / FILL)  # Of the square that the centres can reach.
world = carom.World(carom.Level.room([-RADIUS, -RADIUS, side + RADIUS, side + RADIUS]))
lattice = (np.indices((ROWS, ROWS)).reshape(2, -1).T + 0.5) * side / ROWS
angles = np.random.default_rng(1).uniform(0, 2 * np.pi, count)
world.add_bodies(lattice, radius=RADIUS, velocity=np.column_stack([np.cos(angles), np.sin(angles)]))

for _ in range(SETTLING_STEPS):
    world.step(STEP)
impulse = 0.0
for _ in range(MEASURED_STEPS):
    world.step(STEP)
    impacts = world.impacts
    impulse += float(impacts["impulse"][impacts["b"] == carom.NO_BODY].sum())

speeds = np.sort(np.linalg.norm(world.velocities, axis=1))
temperature = np.mean(speeds**2) / 2  # As kT, with unit masses.
maxwell = 1 - np.exp(-(speeds**2) / (2 * temperature))
distance = np.abs(maxwell - (np.arange(count) + 0.5) / count).max()
allowed = 1.95 / np.sqrt(count)  # Kolmogorov's bound, which 999 true samples in 1,000 meet.
print(f"The speeds are {distance:.4f} from Maxwell-Boltzmann; chance allows {allowed:.4f}.")

pressure = impulse / (4 * side * STEP * MEASURED_STEPS)
measured = pressure * side**2 / (count * temperature)
henderson = (1 + FILL**2 / 8) / (1 - FILL) ** 2
print(f"Z is {measured:.4f}, {measured / henderson - 1:+.2%} from Henderson's {henderson:.4f}.")

sys.exit(0 if distance < allowed and abs(measured / henderson - 1) < 0.02 else 1)
