"""The cheapest order of work for a chain of isogenies (De Feo, Jao and Plut 2014)."""

from functools import lru_cache


@lru_cache(maxsize=64)
def schedule(length: int, multiplying: float, mapping: float) -> tuple[int, ...]:
    """Returns moves on a stack, which starts with the generators of a kernel of order l^length.

    A move k > 0 pushes l^k times the top. The move 0 pops the top, which has the order l, and maps
    the rest through the step with that kernel. The costs are of one multiplication by l, and of one
    image.
    """
    costs, splits = [0.0, 0.0], [0, 1]
    for m in range(2, length + 1):
        near = {splits[-1], min(splits[-1] + 1, m - 1)}  # as the costs are convex
        cost, k = min(
            (costs[m - k] + costs[k] + k * multiplying + (m - k) * mapping, k) for k in near
        )
        costs.append(cost)
        splits.append(k)
    heights, moves = [length] * bool(length), []
    while heights:
        if (height := heights[-1]) == 1:
            moves.append(0)
            heights = [lower - 1 for lower in heights[:-1]]
        else:
            moves.append(splits[height])
            heights.append(height - splits[height])
    return tuple(moves)
