"""The one definition of reference-policy.json, version 2."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from skillvet.model.policy import REFERENCE_PATH

Text = Annotated[str, Field(pattern=r"\S")]
Texts = Annotated[list[Text], Field(min_length=1)]
ReferencePath = Annotated[str, Field(pattern=REFERENCE_PATH.pattern)]

# The linter reports this as missing-read-order; the published schema has to say it too.
_SEVERAL_REFERENCES_NEED_AN_ORDER: dict[str, Any] = {
    "if": {"properties": {"references": {"minItems": 2}}, "required": ["references"]},
    "then": {"required": ["read_order"]},
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class RouteFormat(_Strict):
    model_config = ConfigDict(title="Route", json_schema_extra=_SEVERAL_REFERENCES_NEED_AN_ORDER)

    id: Text = Field(description="A stable name, unique in this policy.")
    question: Text = Field(description="The one narrower question that the route answers.")
    trigger: Text = Field(description="What can be observed when the route is due.")
    method_step: Text = Field(description="The step of the skill's method that the route refines.")
    references: list[ReferencePath] = Field(min_length=1, description="The files to load, all of them.")
    read_order: Literal["listed", "any"] = Field("any", description="Whether a later file assumes an earlier one.")
    artifacts: Texts = Field(description="Results that show that the method was applied.")
    stop: Text = Field(description="What can be observed when the route is complete.")
    separate_when: Text = Field(description="When the work belongs to another route or skill.")


class ExemptionFormat(_Strict):
    model_config = ConfigDict(title="Exemption")

    when: Text = Field(description="The condition under which no route applies.")
    evidence: Texts = Field(description="The facts that justify loading nothing.")


class PolicyFormat(_Strict):
    """Routes an agent to a skill's references."""

    model_config = ConfigDict(title="Reference policy")

    schema_address: str = Field("", alias="$schema", description="For editors; skillvet does not read it.")
    version: Literal[2]
    routes: list[RouteFormat] = Field(min_length=1)
    exemption: ExemptionFormat
