"""Reading and writing `.skillvet/attestation.json`."""

import json
import os

from skillvet.core import limits
from skillvet.model.attestation import AttestationFormat, AttestedSkill
from skillvet.model.files import ATTESTATION_FILE
from skillvet.model.records import read_json_as
from skillvet.workspace.reading import require_source, require_within
from skillvet.workspace.writing import keep_from_npm, write_file


def read_attested(root: str) -> dict[str, AttestedSkill]:
    path = os.path.join(root, ATTESTATION_FILE)
    if not os.path.exists(path):
        return {}
    return read_json_as(AttestationFormat, require_source(path, limits.RECORD_BYTES), "attestation").skills


def write_attested(root: str, skills: dict[str, AttestedSkill], repository: str) -> None:
    path = os.path.join(root, ATTESTATION_FILE)
    for written in (os.path.dirname(path), path):
        require_within(written, repository)
    rows = {
        folder: {key: value for key, value in vars(skills[folder]).items() if value is not None}
        for folder in sorted(skills)
    }
    keep_from_npm(os.path.dirname(path))
    write_file(path, (json.dumps({"version": 1, "skills": rows}, indent=2) + "\n").encode())
