"""Prints the JSON schema of every document that the pages are sent. `npm run types` makes their types of it."""

import json
from typing import Any

from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema

from playbench.web import document_types


class _WithoutTitles(GenerateJsonSchema):
    """Each field's title would become a type of its own."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


_ALL = vars(document_types).items()
_OWN: Any = {name: shape for name, shape in _ALL if getattr(shape, "__module__", "") == document_types.__name__}
print(json.dumps(create_model("Documents", **_OWN).model_json_schema(schema_generator=_WithoutTitles)))
