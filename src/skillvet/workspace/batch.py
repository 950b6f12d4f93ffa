"""One job over many skills: from the cache where possible, and in parallel where that pays."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from skillvet.model.files import Location, SkillFiles, Surroundings
from skillvet.model.project import Project
from skillvet.workspace.parallel import parallel_map
from skillvet.workspace.reading import read_skill
from skillvet.workspace.surroundings import Disk

Job = Callable[[SkillFiles, Surroundings], Any]
"""Returns plain data, and never None."""
CacheUse = Literal["use", "refresh", "off"]


class Batch(NamedTuple):
    project: Project
    cache: CacheUse = "use"
    on_progress: Callable[[int, int], None] = lambda done, total: None

    def run(self, name: str, job: Job, locations: Sequence[Location]) -> list[Any]:
        disk = Disk(self.project.repository)
        if self.cache == "off" or not locations:
            return self._map(lambda location: job(read_skill(location), disk), locations)

        from skillvet.workspace.cache import Cache, Recorder

        def entry_for(location: Location) -> list[Any]:
            # Read again, so that memory holds one skill at a time, and the key is of the text that was judged.
            files, recorder = read_skill(location), Recorder(disk)
            return recorder.entry(files, job(files, recorder))

        cache = Cache(name, self.project, refresh=self.cache == "refresh")
        paths = [location.path for location in locations]
        results = [
            cache.look_up(path, read_skill(location), disk) if path in cache else None
            for path, location in zip(paths, locations, strict=True)
        ]
        if missing := [index for index, result in enumerate(results) if result is None]:
            entries = self._map(entry_for, [locations[index] for index in missing])
            for index, entry in zip(missing, entries, strict=True):
                results[index] = entry[-1]
            cache.store({paths[index]: entry for index, entry in zip(missing, entries, strict=True)}, set(paths))
        return results

    def _map(self, work: Callable[[Location], Any], locations: Sequence[Location]) -> list[Any]:
        return parallel_map(work, locations, lambda done: self.on_progress(done, len(locations)))
