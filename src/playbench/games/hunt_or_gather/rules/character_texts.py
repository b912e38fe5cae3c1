"""A character's skill and flaw in words, made from its numbers so that the two cannot drift apart."""

from .tables import Character, Role


def skill_and_flaw(one: Character) -> tuple[str, str]:
    is_hunter = one.role == Role.HUNTER
    traits = (
        (one.steps, "step{s}"),
        (one.looks, "look{s}"),
        (one.aim * is_hunter, "to hit"),
        (one.damage * is_hunter, "damage"),
        (one.guard, "to survive"),
        (one.kinds * (not is_hunter), "kind{s} of plant"),
        (one.haggling, "a tile sold"),
    )
    worded = [(amount, f"{amount:+d} {words.format(s='s' * (abs(amount) > 1))}") for amount, words in traits]
    skill, flaw = (", ".join(words for amount, words in worded if sign * amount > 0) for sign in (1, -1))
    return skill, flaw
