"""Write schemas/ from the models: python scripts/write_schemas.py"""

import json
from pathlib import Path

from pydantic import TypeAdapter

from skillvet.engine.baseline import BaselineFormat
from skillvet.gate.trace import Event, Fixture
from skillvet.model.attestation import AttestationFormat
from skillvet.model.config import Config
from skillvet.model.policy_format import PolicyFormat
from skillvet.registry.format import Registry

FOLDER = Path(__file__).resolve().parents[1] / "schemas"
FORMATS = {
    "attestation": AttestationFormat,
    "baseline": BaselineFormat,
    "config": Config,
    "fixture": Fixture,
    "reference-policy": PolicyFormat,
    "registry": Registry,
    "trace-event": Event,
}


def schema_text(name: str) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | TypeAdapter(FORMATS[name]).json_schema()
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in FORMATS:
        (FOLDER / f"{name}.schema.json").write_text(schema_text(name), encoding="utf-8")
