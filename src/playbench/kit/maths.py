"""Arithmetic that gives the same bits on every machine and in both backends."""

from typing import Final

MIX_OFFSET: Final = 0x2545F4914F6CDD1D
MIX_FACTOR: Final = 0x5851F42D4C957F2D
TOO_LARGE: Final = "a number does not fit in 64 bits"
_LOG_2: Final = 0.6931471805599453


def mix(digest: int, number: int) -> int:
    """Stir a number into a signed 64-bit digest."""
    if not -(1 << 63) <= number < 1 << 63:
        raise OverflowError(TOO_LARGE)
    stirred = ((digest ^ number) + MIX_OFFSET) * MIX_FACTOR & 0xFFFF_FFFF_FFFF_FFFF
    stirred ^= stirred >> 32
    return stirred - (stirred >> 63 << 64)


def exp(x: float) -> float:
    """e to the power x, to about nine digits, for x from -40 to 40."""
    small = max(-40.0, min(40.0, x)) / 1024.0
    result = 1.0 + small * (1.0 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24 + small / 120))))
    for _ in range(10):
        result *= result
    return result


def log(x: float) -> float:
    """The natural logarithm, to about nine digits."""
    assert 0.0 < x < 1e300, "log needs a positive number"
    doublings = 0
    while x > 1.5:
        x *= 0.5
        doublings += 1
    while x < 0.75:
        x *= 2.0
        doublings -= 1
    z = (x - 1.0) / (x + 1.0)
    zz = z * z
    series = 1.0 + zz * (1 / 3 + zz * (1 / 5 + zz * (1 / 7 + zz * (1 / 9 + zz / 11))))
    return doublings * _LOG_2 + 2.0 * z * series
