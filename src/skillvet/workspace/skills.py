"""A skill from the disk, parsed."""

from skillvet.model.files import Location
from skillvet.model.project import Project
from skillvet.model.skill import Skill
from skillvet.workspace.reading import read_skill
from skillvet.workspace.surroundings import Disk


def load_skill(location: Location, project: Project) -> Skill:
    return Skill(read_skill(location), project, Disk(project.repository))
