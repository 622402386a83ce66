"""All that can happen in one step, each with its usual weight."""

from tests.simulation.moves import crowds, guests, host, machines, rounds, together


def usual_weights(evening):
    weights = {**guests.WEIGHTS, **host.WEIGHTS, **machines.WEIGHTS, **crowds.WEIGHTS}
    weights |= together.WEIGHTS | (rounds.WEIGHTS if evening.has_finals else {})
    return weights | together.WEIGHTS_OF_MANY if len(evening.tables) > 1 else weights


def short_weights(evening):
    """Rare things are less so, or a short evening would see none of them."""
    rarest = {crowds.crowd_in, *together.WEIGHTS_OF_MANY}
    usual = usual_weights(evening)
    weights = {
        move: max(weight, 4) * (3 if move in rarest else 1) for move, weight in usual.items()
    }
    return {**weights, guests.play_on: usual[guests.play_on] / 2}
