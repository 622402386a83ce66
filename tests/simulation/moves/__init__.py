"""All that can happen in one step, each with its usual weight."""

from tests.simulation.moves import crowds, guests, host, machines

WEIGHTS = {**guests.WEIGHTS, **host.WEIGHTS, **machines.WEIGHTS, **crowds.WEIGHTS}
