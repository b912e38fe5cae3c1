"""Where the places of a network lie on its map."""

from functools import lru_cache
from typing import Final

import numpy as np

_STEPS: Final = 200
_STARTS: Final = 6


@lru_cache(maxsize=16)
def laid_out(ways: tuple[tuple[int, ...], ...]) -> list[tuple[float, float]]:
    """With neighbours about 1 apart, and its length lying across. This is stress majorisation (Gansner, 2004)."""
    count = len(ways)
    if count < 3:
        return [(float(at), 0.0) for at in range(count)]
    apart = np.full((count, count), np.inf)
    for at, others in enumerate(ways):
        apart[at, list(others)], apart[at, at] = 1, 0
    for via in range(count):
        apart = np.minimum(apart, apart[:, [via]] + apart[[via], :])
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() + 1
    weights = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
    tries = []
    for start in range(_STARTS if count < 60 else 1):
        angles = np.arange(count) * (2 * np.pi / count + 0.9 * start)
        places = np.stack([np.cos(angles), np.sin(angles)], axis=1) * (1 + np.arange(count)[:, None] / count)
        for _ in range(_STEPS):
            offsets = places[:, None] - places[None, :]
            lengths = np.linalg.norm(offsets, axis=2) + 1e-9
            wanted = places[None, :] + offsets * (apart / lengths)[:, :, None]
            places = (weights[:, :, None] * wanted).sum(axis=1) / weights.sum(axis=1, keepdims=True)
        tries.append((round(float((weights * (lengths - apart) ** 2).sum()), 4), start, places))
    places = min(tries)[2] - min(tries)[2].mean(axis=0)
    places = places @ np.linalg.svd(places, full_matrices=False)[2].T
    nearest = np.linalg.norm(places[:, None] - places[None, :], axis=2)[~np.eye(count, dtype=bool)].min()
    places *= np.where(places[0] > 0, -1, 1) / max(0.5, nearest)
    return [(round(x, 2), round(y, 2)) for x, y in places.tolist()]
