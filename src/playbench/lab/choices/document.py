"""A study as the parts of the results that outside scripts read."""

from collections.abc import Sequence
from typing import Any

from playbench.lab.choices.study import Study
from playbench.lab.statistics.estimates import estimate_json


def choices_json(study: Study) -> list[dict[str, Any]]:
    return [
        {
            "subject": choice.subject.name,
            "move": choice.subject.move or "dealt",
            "cost": choice.cost,
            "offered": round(choice.offered, 9),
            "taken_when_offered": estimate_json(choice.taken),
            "worth": estimate_json(choice.worth),
            "worth_by": choice.experiment if choice.worth else None,
            "fair_price": estimate_json(choice.fair_price),
        }
        for choice in study.screen.in_order
    ]


def plans_json(study: Study, examples: Sequence[Sequence[str]]) -> list[dict[str, Any]]:
    plans, everyone = study.plans, range(len(study.plans.plans))
    return [
        {
            "name": plan.name,
            "wins_against": [estimate_json(plans.table.get((at, other))) for other in everyone],
            "holds_its_own": at in plans.viable,
            "beats_the_rest": at == plans.dominant,
            "examples": list(examples[at]) if examples else [],
        }
        for at, plan in enumerate(plans.plans)
    ]
