"""All that can happen in one step, each with its usual weight."""

from tests.simulation.moves import crowds, guests, host, machines, together


def usual_weights(evening):
    weights = {**guests.WEIGHTS, **host.WEIGHTS, **machines.WEIGHTS, **crowds.WEIGHTS}
    weights |= together.WEIGHTS
    return weights | together.WEIGHTS_OF_MANY if len(evening.tables) > 1 else weights
